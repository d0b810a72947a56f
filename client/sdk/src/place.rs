//! Where a player is on the server, so that a new socket can go back there.

use deepwarren_protocol::{ClientMessage, ErrorCode, Join, ServerMessage};

#[derive(Debug, Default)]
pub(crate) struct Place {
    /// The dungeon that its hero is in.
    dungeon: Option<String>,
    /// Whether that is a practice dungeon with no name, which goes with its socket.
    nameless: bool,
    /// A `join`, `practice` or `watch` that has had no answer yet.
    entering: Option<ClientMessage>,
    resuming: bool,
    /// What it asked to watch, if that is why it is there.
    watch: Option<ClientMessage>,
    /// Whether the messages that come are a replay's, which say nothing of where it is.
    replaying: bool,
}

impl Place {
    /// Returns whether it is a request to enter, which a new socket would make again.
    pub fn sent(&mut self, message: &ClientMessage) -> bool {
        match message {
            ClientMessage::Join(_) | ClientMessage::Practice(_) | ClientMessage::Watch(_) => {
                (self.entering, self.resuming) = (Some(message.clone()), false);
                return true;
            }
            ClientMessage::Leave(_) => *self = Self::default(),
            _ => {}
        }
        false
    }

    /// Fails, with the server's reason, if the message says that the way back is shut.
    pub fn received(&mut self, message: &ServerMessage) -> Result<(), String> {
        match message {
            ServerMessage::Replay(_) => *self = Self { replaying: true, ..Self::default() },
            ServerMessage::Ended(_) | ServerMessage::Error(_) if self.replaying => {
                self.replaying = false
            }
            _ if self.replaying => {}
            ServerMessage::Left if self.watch.is_some() => {
                (self.dungeon, self.watch) = (None, None)
            }
            ServerMessage::Floor(floor) => {
                if let Some(request) = self.entering.take() {
                    self.watch =
                        matches!(request, ClientMessage::Watch(_)).then(|| request.clone());
                    self.nameless =
                        matches!(request, ClientMessage::Practice(it) if it.dungeon.is_none());
                }
                (self.dungeon, self.resuming) = (Some(floor.dungeon.clone()), false);
            }
            ServerMessage::Ended(_) => (self.dungeon, self.resuming) = (None, false),
            ServerMessage::Error(error) if self.resuming => return Err(error.message.clone()),
            ServerMessage::Error(error)
                if matches!(error.code, ErrorCode::Replaced | ErrorCode::Internal) =>
            {
                self.dungeon = None;
            }
            ServerMessage::Error(_) => self.entering = None,
            _ => {}
        }
        Ok(())
    }

    pub fn outlives_socket(&self) -> bool {
        !self.replaying && (self.entering.is_some() || self.dungeon.is_none() || !self.nameless)
    }

    /// What a new socket must send first.
    pub fn way_back(&mut self) -> Option<ClientMessage> {
        self.entering.clone().or_else(|| {
            let mut join = Join::new(Some(self.dungeon.clone()?));
            (join.resume, self.resuming) = (true, true);
            Some(self.watch.clone().unwrap_or(ClientMessage::Join(join)))
        })
    }
}
