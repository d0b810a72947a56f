//! The numbers of monsters. `rules.toml` explains each.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::numbers::{ByFloor, amount, distance, each_floor_within, percent, positive, within};
use crate::species::Species;

pub(crate) type Bestiary = BTreeMap<Species, SpeciesRules>;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SpeciesRules {
    #[serde(deserialize_with = "positive")]
    pub health: i32,
    #[serde(deserialize_with = "positive")]
    pub attack: i32,
    #[serde(deserialize_with = "amount")]
    pub defense: i32,
    #[serde(deserialize_with = "within::<0, 50, _>")]
    pub dodge: i32,
    #[serde(deserialize_with = "percent")]
    pub crit: i32,
    #[serde(deserialize_with = "amount")]
    pub experience: i32,
    #[serde(deserialize_with = "each_floor_within::<0, 1000, _>")]
    pub weight: ByFloor,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct TribeRules {
    #[serde(deserialize_with = "within::<0, 8, _>")]
    pub per_room: i32,
    #[serde(deserialize_with = "percent")]
    pub empty_rooms: i32,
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
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct TacticRules {
    #[serde(deserialize_with = "percent")]
    pub pack_bonus: i32,
    #[serde(deserialize_with = "distance")]
    pub arrow_range: i32,
    #[serde(deserialize_with = "positive")]
    pub back_off_rest: i32,
    #[serde(deserialize_with = "positive")]
    pub shield: i32,
    #[serde(deserialize_with = "positive")]
    pub shield_rest: i32,
    #[serde(deserialize_with = "positive")]
    pub horn_delay: i32,
    #[serde(deserialize_with = "distance")]
    pub horn_earshot: i32,
    #[serde(deserialize_with = "positive")]
    pub smash: i32,
    #[serde(deserialize_with = "distance")]
    pub bomb_range: i32,
    #[serde(deserialize_with = "positive")]
    pub bomb_rest: i32,
    #[serde(deserialize_with = "distance")]
    pub charge_range: i32,
    #[serde(deserialize_with = "positive")]
    pub champion_rest: i32,
    #[serde(deserialize_with = "within::<0, 20, _>")]
    pub king_calls: i32,
    #[serde(deserialize_with = "positive")]
    pub king_call_rest: i32,
    #[serde(deserialize_with = "percent")]
    pub king_rage: i32,
    #[serde(deserialize_with = "positive")]
    pub cave_in_rest: i32,
}
