//! The numbers of heroes and their growth. `rules.toml` explains each.

use serde::{Deserialize, Serialize};

use super::numbers::{amount, percent, positive, within};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct HeroRules {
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
    #[serde(deserialize_with = "percent")]
    pub descent_healing: i32,
    #[serde(deserialize_with = "positive")]
    pub revive_rounds: i32,
    #[serde(deserialize_with = "within::<1, 90, _>")]
    pub revive_share: i32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct GrowthRules {
    #[serde(deserialize_with = "positive")]
    pub first_level: i32,
    #[serde(deserialize_with = "amount")]
    pub level_step: i32,
    #[serde(deserialize_with = "within::<1, 100, _>")]
    pub levels: i32,
    pub attack: Gain,
    pub defense: Gain,
    pub dodge: Gain,
    pub crit: Gain,
    pub healing: Gain,
    pub throwing: Gain,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Gain {
    #[serde(deserialize_with = "percent")]
    pub little: i32,
    #[serde(deserialize_with = "percent")]
    pub lot: i32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ScoreRules {
    #[serde(deserialize_with = "amount")]
    pub floor: i32,
    #[serde(deserialize_with = "within::<0, 1_000_000, _>")]
    pub victory: i32,
}
