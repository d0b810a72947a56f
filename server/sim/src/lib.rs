//! The game of Deepwarren: levels, sight, rules, monsters, and what each hero perceives.
//!
//! It has no clock, I/O or threads, so the same seed and inputs give the same game.

mod bits;
mod body;
mod cards;
mod check;
mod dungeon;
mod flood;
mod floor;
mod hero;
mod item;
mod ledger;
mod level;
mod members;
mod memory;
mod monster;
mod names;
mod pack;
mod plan;
mod refusal;
mod rules;
mod scene;
mod seed;
mod setup;
mod sight;
mod species;
mod stats;
mod stored;
mod survey;
mod tactics;
#[cfg(test)]
mod tests;
mod tile;

pub use dungeon::{CheckpointError, Delivery, Dungeon, Group, Input};
pub use level::{Flaw, LevelType, NoSuchFloor, check_floor};
pub use names::UnknownName;
pub use refusal::Refusal;
pub use rules::{Rules, RulesError};
pub use setup::SetupError;
#[doc(hidden)]
pub use sight::Lookout;
pub use survey::Survey;
pub use tile::legend;

/// Goes up whenever the same seed, rules and inputs would give a different game or other messages.
pub const SIM_VERSION: u32 = 1;

/// How many floors a dungeon has.
pub const FLOORS: u32 = 6;
