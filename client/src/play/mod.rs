//! All that the client knows and is doing. It is handed commands, messages and the time, and does no I/O.

mod aim;
mod hear;
mod log;
mod motion;
mod narrate;
mod obey;
mod orders;
mod pack;
mod roster;
#[cfg(test)]
pub mod stage;
#[cfg(test)]
mod tests;
mod walk;
pub mod words;

use std::time::{Duration, Instant};

pub use aim::{Aim, Purpose};
use deepwarren_sdk::Game;
use deepwarren_sdk::protocol::{Action, ClientMessage, Welcome};
pub use log::{Line, Log, Tone};
pub use motion::{Flourish, Motion};
use orders::Orders;
pub use pack::Pack;
use roster::Roster;
use walk::Walk;

/// What the keys are talking to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Screen {
    Floor,
    Aim(Aim),
    Pack(Pack),
    Cards,
    /// With the line so far.
    Chat(String),
    Help,
    Recap,
}

/// Why there is no game to play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Trouble {
    /// The connection is over, for this reason.
    Lost(String),
    /// The server would not let the hero in, or put it out, for this reason.
    Outside(String),
}

impl Trouble {
    pub fn title(&self) -> &'static str {
        match self {
            Self::Lost(_) => "Disconnected",
            Self::Outside(_) => "Not in a dungeon",
        }
    }
}

pub struct Play {
    pub game: Game,
    pub screen: Screen,
    pub trouble: Option<Trouble>,
    /// What has happened.
    pub log: Log,
    /// What has been said. It is kept apart so that a fight cannot scroll it away.
    pub talk: Log,
    pub motion: Motion,
    /// The message that starts a run.
    entry: ClientMessage,
    is_entering: bool,
    deadline: Option<Instant>,
    orders: Orders,
    walk: Walk,
    roster: Roster,
}

impl Play {
    /// Starts by sending `entry`.
    pub fn new(welcome: &Welcome, entry: ClientMessage) -> Self {
        let mut orders = Orders::default();
        orders.send(entry.clone());
        Self {
            game: Game::new(welcome),
            screen: Screen::Floor,
            trouble: None,
            log: Log::default(),
            talk: Log::default(),
            motion: Motion::default(),
            entry,
            is_entering: true,
            deadline: None,
            orders,
            walk: Walk::default(),
            roster: Roster::default(),
        }
    }

    /// Takes the messages that are to be sent.
    pub fn outgoing(&mut self) -> Vec<ClientMessage> {
        self.orders.take_outgoing()
    }

    /// The action that waits for its round.
    pub fn pending(&self) -> Option<&Action> {
        self.orders.pending()
    }

    /// How long the round still waits for those who have not chosen.
    pub fn time_left(&self, now: Instant) -> Option<Duration> {
        self.game.waiting().and(self.deadline).map(|end| end.saturating_duration_since(now))
    }

    /// Whether there is a hero for actions to go to.
    pub fn is_live(&self) -> bool {
        self.trouble.is_none() && self.game.view().is_some() && self.game.ended().is_none()
    }

    /// The key that was walking has come up.
    pub fn release(&mut self) {
        self.walk.release();
    }

    /// When [`Self::tick`] next has something to do, if no message comes first.
    pub fn next_tick(&self) -> Option<Instant> {
        self.walk.next_step().filter(|_| self.orders.is_idle())
    }

    /// Sends the next action that was typed ahead, or the next step of a held key.
    pub fn tick(&mut self, now: Instant) {
        if !self.is_live() {
            return self.walk.stop();
        }
        let Some(view) = self.game.view() else { return };
        let action = if self.orders.is_idle() {
            self.walk.next(view, self.game.map(), now)
        } else if self.game.waiting().is_some() {
            // While the round waits for others, a new key is a change of mind.
            self.walk.change_of_mind()
        } else {
            None
        };
        if let Some(action) = action {
            self.orders.act(action, Some(view.round));
        }
    }
}
