//! The numbers of items and fire. `rules.toml` explains each.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::numbers::{ByFloor, amount, distance, each_floor_within, positive, within};
use crate::item::Item;

pub(crate) type Supplies = BTreeMap<Item, Supply>;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ItemRules {
    #[serde(deserialize_with = "positive")]
    pub enchantment: i32,
    #[serde(deserialize_with = "amount")]
    pub dagger_attack: i32,
    #[serde(deserialize_with = "positive")]
    pub dagger_ambush: i32,
    #[serde(deserialize_with = "amount")]
    pub spear_attack: i32,
    #[serde(deserialize_with = "amount")]
    pub axe_attack: i32,
    pub leather_armour: ArmourRules,
    pub mail_armour: ArmourRules,
    #[serde(deserialize_with = "positive")]
    pub knife_attack: i32,
    #[serde(deserialize_with = "distance")]
    pub throw_range: i32,
    #[serde(deserialize_with = "positive")]
    pub draught_healing: i32,
    #[serde(deserialize_with = "distance")]
    pub blink_range: i32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ArmourRules {
    #[serde(deserialize_with = "amount")]
    pub defense: i32,
    #[serde(deserialize_with = "within::<-50, 50, _>")]
    pub dodge: i32,
    #[serde(deserialize_with = "within::<-100, 100, _>")]
    pub noise: i32,
}

/// How many of one consumable a hero starts with, finds and can carry.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Supply {
    #[serde(deserialize_with = "within::<0, 99, _>")]
    pub kit: i32,
    #[serde(deserialize_with = "each_floor_within::<0, 20, _>")]
    pub finds: ByFloor,
    #[serde(deserialize_with = "within::<1, 99, _>")]
    pub bundle: i32,
    #[serde(deserialize_with = "within::<1, 99, _>")]
    pub carry: i32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct FireRules {
    #[serde(deserialize_with = "each_floor_within::<1, 1000, _>")]
    pub damage: ByFloor,
    #[serde(deserialize_with = "within::<1, 20, _>")]
    pub rounds: i32,
    #[serde(deserialize_with = "within::<0, 20, _>")]
    pub spread: i32,
    #[serde(deserialize_with = "within::<0, 20, _>")]
    pub clings: i32,
}
