//! What anyone may know of the dungeons on a server.

use derive_new::new;
use serde::{Deserialize, Serialize};

/// The dungeons in play that anyone can join, the fullest first.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, new)]
#[non_exhaustive]
pub struct Dungeons {
    /// At most [`limits::LISTED_DUNGEONS`](crate::limits::LISTED_DUNGEONS).
    pub dungeons: Vec<Listing>,
}

/// One dungeon in play.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Listing {
    /// Its name.
    pub dungeon: String,
    /// The deepest floor that a hero is on.
    pub depth: u32,
    /// The heroes whose players are connected.
    pub heroes: Vec<String>,
    /// How many more heroes it has room for.
    pub room: usize,
    /// Whether it is a practice dungeon.
    pub practice: bool,
}
