//! Fetches the catalog of a floor's pack, and holds the game's messages back until it has come, so
//! that no line of the log and no frame is made with another pack's names and looks.

use std::sync::Arc;
use web_time::{Duration, Instant};

use deepwarren_sdk::Game;
use deepwarren_sdk::protocol::{Catalog, NoticeKind, ServerMessage};

use super::outbox::Outbox;

/// After this long, or this many messages, the game goes on without it.
const TIMEOUT: Duration = Duration::from_secs(10);
const HELD: usize = 100_000;

pub struct CatalogLoader {
    /// Is given only floors and catalogs, as they arrive. The game that is shown may be behind.
    latest: Game,
    held: Vec<ServerMessage>,
    /// Present while a request is on its way.
    deadline: Option<Instant>,
    is_replay: bool,
}

impl CatalogLoader {
    pub fn new(game: Game, is_replay: bool) -> Self {
        Self { latest: game, held: Vec::new(), deadline: None, is_replay }
    }

    pub fn catalog(&self) -> &Arc<Catalog> {
        self.latest.catalog()
    }

    pub fn deadline(&self) -> Option<Instant> {
        self.deadline
    }

    /// Returns the messages that can now be shown, in order.
    pub fn on_message(
        &mut self,
        message: &ServerMessage,
        outbox: &mut Outbox,
        now: Instant,
    ) -> Vec<ServerMessage> {
        if matches!(message, ServerMessage::Floor(_) | ServerMessage::Catalog(_)) {
            self.latest.learn(message);
        }
        let request = self.latest.catalog_request();
        let is_known = request.is_none();
        match message {
            ServerMessage::Notice(notice) => {
                // The request went with the socket. The next floor makes it again.
                self.deadline.take_if(|_| notice.kind == NoticeKind::Reconnecting);
                return vec![message.clone()];
            }
            ServerMessage::Floor(_) if self.deadline.is_none() => {
                if let Some(request) = request {
                    outbox.send(request);
                    self.deadline = Some(now + TIMEOUT);
                }
            }
            // The answer may queue behind the whole of a replay.
            _ if self.is_replay => self.deadline = self.deadline.map(|_| now + TIMEOUT),
            _ => {}
        }
        let is_waiting = self.deadline.is_some() || !self.held.is_empty();
        self.held.push(message.clone());
        // An error may be the answer.
        let gives_up = matches!(message, ServerMessage::Error(_)) || self.held.len() >= HELD;
        if is_waiting && !is_known && !gives_up { Vec::new() } else { self.release() }
    }

    /// Returns what was held, if the catalog is overdue.
    pub fn tick(&mut self, now: Instant) -> Vec<ServerMessage> {
        if self.deadline.is_some_and(|due| due <= now) { self.release() } else { Vec::new() }
    }

    fn release(&mut self) -> Vec<ServerMessage> {
        self.deadline = None;
        std::mem::take(&mut self.held)
    }
}
