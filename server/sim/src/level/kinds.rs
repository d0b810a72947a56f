//! The level types and room types, and which floors can have which.

use rand::seq::IndexedRandom;

use crate::FLOORS;
use crate::names::named_enum;
use crate::rules::Rules;
use crate::rules::numbers::on_floor;
use crate::seed::{Seed, Stream};

const DEEPEST_OVERWORLD: u32 = 2;

named_enum! {
    /// The character of a floor.
    #[non_exhaustive]
    pub enum LevelType {
        /// Built rooms and straight hallways.
        Normal = "normal",
        /// Halls under water, with banks of land.
        Flooded = "flooded",
        /// Halls that grass has taken.
        Overgrown = "overgrown",
        /// Caves that someone broke into.
        Found = "found",
        /// Halls that are falling in.
        Abandoned = "abandoned",
        /// Open air: grass, trees and lakes around clearings and ruins.
        Overworld = "overworld",
    }
}

named_enum! {
    pub(crate) enum RoomType {
        Normal = "normal",
        Double = "double",
        Circle = "circle",
        Flooded = "flooded",
        Overgrown = "overgrown",
        Natural = "natural",
        Collapsed = "collapsed",
        Abandoned = "abandoned",
        Boss = "boss",
    }
}

impl LevelType {
    pub(super) fn draw(seed: &Seed, depth: u32, rules: &Rules) -> Self {
        let weight = |kind: &Self| on_floor(&rules.levels[kind].weight, depth);
        let drawn = Self::ALL.choose_weighted(&mut seed.rng(Stream::LevelType { depth }), weight);
        *drawn.expect("the rules give some level type a weight on each floor")
    }
}

impl RoomType {
    /// Whether masons made it, so that it has walls above ground and may have doors.
    pub(super) fn is_built(self) -> bool {
        self != Self::Natural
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
