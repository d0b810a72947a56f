//! The kinds of monster, and how a floor is filled with them. `classic.toml` explains each number.

use serde::{Deserialize, Deserializer};

use super::grounds::Ground;
use super::ids::{Id, Row};
use super::mechanics::RuleList;
use super::numbers::{
    ByFloor, Distance, Percent, Within, amount, distance, each_floor, each_floor_within, percent,
    positive, short_list, within,
};
use super::statuses::StatusRow;
use super::traits::{Sense, Traits};
use crate::terrain::tile::Tile;

pub(crate) type Species = Id<MonsterRow>;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct MonsterRow {
    #[serde(deserialize_with = "positive")]
    pub health: i32,
    #[serde(deserialize_with = "positive")]
    pub attack: i32,
    #[serde(default, deserialize_with = "amount")]
    pub defense: i32,
    #[serde(default, deserialize_with = "within::<0, 50, _>")]
    pub dodge: i32,
    #[serde(default, deserialize_with = "percent")]
    pub crit: i32,
    #[serde(default, deserialize_with = "amount")]
    pub experience: i32,
    #[serde(default, deserialize_with = "each_floor_within::<0, 1000, _>")]
    pub weight: ByFloor,
    /// It keeps to its post, and nobody descends in its sight.
    #[serde(default)]
    pub leader: bool,
    /// It never leaves the water.
    #[serde(default)]
    pub swims: bool,
    /// It is not of the tribe, so it neither shouts, answers nor helps.
    #[serde(default)]
    pub loner: bool,
    pub guise: Option<Guise>,
    #[serde(default)]
    pub traits: Traits,
    #[serde(default)]
    pub rules: RuleList,
}

impl Row for MonsterRow {
    const SECTION: &'static str = "monsters";
}

/// Heroes are shown another kind of monster, until they can tell.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Guise {
    pub of: Species,
    /// A hero with one of these senses can.
    #[serde(default)]
    pub senses: Vec<Sense>,
    /// So can one that is this near.
    pub within: Option<Distance>,
    /// And all can, while it has this status.
    pub unless: Option<Id<StatusRow>>,
}

/// Monsters that start together. In a pack with any, each ordinary room gets one band.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct BandRow {
    #[serde(deserialize_with = "short_list")]
    pub members: Vec<Species>,
    #[serde(deserialize_with = "each_floor_within::<0, 1000, _>")]
    pub weight: ByFloor,
    /// The chance that all of them start asleep, in place of the tribe's.
    pub asleep: Option<Percent>,
}

impl Row for BandRow {
    const SECTION: &'static str = "bands";
}

impl MonsterRow {
    pub fn can_enter(&self, tile: Tile) -> bool {
        if self.swims { tile.is_wet() } else { tile.is_walkable() }
    }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct TribeRules {
    #[serde(deserialize_with = "within::<0, 8, _>")]
    pub per_room: i32,
    #[serde(deserialize_with = "percent")]
    pub empty_rooms: i32,
    #[serde(deserialize_with = "one_for_each_floor")]
    pub leaders: ByFloor<Species>,
    #[serde(deserialize_with = "each_floor_within::<0, 12, _>")]
    pub guards: ByFloor,
    #[serde(deserialize_with = "percent")]
    pub asleep: i32,
    #[serde(deserialize_with = "percent")]
    pub wake: i32,
    #[serde(deserialize_with = "distance")]
    pub earshot: i32,
    #[serde(deserialize_with = "each_floor_within::<1, 2000, _>")]
    pub health: ByFloor,
    #[serde(deserialize_with = "each_floor_within::<1, 2000, _>")]
    pub attack: ByFloor,
    #[serde(deserialize_with = "each_floor_within::<0, 1000, _>")]
    pub defense: ByFloor,
    #[serde(deserialize_with = "each_floor_within::<0, 2000, _>")]
    pub experience: ByFloor,
    #[serde(deserialize_with = "within::<0, 200, _>")]
    pub health_per_companion: i32,
    #[serde(deserialize_with = "within::<0, 200, _>")]
    pub attack_per_companion: i32,
    /// With this, a leader grows only with the heroes within so many steps of it.
    pub fight_steps: Option<Distance>,
    /// With this, a wanderer strays no farther from where it was born.
    pub roams: Option<Within<0, 64>>,
    pub strews: Option<Strewing>,
}

/// What the sleepers of ordinary rooms have scattered around them.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Strewing {
    pub ground: Ground,
    /// How many cells, for each sleeper on each floor.
    #[serde(deserialize_with = "each_floor_within::<0, 8, _>")]
    pub cells: ByFloor,
}

fn one_for_each_floor<'de, D: Deserializer<'de>>(from: D) -> Result<ByFloor<Species>, D::Error> {
    each_floor(from, "monsters")
}
