//! A connection that numbers actions, follows redirects, and comes back when its socket breaks.

use std::collections::VecDeque;
use std::fmt;
use std::pin::Pin;
use std::time::Duration;

use deepwarren_protocol::{
    Act, Action, ClientMessage, ErrorCode, ErrorReply, Hello, Notice, NoticeKind, RejectCode,
    Rejected, ServerMessage, Welcome,
};
use futures_util::FutureExt;
use tokio::time::sleep;

use crate::nodes::Nodes;
use crate::outage::Outage;
use crate::place::Place;
use crate::socket::{End, Socket, Timing, is_cluster};
use crate::tokens::new_token;
use crate::{Address, Error, Tokens, printable};

const PATIENCE: Duration = Duration::from_secs(60);
/// A dungeon that changes nodes cannot be watched until its players are back, within this time.
const PLAYERS_RETURN: Duration = Duration::from_secs(15);

type Redial = Pin<Box<dyn Future<Output = Result<(Socket, Welcome), Error>> + Send>>;

enum Link {
    Up(Box<Socket>),
    /// Kept here, so that dropping a call to `next` does not drop the attempt.
    Redialling(Redial),
    Down,
}

/// What the caller hears of a change of socket.
#[derive(Clone, Copy, PartialEq)]
enum Telling {
    Nothing,
    /// Both notices at once when it is over, so that a quick hand-over shows no break.
    Afterwards,
    /// It has had `reconnecting`.
    Begun,
}

/// A welcomed connection.
///
/// When its socket breaks, [`Connection::next`] gives a `reconnecting` notice and tries again with
/// growing waits. Once back, it gives a `cancelled` rejection for each action that had no answer, a
/// `reconnected` notice, and then the hero's `floor` and `view`, or the `ended` that it missed.
///
/// In a cluster it follows each `redirect` itself. A redirected request just gets its answer, and a
/// hand-over looks like a very short break.
pub struct Connection {
    link: Link,
    nodes: Nodes,
    hello: Hello,
    welcome: Welcome,
    patience: Duration,
    outage: Option<Outage>,
    telling: Telling,
    place: Place,
    seq: u64,
    unanswered: VecDeque<u64>,
    /// Messages of its own making, which go ahead of the server's.
    news: VecDeque<ServerMessage>,
}

impl Connection {
    /// Connects and says `hello`, within ten seconds.
    pub async fn open(address: &Address, mut hello: Hello) -> Result<Self, Error> {
        let (socket, welcome) = Socket::open(address, &hello, Timing::SINGLE).await?;
        hello.token = Some(welcome.token.clone());
        Ok(Self {
            link: Link::Up(Box::new(socket)),
            nodes: Nodes::new(address),
            hello,
            welcome,
            patience: PATIENCE,
            outage: None,
            telling: Telling::Nothing,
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
                Link::Up(socket) => match socket.receive(self.place.is_asking()).await {
                    Ok(ServerMessage::Redirect(redirect)) => self.follow(&redirect.url)?,
                    Ok(ServerMessage::Error(error)) if self.place.is_resuming() => {
                        let cause = printable(&error.message);
                        if !may_pass(&error) && !self.is_ahead_of_players(&error) {
                            return Err(Error::Lost(cause));
                        }
                        self.recover(cause)?;
                    }
                    Ok(message) => {
                        if let ServerMessage::Error(error) = &message
                            && is_cluster(&self.welcome)
                            && let Some(request) = self.place.repeat_after(error)
                        {
                            socket.post(request);
                            continue;
                        }
                        self.place.received(&message).iter().for_each(|it| socket.post(it));
                        self.note(&message);
                        return Ok(message);
                    }
                    Err(End::Broken(cause)) => self.recover(cause)?,
                    Err(End::Final(error)) => return Err(error),
                },
                Link::Redialling(redial) => match redial.await {
                    Ok((socket, welcome)) => self.carry_on(socket, welcome),
                    Err(error) => {
                        let is_final = match &error {
                            Error::Refused(refusal) => !may_pass(refusal),
                            other => !matches!(other, Error::Unreachable { .. }),
                        };
                        if is_final || self.recover(error.to_string()).is_err() {
                            return Err(error);
                        }
                    }
                },
                Link::Down => return Err(over()),
            }
        }
    }

