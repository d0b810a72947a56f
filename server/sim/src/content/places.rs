//! Rooms that a pack draws by hand, and the traps that lie in rooms.

use std::collections::BTreeMap;

use deepwarren_protocol::{Pos, Rect};
use serde::Deserialize;

use super::grounds::Ground;
use super::ids::{Id, Row};
use super::items::Item;
use super::monsters::Species;
use super::numbers::{Amount, ByFloor, Within, each_floor_within};
use super::statuses::StatusRow;

pub(crate) type Place = Id<PlaceRow>;
pub(crate) type Legend = BTreeMap<char, Spot>;

/// A special room, or the hall of a floor's leader.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct PlaceRow {
    /// Each glyph is a tile's, or else one of the pack's `legend`.
    pub map: Vec<String>,
    /// How often it is drawn, on each floor.
    #[serde(default, deserialize_with = "each_floor_within::<0, 1000, _>")]
    pub weight: ByFloor,
    /// It is the last room, with the way down in its middle.
    #[serde(default)]
    pub hall: bool,
    #[serde(default)]
    pub dark: bool,
}

impl Row for PlaceRow {
    const SECTION: &'static str = "places";
}

impl PlaceRow {
    /// The width and height of its room, the walk included.
    pub fn size(&self) -> (i32, i32) {
        (self.map[0].chars().count() as i32 + 2, self.map.len() as i32 + 2)
    }

    /// Each glyph with its cell, in that room.
    pub fn cells(&self, room: Rect) -> impl Iterator<Item = (Pos, char)> {
        self.map.iter().zip(room.y + 1..).flat_map(move |(row, y)| {
            row.chars().zip(room.x + 1..).map(move |(glyph, x)| (Pos::new(x, y), glyph))
        })
    }
}

/// What a glyph of a drawing puts on its cell, which is stone.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Spot {
    pub ground: Option<Ground>,
    pub trap: Option<Trap>,
    pub monster: Option<Species>,
    /// One that is drawn by its `weight` on that floor.
    pub any_monster: bool,
    pub asleep: bool,
    pub items: Vec<Item>,
    /// An item that is drawn by how often it is `offered` on that floor.
    pub offer: Option<Offer>,
    pub price: Option<Within<0, 99>>,
    /// Of a room's finds that have this, each hero can take one.
    pub choice: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Offer {
    Gear,
    Supply,
}

pub(crate) type Trap = Id<TrapRow>;

/// It does nothing but mark the floor, once, so whoever sets it off has time to step away.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct TrapRow {
    /// A hazard, whose `fades` is the trap's work.
    pub lays: Ground,
    #[serde(default)]
    pub power: Amount,
    pub area: Area,
    /// Given to a monster that sets it off, which would otherwise just walk on.
    pub snags: Option<Id<StatusRow>>,
    /// How many each floor starts with.
    #[serde(default, deserialize_with = "each_floor_within::<0, 20, _>")]
    pub count: ByFloor,
}

impl Row for TrapRow {
    const SECTION: &'static str = "traps";
}

/// One step leads out of any of these, from its middle.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Area {
    Cell,
    Cross,
    /// Five cells from west to east.
    Row,
}

impl Area {
    pub fn around(self, middle: Pos) -> Vec<Pos> {
        match self {
            Self::Cell => vec![middle],
            Self::Cross => [middle].into_iter().chain(middle.sides()).collect(),
            Self::Row => (-2..=2).map(|dx| middle.offset(dx, 0)).collect(),
        }
    }
}
