//! The state of a dungeon: floors, heroes and monsters. Its field names are the checkpoint format.

pub(crate) mod body;
pub(crate) mod cards;
pub(crate) mod coats;
pub(crate) mod dice;
pub(crate) mod find;
pub(crate) mod floor;
pub(crate) mod hero;
pub(crate) mod inventory;
pub(crate) mod ledger;
pub(crate) mod light;
pub(crate) mod members;
pub(crate) mod memory;
pub(crate) mod merit;
pub(crate) mod monster;
pub(crate) mod stats;
pub(crate) mod stored;
