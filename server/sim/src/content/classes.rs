//! What a hero can be, and what each class can do.

use deepwarren_protocol::Aim;
use serde::Deserialize;

use super::ids::{Id, Row};
use super::items::Item;
use super::mechanics::RuleList;
use super::numbers::{default, distance, within};
use super::traits::Traits;

pub(crate) type Class = Id<ClassRow>;

/// Its numbers are added to those of `[hero]`.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct ClassRow {
    #[serde(deserialize_with = "within::<-100, 100, _>")]
    pub attack: i32,
    #[serde(deserialize_with = "within::<-100, 100, _>")]
    pub defense: i32,
    #[serde(deserialize_with = "within::<-50, 50, _>")]
    pub dodge: i32,
    /// It starts with this in hand.
    pub weapon: Option<Item>,
    pub abilities: Vec<Id<AbilityRow>>,
    pub traits: Traits,
    pub rules: RuleList,
}

impl Row for ClassRow {
    const SECTION: &'static str = "classes";
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct AbilityRow {
    pub aim: Aim,
    #[serde(default = "default::<1>", deserialize_with = "distance")]
    pub range: i32,
    /// The rounds after its own for which it cannot be used.
    #[serde(deserialize_with = "within::<0, 100, _>")]
    pub rest: i32,
    pub phase: Phase,
    pub needs: Option<Need>,
    pub rules: RuleList,
}

impl Row for AbilityRow {
    const SECTION: &'static str = "abilities";
}

/// When in a round an action happens, so that a combination works whoever chose first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Phase {
    Stance,
    SetUp,
    Strike,
}

/// Without it, an ability is refused rather than wasted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Need {
    /// Burning ground in sight, or a flame in the hero's lamp.
    Flame,
    /// A wall where it is aimed, other than the floor's edge.
    Wall,
}
