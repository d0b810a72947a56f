//! Reads on through redirects and broken sockets, and tells the caller what it must know of them.

use std::time::Duration;

use deepwarren_protocol::{
    ErrorCode, ErrorReply, Notice, NoticeKind, RejectCode, Rejected, ServerMessage, Welcome,
};
use futures_util::FutureExt;

use super::outage::Outage;
use super::socket::{End, Socket, Timing, is_cluster};
use super::wire::sleep;
use super::{Connection, Link, over};
use crate::{Error, printable};

/// What the caller hears of a change of socket.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Notices {
    Silent,
    /// Both at once when it is over, so that a quick hand-over shows no break.
    Afterwards,
    /// It has had `reconnecting`.
    Begun,
}

impl Connection {
    pub(super) async fn next_or_redial(&mut self) -> Result<ServerMessage, Error> {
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

    /// After a restart or a change of nodes, a dungeon cannot be watched until a player is back.
    fn is_ahead_of_players(&mut self, refusal: &ErrorReply) -> bool {
        refusal.code == ErrorCode::NotFound && self.outage().players_may_return()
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
            (false, true) => self.notices = Notices::Afterwards,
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
        if std::mem::replace(&mut self.notices, Notices::Begun) != Notices::Begun {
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
        let notices = std::mem::replace(&mut self.notices, Notices::Silent);
        if notices == Notices::Afterwards {
            self.tell(NoticeKind::Reconnecting, "The game is moving to another node.");
        }
        let why = "the connection broke first; the next view shows whether it happened";
        let lost =
            self.unanswered.drain(..).map(|seq| Rejected::new(seq, RejectCode::Cancelled, why));
        self.news.extend(lost.map(ServerMessage::Rejected));
        if notices != Notices::Silent {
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
