//! From a seed to a floor: its rooms and ground, and the monsters and loot that it starts with.

pub(crate) mod dressing;
pub(crate) mod level;
pub(crate) mod plan;
pub(crate) mod population;
pub(crate) mod seed;
