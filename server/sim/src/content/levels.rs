//! The numbers of floors and level types. `classic.toml` explains each.

use std::collections::BTreeMap;

use rand::{Rng, RngExt};
use serde::Deserialize;

use super::level_types::{LevelType, RoomType};
use super::numbers::{ByFloor, amount, default, each_floor_within, percent, within};

pub(crate) type LevelTypes = BTreeMap<LevelType, LevelRules>;

/// The least rock between two rooms, or a room and the map's edge: a wall, a hallway and a wall. So
/// a hallway can always go round any room.
pub(crate) const MIN_GAP: i32 = 3;
const MAP_SIDE: i32 = deepwarren_protocol::limits::MAP_SIDE;

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct FloorRules {
    #[serde(deserialize_with = "within::<40, MAP_SIDE, _>")]
    pub width: i32,
    #[serde(deserialize_with = "within::<40, MAP_SIDE, _>")]
    pub height: i32,
    pub rooms: Span<3, 80>,
    pub room_width: Span<5, 30>,
    pub room_height: Span<5, 30>,
    pub boss_width: Span<13, 41>,
    pub boss_height: Span<13, 41>,
    /// How many of each floor's rooms are drawn from the pack's `places`.
    #[serde(default, deserialize_with = "each_floor_within::<0, 8, _>")]
    pub special_rooms: ByFloor,
    /// Farther than this from every room the overworld is all forest, which keeps it compact.
    #[serde(default = "default::<7>", deserialize_with = "within::<1, 7, _>")]
    pub outskirts: i32,
    /// Of this many places that fit a room, the nearest to the middle wins. More make a denser floor.
    #[serde(default = "default::<3>", deserialize_with = "within::<1, 40, _>")]
    pub huddle: i32,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct LevelRules {
    #[serde(deserialize_with = "each_floor_within::<0, 1000, _>")]
    pub weight: ByFloor,
    pub gap: Span<MIN_GAP, 20>,
    #[serde(deserialize_with = "within::<0, 40, _>")]
    pub loops: i32,
    #[serde(deserialize_with = "percent")]
    pub doors: i32,
    #[serde(deserialize_with = "percent")]
    pub pillars: i32,
    #[serde(deserialize_with = "percent")]
    pub features: i32,
    pub rooms: BTreeMap<RoomType, Weight>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(transparent)]
pub(crate) struct Weight(#[serde(deserialize_with = "amount")] pub i32);

/// The numbers from `min` to `max`, both of which lie from `LOW` to `HIGH`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Span<const LOW: i32, const HIGH: i32> {
    #[serde(deserialize_with = "within::<LOW, HIGH, _>")]
    pub min: i32,
    #[serde(deserialize_with = "within::<LOW, HIGH, _>")]
    pub max: i32,
}

impl<const LOW: i32, const HIGH: i32> Span<LOW, HIGH> {
    pub fn roll(self, rng: &mut impl Rng) -> i32 {
        rng.random_range(self.min..=self.max)
    }

    pub fn mean(self) -> i32 {
        (self.min + self.max + 1) / 2
    }
}
