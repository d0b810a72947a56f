//! Every number of the game, read from one commented TOML file that is compiled in.

mod heroes;
mod items;
mod levels;
mod monsters;
pub(crate) mod numbers;

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

pub(crate) use heroes::{GrowthRules, HeroRules, ScoreRules};
pub(crate) use items::{ArmourRules, FireRules, ItemRules, Supplies};
pub(crate) use levels::{FloorRules, LevelRules, LevelTypes};
pub(crate) use monsters::{Bestiary, TacticRules, TribeRules};
use numbers::distance;

const BUILT_IN: &str = concat!(include_str!("../../rules.toml"), include_str!("../../levels.toml"));

/// The numbers that one dungeon plays by.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rules {
    #[serde(deserialize_with = "distance")]
    pub(crate) sight: i32,
    pub(crate) hero: HeroRules,
    pub(crate) growth: GrowthRules,
    pub(crate) score: ScoreRules,
    pub(crate) tribe: TribeRules,
    pub(crate) monsters: Bestiary,
    pub(crate) tactics: TacticRules,
    pub(crate) items: ItemRules,
    pub(crate) supplies: Supplies,
    pub(crate) fire: FireRules,
    pub(crate) floors: FloorRules,
    pub(crate) levels: LevelTypes,
}

impl Default for Rules {
    fn default() -> Self {
        static RULES: LazyLock<Rules> =
            LazyLock::new(|| toml::from_str(BUILT_IN).expect("a test reads the built-in rules"));
        RULES.clone()
    }
}
