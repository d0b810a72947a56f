//! The numbers of heroes, their growth and their cards. `classic.toml` explains each.

use deepwarren_protocol::{Card, Trait};
use serde::Deserialize;

use super::ids::{Id, Row};
use super::mechanics::RuleList;
use super::numbers::{Within, amount, percent, positive, within};
use super::traits::Traits;

/// How many stacks a card table has.
pub(crate) const STACKS: usize = 6;

#[derive(Debug, Deserialize)]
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
    /// How many kinds of item a hero can carry.
    pub slots: Option<Within<1, 99>>,
    /// The percent of their lost health that a group regains when a kill leaves it no enemy in sight.
    /// With any, they then also take back what they have thrown.
    #[serde(default, deserialize_with = "percent")]
    pub breather: i32,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct GrowthRules {
    #[serde(deserialize_with = "positive")]
    pub first_level: i32,
    #[serde(deserialize_with = "amount")]
    pub level_step: i32,
    #[serde(deserialize_with = "within::<1, 100, _>")]
    pub levels: i32,
    pub stacks: [Id<CardRow>; STACKS],
    /// All three drawn cards show, and placing one puts the others under the deck.
    #[serde(default)]
    pub choose: bool,
}

/// With `raises`, what a card becomes on one stack; it holds once the stack has added anything. With
/// a `face`, the rule that one card of the deck carries; it holds while that card is alive.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct CardRow {
    pub raises: Option<Trait>,
    #[serde(default, deserialize_with = "percent")]
    pub little: i32,
    #[serde(default, deserialize_with = "percent")]
    pub lot: i32,
    pub face: Option<Card>,
    #[serde(default)]
    pub traits: Traits,
    #[serde(default)]
    pub rules: RuleList,
}

impl Row for CardRow {
    const SECTION: &'static str = "cards";
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ScoreRules {
    #[serde(deserialize_with = "amount")]
    pub floor: i32,
    #[serde(deserialize_with = "within::<0, 1_000_000, _>")]
    pub victory: i32,
}

/// How heroes get along. The defaults are those of `classic`, which has no such section.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct PartyRules {
    /// No step or swap of one hero can bring another to harm.
    pub courtesy: bool,
    /// The most steps of a `hurry`.
    #[serde(deserialize_with = "within::<0, 8, _>")]
    pub stride: i32,
    /// Heroes in sight of each other share what they have mapped.
    pub share_maps: bool,
}
