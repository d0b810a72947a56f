//! The game of Deepwarren: levels, sight, rules, monsters, and what each hero perceives.
//!
//! It has no clock, I/O or threads, so the same seed and inputs give the same game.

mod item;
mod level;
mod names;
mod plan;
mod rules;
mod seed;
mod sight;
mod species;
mod survey;
mod tile;

pub use level::{Flaw, LevelType, NoSuchFloor, check_floor};
pub use names::UnknownName;
pub use rules::Rules;
pub use survey::Survey;
pub use tile::legend;

/// How many floors a dungeon has.
pub const FLOORS: u32 = 6;