    fn note(&mut self, message: &ServerMessage) {
        use ServerMessage::{Ended, Error, Left, View};
        self.outage.take_if(|_| matches!(message, View(_) | Ended(_) | Left | Error(_)));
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

    fn is_ahead_of_players(&self, refusal: &ErrorReply) -> bool {
        refusal.code == ErrorCode::NotFound
            && is_cluster(&self.welcome)
            && self.outage.as_ref().is_some_and(|outage| outage.age() < PLAYERS_RETURN)
    }

    /// The outage that is going on, or a new one.
    fn outage(&mut self) -> &mut Outage {
        self.outage.take_if(|outage| outage.is_over());
        self.outage.get_or_insert_with(|| {
            self.nodes.start_over();
            Outage::begin()
        })
    }

    fn follow(&mut self, url: &str) -> Result<(), Error> {
        if !self.place.outlives_socket() {
            return Err(Error::Lost("this node is stopping".to_owned()));
        }
        if !self.outage().hop() {
            return self.recover("the nodes keep redirecting".to_owned());
        }
        self.nodes.follow(url).map_err(|cause| Error::Lost(printable(&cause)))?;
        match (self.place.is_asking(), self.place.is_in_dungeon()) {
            (true, _) => {}
            (false, true) => self.telling = Telling::Afterwards,
            // With nothing to ask for there, it first hears what else this node has to say.
            (false, false) => {
                self.outage = None;
                return Ok(());
            }
        }
        self.dial(Duration::ZERO);
        Ok(())
    }

    /// After a failure, tries the next node in a while.
    fn recover(&mut self, cause: String) -> Result<(), Error> {
        self.nodes.demote();
        let (patience, is_cluster) = (self.patience, is_cluster(&self.welcome));
        if self.outage().age() >= patience || !self.place.outlives_socket() {
            return Err(Error::Lost(cause));
        }
        if std::mem::replace(&mut self.telling, Telling::Begun) != Telling::Begun {
            let text = format!("The connection was lost ({cause}). Reconnecting...");
            self.tell(NoticeKind::Reconnecting, text);
        }
        self.nodes.turn_to_next();
        let wait = self.outage().back_off(is_cluster);
        self.dial(wait);
        Ok(())
    }

    fn dial(&mut self, wait: Duration) {
        let (address, hello) = (self.nodes.current().clone(), self.hello.clone());
        let timing = if is_cluster(&self.welcome) { Timing::CLUSTER } else { Timing::SINGLE };
        let redial = Link::Redialling(Box::pin(async move {
            sleep(wait).await;
            Socket::open(&address, &hello, timing).await
        }));
        if let Link::Up(old) = std::mem::replace(&mut self.link, redial) {
            // A goodbye is not worth waiting for.
            old.close().now_or_never();
        }
    }

    fn carry_on(&mut self, mut socket: Socket, welcome: Welcome) {
        let telling = std::mem::replace(&mut self.telling, Telling::Nothing);
        if telling == Telling::Afterwards {
            self.tell(NoticeKind::Reconnecting, "The game is moving to another node.");
        }
        let why = "the connection broke first; the next view shows whether it happened";
        let lost =
            self.unanswered.drain(..).map(|seq| Rejected::new(seq, RejectCode::Cancelled, why));
        self.news.extend(lost.map(ServerMessage::Rejected));
        if telling != Telling::Nothing {
            self.tell(NoticeKind::Reconnected, "Reconnected.");
        }
        let requests = self.place.way_back();
        requests.iter().for_each(|request| socket.post(request));
        self.outage().welcomed(!requests.is_empty());
        (self.link, self.welcome, self.seq) = (Link::Up(Box::new(socket)), welcome, 0);
    }

    fn tell(&mut self, kind: NoticeKind, text: impl Into<String>) {
        self.news.push_back(ServerMessage::Notice(Notice::new(kind, text)));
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
            .field("address", self.nodes.given())
            .field("name", &self.welcome.name)
            .finish_non_exhaustive()
    }
}
