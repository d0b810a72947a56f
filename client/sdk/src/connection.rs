//! A connection that numbers actions, and comes back by itself when its socket breaks.

use std::collections::VecDeque;
use std::fmt;
use std::pin::Pin;
use std::time::Duration;

use deepwarren_protocol::{
    Act, Action, ClientMessage, ErrorCode, ErrorReply, Hello, Notice, NoticeKind, RejectCode,
    Rejected, ServerMessage, Welcome,
};
use tokio::time::{Instant, sleep};

use crate::place::Place;
use crate::socket::{End, Socket};
use crate::tokens::new_token;
use crate::{Address, Error, Tokens, printable};

const PATIENCE: Duration = Duration::from_secs(60);
const FIRST_WAIT: Duration = Duration::from_millis(100);
const LONGEST_WAIT: Duration = Duration::from_secs(5);
/// A socket has proved good once it brings a view, or has lasted this long.
const STEADY_TIME: Duration = Duration::from_secs(5);

type Redial = Pin<Box<dyn Future<Output = Result<(Socket, Welcome, Outage), Error>> + Send>>;

enum Link {
    Up(Box<Socket>),
    /// Kept here, so that dropping a call to `next` does not drop the attempt.
    Redialling(Redial),
    Down,
}

/// A time without a working socket.
#[derive(Clone, Copy)]
struct Outage {
    began: Instant,
    /// Before the next attempt.
    wait: Duration,
    last_welcomed: Instant,
}

/// A welcomed connection.
///
/// When its socket breaks, [`Connection::next`] gives a `reconnecting` notice and tries again with
/// growing waits. Once back, it gives a `cancelled` rejection for each action that had no answer, a
/// `reconnected` notice, and then the hero's `floor` and `view`, or the `ended` that it missed.
pub struct Connection {
    link: Link,
    address: Address,
    hello: Hello,
    welcome: Welcome,
    patience: Duration,
    /// Lasts until a socket proves good, so that one which breaks at once does not start it afresh.
    outage: Option<Outage>,
    place: Place,
    seq: u64,
    unanswered: VecDeque<u64>,
    /// Messages of its own making, which go ahead of the server's.
    news: VecDeque<ServerMessage>,
}

impl Connection {
    /// Connects and says `hello`, within ten seconds.
    pub async fn open(address: &Address, mut hello: Hello) -> Result<Self, Error> {
        let (socket, welcome) = Socket::open(address, &hello).await?;
        hello.token = Some(welcome.token.clone());
        Ok(Self {
            link: Link::Up(Box::new(socket)),
            address: address.clone(),
            hello,
            welcome,
            patience: PATIENCE,
            outage: None,
            place: Place::default(),
            seq: 0,
            unanswered: VecDeque::new(),
            news: VecDeque::new(),
        })
    }

    /// Like [`Connection::open`], with the token kept for `hello`'s name. Nothing is kept for a guest.
    ///
    /// A new name's token is made and kept before it is sent, so no drop can lose the name. A token
    /// in `hello`, such as one that a host has reset, replaces the kept one if the server takes it.
    pub async fn open_with_tokens(
        address: &Address,
        mut hello: Hello,
        tokens: &Tokens,
    ) -> Result<Self, Error> {
        if let (Some(name), None) = (&hello.name, &hello.token) {
            (hello.token, hello.claim) =
                (Some(tokens.keep_first(address, name, &new_token())?), true);
        }
        let (is_named, is_kept) = (hello.name.is_some() || hello.token.is_some(), hello.claim);
        let connection = Self::open(address, hello).await?;
        if is_named && !is_kept {
            tokens.replace(address, &connection.welcome.name, &connection.welcome.token)?;
        }
        Ok(connection)
    }

    /// How long to keep trying after a break: a minute unless set, and not at all if zero.
    pub fn set_patience(&mut self, patience: Duration) {
        self.patience = patience;
    }

    /// The server's answer to `hello`.
    pub fn welcome(&self) -> &Welcome {
        &self.welcome
    }

    /// The length in bytes of the latest message from the server; 0 while there is no socket.
    pub fn latest_bytes(&self) -> usize {
        match &self.link {
            Link::Up(socket) => socket.latest_bytes,
            _ => 0,
        }
    }

    /// Sends any message. For actions, [`Connection::act`] does the numbering.
    ///
    /// While reconnecting, a request to enter or leave waits, and [`Connection::next`] answers the rest.
    pub async fn send(&mut self, message: &ClientMessage) -> Result<(), Error> {
        let mut answered_later = self.place.sent(message);
        if let ClientMessage::Act(act) = message {
            self.unanswered.push_back(act.seq);
            answered_later = true;
        }
        match &mut self.link {
            Link::Up(socket) => {
                socket.post(message);
                socket.flush().await;
            }
            Link::Redialling(_) if answered_later => {}
            Link::Redialling(_) => {
                let error = ErrorReply::new(ErrorCode::Unavailable, "not sent: reconnecting");
                self.news.push_back(ServerMessage::Error(error));
            }
            Link::Down => return Err(over()),
        }
        Ok(())
    }

