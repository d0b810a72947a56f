//! Where a player is on the server, so that a new socket can go back there.

use deepwarren_protocol::{ClientMessage, ErrorCode, ErrorReply, Join, ServerMessage, Watch};

/// Enough to outlast a hand-over, and so few that a lasting refusal soon shows.
const REPEATS: u32 = 2;

#[derive(Debug, Default)]
pub(super) struct Place {
    /// The dungeon that it plays or watches.
    dungeon: Option<String>,
    visit: Visit,
    /// What the latest request to enter was for.
    wanted: Visit,
    /// A `join`, `practice`, `watch` or `leave` that has had no answer yet.
    request: Option<ClientMessage>,
    /// How often that has been made again, after an `unavailable`.
    repeats: u32,
    hold: Hold,
    /// Whether the messages that come are a replay's, which say nothing of where it is.
    replaying: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
enum Visit {
    #[default]
    Playing,
    /// In a practice dungeon with no name, which goes with its socket.
    Nameless,
    Watching(Watch),
}

/// Whether this socket has the hero.
#[derive(Debug, Default, PartialEq)]
enum Hold {
    #[default]
    Firm,
    /// Only an earlier socket had it. This one has asked to enter somewhere else.
    Lost,
    Resuming,
}

impl Place {
    /// Returns whether it is a request that a new socket would make again.
    pub fn sent(&mut self, message: &ClientMessage) -> bool {
        match message {
            ClientMessage::Practice(it) if it.dungeon.is_none() => self.wanted = Visit::Nameless,
            ClientMessage::Join(_) | ClientMessage::Practice(_) => self.wanted = Visit::Playing,
            ClientMessage::Watch(watch) => self.wanted = Visit::Watching(watch.clone()),
            // With no telling which dungeon it is meant for, a repeat might give up the wrong run.
            ClientMessage::Leave(_) if self.is_entering() || self.dungeon.is_none() => {
                (self.dungeon, self.request) = (None, None);
                return false;
            }
            ClientMessage::Leave(_) => {}
            _ => return false,
        }
        (self.request, self.repeats) = (Some(message.clone()), 0);
        true
    }

    /// Returns what must be sent because of it.
    pub fn received(&mut self, message: &ServerMessage) -> Vec<ClientMessage> {
        match message {
            ServerMessage::Replay(_) => {
                (self.dungeon, self.hold, self.replaying) = (None, Hold::Firm, true);
            }
            ServerMessage::Ended(_) | ServerMessage::Error(_) if self.replaying => {
                self.replaying = false;
            }
            _ if self.replaying => {}
            ServerMessage::Floor(floor) => {
                let answers = self.is_entering() && !self.is_resuming();
                let is_new = self.dungeon.as_ref() != Some(&floor.dungeon);
                if answers || is_new {
                    self.visit = self.wanted.clone();
                }
                self.request.take_if(|_| answers);
                (self.dungeon, self.hold) = (Some(floor.dungeon.clone()), Hold::Firm);
            }
            // Or a break would turn a spectator to whoever is back first.
            ServerMessage::Hero(hero) => {
                if let Visit::Watching(watch) = &mut self.visit {
                    watch.hero = Some(hero.name.clone());
                }
            }
            ServerMessage::Ended(_) | ServerMessage::Left => self.return_to_lobby(),
            ServerMessage::Error(error) if error.code.returns_to_lobby() => {
                self.return_to_lobby();
            }
            // It answers something earlier, such as a `leave` that crossed the run's end.
            ServerMessage::Error(error)
                if error.code == ErrorCode::NotInDungeon && self.is_entering() => {}
            ServerMessage::Error(error) if error.seq.is_none() => {
                self.request = None;
                // A refused request leaves a player where they were, across a break too.
                if self.hold == Hold::Lost {
                    return self.way_back();
                }
            }
            _ => {}
        }
        Vec::new()
    }

    /// The `join` or `watch` that `error` refuses only for the moment, if it is worth making again.
    pub fn repeat_after(&mut self, error: &ErrorReply) -> Option<&ClientMessage> {
        let is_passing = error.code == ErrorCode::Unavailable && error.seq.is_none();
        let request = self.request.as_ref().filter(|_| is_passing && self.repeats < REPEATS)?;
        self.repeats += 1;
        matches!(request, ClientMessage::Join(_) | ClientMessage::Watch(_)).then_some(request)
    }

    /// Whether an error now means that the hero cannot be taken up again.
    pub fn is_resuming(&self) -> bool {
        self.hold == Hold::Resuming
    }

    /// Whether it awaits a `floor`, for a request or a resumption.
    pub fn is_asking(&self) -> bool {
        self.is_entering() || self.is_resuming()
    }

    pub fn is_in_dungeon(&self) -> bool {
        self.dungeon.is_some()
    }

    pub fn outlives_socket(&self) -> bool {
        let is_stranded = self.dungeon.is_some() && self.visit == Visit::Nameless;
        !self.replaying && (self.is_entering() || !is_stranded)
    }

    /// What a new socket must send first.
    pub fn way_back(&mut self) -> Vec<ClientMessage> {
        self.dungeon.take_if(|_| self.visit == Visit::Nameless);
        self.hold = match self.dungeon {
            None => Hold::Firm,
            Some(_) if self.is_entering() => Hold::Lost,
            Some(_) => Hold::Resuming,
        };
        let resume = self.is_resuming().then(|| match &self.visit {
            Visit::Watching(watch) => ClientMessage::Watch(watch.clone()),
            _ => {
                let mut join = Join::new(self.dungeon.clone());
                join.resume = true;
                ClientMessage::Join(join)
            }
        });
        resume.into_iter().chain(self.request.clone()).collect()
    }

    fn is_entering(&self) -> bool {
        self.request.as_ref().is_some_and(|it| !matches!(it, ClientMessage::Leave(_)))
    }

    fn return_to_lobby(&mut self) {
        let is_answer = |request: &mut ClientMessage| match request {
            ClientMessage::Join(join) => join.resume,
            other => matches!(other, ClientMessage::Leave(_)),
        };
        self.request.take_if(is_answer);
        (self.dungeon, self.hold) = (None, Hold::Firm);
    }
}
