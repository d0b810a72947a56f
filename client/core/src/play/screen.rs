//! What is open over the floor, and why there may be no game to play.

use deepwarren_sdk::protocol::Pos;

use super::{Aim, Inventory, Tone, book};

/// What the keys are talking to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Screen {
    Floor,
    Aim(Aim),
    Inventory(Inventory),
    Cards,
    /// With the line so far.
    Chat(String),
    Help,
    Book(book::Bookmark),
    /// With its cursor.
    Map(Pos),
    /// With how many of the latest lines are scrolled past.
    History(usize),
    Recap,
}

/// The screen after a run.
#[derive(Default)]
pub struct Recap {
    /// An index into [`Self::PAGES`].
    pub page: usize,
    /// How the run stands among the player's others.
    pub standing: Vec<(Tone, String)>,
}

impl Recap {
    pub const PAGES: [&str; 3] = ["The end", "Your hero", "The floors"];
}

/// Why there is no game to play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Failure {
    /// The connection is over, for this reason.
    Lost(String),
    /// The server would not let the hero in, or put it out, for this reason.
    Outside(String),
    /// There is nobody to watch for now, for this reason.
    Waiting(String),
}

impl Failure {
    pub fn title(&self) -> &'static str {
        match self {
            Self::Lost(_) => "Disconnected",
            Self::Outside(_) => "Not in a dungeon",
            Self::Waiting(_) => "Waiting",
        }
    }

    pub fn reason(&self) -> &str {
        let (Self::Lost(reason) | Self::Outside(reason) | Self::Waiting(reason)) = self;
        reason
    }
}

/// A wait that ends by itself.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Stall {
    Reconnecting,
    /// The server cannot save, and says this.
    Paused(String),
}

impl Stall {
    pub fn title(&self) -> &'static str {
        match self {
            Self::Reconnecting => "Reconnecting",
            Self::Paused(_) => "Paused",
        }
    }
}