    /// Sends an action, in answer to the view of `round` if that is given, and returns its `seq`.
    pub async fn act(&mut self, action: Action, round: Option<u64>) -> Result<u64, Error> {
        self.seq += 1;
        let mut act = Act::new(self.seq, action);
        act.round = round;
        self.send(&ClientMessage::Act(act)).await?;
        Ok(self.seq)
    }

    /// The next message that this library knows. Dropping the future loses nothing, so it suits
    /// `select!`. After an error, the connection is over.
    pub async fn next(&mut self) -> Result<ServerMessage, Error> {
        let next = self.next_or_redial().await;
        if next.is_err() {
            self.link = Link::Down;
        }
        next
    }

    /// Says goodbye. Dropping the connection ends it too, less politely.
    pub async fn close(self) {
        if let Link::Up(socket) = self.link {
            socket.close().await;
        }
    }

    async fn next_or_redial(&mut self) -> Result<ServerMessage, Error> {
        loop {
            if let Some(news) = self.news.pop_front() {
                return Ok(news);
            }
            match &mut self.link {
                Link::Up(socket) => match socket.receive().await {
                    Ok(ServerMessage::Error(error)) if self.place.is_resuming() => {
                        let cause = printable(&error.message);
                        if !may_pass(&error) {
                            return Err(Error::Lost(cause));
                        }
                        self.start_redial(cause)?;
                    }
                    Ok(message) => {
                        self.place.received(&message).iter().for_each(|it| socket.post(it));
                        self.note(&message);
                        return Ok(message);
                    }
                    Err(End::Broken(cause)) => self.start_redial(cause)?,
                    Err(End::Final(error)) => return Err(error),
                },
                Link::Redialling(redial) => {
                    let (socket, welcome, outage) = redial.await?;
                    self.outage = Some(outage);
                    self.carry_on(socket, welcome);
                }
                Link::Down => return Err(over()),
            }
        }
    }

    fn note(&mut self, message: &ServerMessage) {
        self.outage.take_if(|_| matches!(message, ServerMessage::View(_)));
        let answered = match message {
            ServerMessage::View(view) => Some(view.ack),
            ServerMessage::Rejected(rejected) => Some(rejected.seq),
            ServerMessage::Error(error) => error.seq,
            _ => None,
        };
        if let Some(index) = self.unanswered.iter().position(|&seq| Some(seq) == answered) {
            self.unanswered.remove(index);
        }
    }

    fn start_redial(&mut self, cause: String) -> Result<(), Error> {
        let now = Instant::now();
        let ongoing = self.outage.filter(|it| now < it.last_welcomed + STEADY_TIME);
        let outage = ongoing.unwrap_or(Outage { began: now, wait: FIRST_WAIT, last_welcomed: now });
        if now - outage.began >= self.patience || !self.place.outlives_socket() {
            return Err(Error::Lost(cause));
        }
        let text = format!("The connection was lost ({cause}). Reconnecting...");
        self.news.push_back(ServerMessage::Notice(Notice::new(NoticeKind::Reconnecting, text)));
        self.link = Link::Redialling(Box::pin(redial(
            self.address.clone(),
            self.hello.clone(),
            self.patience,
            outage,
        )));
        Ok(())
    }

    fn carry_on(&mut self, mut socket: Socket, welcome: Welcome) {
        let why = "the connection broke first; the next view shows whether it happened";
        let lost =
            self.unanswered.drain(..).map(|seq| Rejected::new(seq, RejectCode::Cancelled, why));
        self.news.extend(lost.map(ServerMessage::Rejected));
        self.news
            .push_back(ServerMessage::Notice(Notice::new(NoticeKind::Reconnected, "Reconnected.")));
        self.place.way_back().iter().for_each(|request| socket.post(request));
        (self.link, self.welcome, self.seq) = (Link::Up(Box::new(socket)), welcome, 0);
    }
}

async fn redial(
    address: Address,
    hello: Hello,
    patience: Duration,
    mut outage: Outage,
) -> Result<(Socket, Welcome, Outage), Error> {
    loop {
        // Spread out, so that a restarted server is not met by every player at once.
        sleep(outage.wait.mul_f64(rand::random_range(0.5..1.5))).await;
        outage.wait = (2 * outage.wait).min(LONGEST_WAIT);
        let error = match Socket::open(&address, &hello).await {
            Ok((socket, welcome)) => {
                return Ok((socket, welcome, Outage { last_welcomed: Instant::now(), ..outage }));
            }
            Err(error) => error,
        };
        let is_final = match &error {
            Error::Refused(refusal) => !may_pass(refusal),
            other => !matches!(other, Error::Unreachable { .. }),
        };
        if is_final || outage.began.elapsed() >= patience {
            return Err(error);
        }
    }
}

fn may_pass(refusal: &ErrorReply) -> bool {
    matches!(refusal.code, ErrorCode::ServerFull | ErrorCode::Unavailable | ErrorCode::RateLimited)
}

fn over() -> Error {
    Error::Lost("it is over".to_owned())
}

/// Leaves the token and password out.
impl fmt::Debug for Connection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut shown = f.debug_struct("Connection");
        shown
            .field("address", &self.address)
            .field("name", &self.welcome.name)
            .finish_non_exhaustive()
    }
}
