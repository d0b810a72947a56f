//! The level types and room types, and which floors can have which.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};
use strum::{IntoStaticStr, VariantArray};

use super::FLOORS;
use super::names::{self, UnknownName};

const DEEPEST_OVERWORLD: u32 = 2;

/// The character of a floor.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, IntoStaticStr, VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum LevelType {
    /// Built rooms and straight hallways.
    Normal,
    /// Halls under water, with banks of land.
    Flooded,
    /// Halls that grass has taken.
    Overgrown,
    /// Caves that someone broke into.
    Found,
    /// Halls that are falling in.
    Abandoned,
    /// Open air: grass, trees and lakes around clearings and ruins.
    Overworld,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum RoomType {
    Normal,
    Double,
    Circle,
    Flooded,
    Overgrown,
    Natural,
    Collapsed,
    Abandoned,
    Boss,
}

impl LevelType {
    /// Every one, in order.
    pub const ALL: &'static [Self] = Self::VARIANTS;

    /// Its name.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// The one with that name, in any letter case.
    pub fn from_name(name: &str) -> Result<Self, UnknownName> {
        names::find(name, Self::ALL, Self::name)
    }
}

impl RoomType {
    pub const ALL: &[Self] = Self::VARIANTS;

    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Whether masons made it, so that it has walls above ground and may have doors.
    pub fn is_built(self) -> bool {
        self != Self::Natural
    }
}

// Read as text, so that an error under one as a key has that key in its path.
impl<'de> Deserialize<'de> for LevelType {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Self::from_name(&String::deserialize(from)?).map_err(D::Error::custom)
    }
}

impl<'de> Deserialize<'de> for RoomType {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        names::find(&String::deserialize(from)?, Self::ALL, Self::name).map_err(D::Error::custom)
    }
}

/// A floor that no dungeon has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NoSuchFloor {
    /// The depth is outside the dungeon.
    #[error("there is no floor {0}: the depth is from 1 to {FLOORS}")]
    Depth(u32),
    /// The overworld was asked for at this depth.
    #[error(
        "floor {0} is underground: the overworld goes no deeper than floor {DEEPEST_OVERWORLD}"
    )]
    Underground(u32),
}

/// Checks that a dungeon can have a floor at `depth`, of the type `level` if that is given.
pub fn check_floor(depth: u32, level: Option<LevelType>) -> Result<(), NoSuchFloor> {
    if !(1..=FLOORS).contains(&depth) {
        return Err(NoSuchFloor::Depth(depth));
    }
    if level == Some(LevelType::Overworld) && depth > DEEPEST_OVERWORLD {
        return Err(NoSuchFloor::Underground(depth));
    }
    Ok(())
}
