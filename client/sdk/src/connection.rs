//! A connection that numbers actions, follows redirects, and comes back when its socket breaks.

mod nodes;
mod outage;
mod place;
mod recovery;
mod socket;
#[cfg_attr(target_family = "wasm", path = "connection/wire/browser.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "connection/wire/native.rs")]
mod wire;

use std::collections::VecDeque;
use std::fmt;
use std::time::Duration;

use deepwarren_protocol::{
    Act, Action, ClientMessage, ErrorCode, ErrorReply, Hello, ServerMessage, Welcome,
};
use nodes::Nodes;
use outage::Outage;
use place::Place;
use recovery::Notices;
use socket::{Socket, Timing};

use crate::{Address, Error};
#[cfg(not(target_family = "wasm"))]
use crate::{Tokens, new_token};

const PATIENCE: Duration = Duration::from_secs(60);

type Redial = wire::Task<Result<(Socket, Welcome), Error>>;

enum Link {
    Up(Box<Socket>),
    /// Kept here, so that dropping a call to `next` does not drop the attempt.
    Redialling(Redial),
    Down,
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
    notices: Notices,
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
            notices: Notices::Silent,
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
    #[cfg(not(target_family = "wasm"))]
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
        self.send_act(action, round, false).await
    }

    /// Like [`Connection::act`], for an action that should start no deadline for the others, such as
    /// a step in following them. Its answer waits for as long as they do.
    pub async fn act_automatically(
        &mut self,
        action: Action,
        round: Option<u64>,
    ) -> Result<u64, Error> {
        self.send_act(action, round, true).await
    }

    async fn send_act(
        &mut self,
        action: Action,
        round: Option<u64>,
        auto: bool,
    ) -> Result<u64, Error> {
        self.seq += 1;
        let mut act = Act::new(self.seq, action);
        (act.round, act.auto) = (round, auto);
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
