//! The game of Deepwarren: levels, sight, rules, monsters, and what each hero perceives.
//!
//! It has no clock, I/O or threads, so the same pack, seed and inputs give the same game. Its
//! folders use each other in one order: `terrain`, `content`, `mapgen`, `loader`, `world`, `engine`,
//! `dungeon`, `compat`.

mod compat;
mod content;
mod dungeon;
mod engine;
mod loader;
mod mapgen;
mod terrain;
#[cfg(test)]
mod tests;
mod world;

pub use compat::{Rules, RulesError};
pub use content::FLOORS;
pub use content::level_types::{LevelType, NoSuchFloor, check_floor};
pub use content::names::UnknownName;
pub use content::pack::Pack;
pub use dungeon::{
    CheckpointError, Delivery, Dungeon, Group, Input, SIM_VERSION, SetupError, Survey,
};
pub use engine::refusal::Refusal;
pub use loader::{PackArt, PackError};
pub use mapgen::level::Flaw;
#[cfg(feature = "bench")]
pub use terrain::sight::Lookout;
pub use terrain::tile::legend;
