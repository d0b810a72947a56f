//! What lies on a cell or hangs above it, and what the elements do to it.

use std::collections::BTreeMap;

use deepwarren_protocol::HazardKind;
use serde::Deserialize;

use super::ids::{Id, Row};
use super::mechanics::{Effect, Element, RuleList};
use super::numbers::{ByFloor, Within, each_floor_within, short_list, within};
use super::statuses::StatusRow;
use super::traits::Glow;

pub(crate) type Ground = Id<GroundRow>;

/// It rolls no dice, so that a player can tell where it will go.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct GroundRow {
    #[serde(default)]
    pub layer: Layer,
    /// What it gives to whoever stands in it, with its own power.
    pub status: Option<Id<StatusRow>>,
    /// With 0, time does not end it.
    #[serde(default, deserialize_with = "within::<0, 20, _>")]
    pub rounds: i32,
    /// The cells of short grass that a blaze crosses.
    #[serde(default, deserialize_with = "within::<0, 20, _>")]
    pub spread: i32,
    /// It is a danger, and is shown as this. A blaze always is.
    pub hazard: Option<HazardKind>,
    /// It touches the cell that it is laid on with this.
    pub element: Option<Element>,
    /// And its neighbours too, each round.
    #[serde(default)]
    pub radiates: bool,
    pub light: Option<Glow>,
    /// Sight into or through a cloud reaches one step.
    #[serde(default)]
    pub obscures: bool,
    /// What is pushed onto it slides on.
    #[serde(default)]
    pub slick: bool,
    /// A surface can lie on shallow water.
    #[serde(default)]
    pub floats: bool,
    /// Added to the loudness of a step onto it.
    #[serde(default, deserialize_with = "within::<0, 12, _>")]
    pub steps: i32,
    /// A prop is a flame, which can be felt and taken. Taking it touches it with water.
    #[serde(default)]
    pub burns: bool,
    /// What a hero does by moving into a prop.
    #[serde(default)]
    pub rules: RuleList,
    /// How many patches of it each floor starts with; of a prop, how many.
    #[serde(default, deserialize_with = "each_floor_within::<0, 20, _>")]
    pub patches: ByFloor,
    #[serde(default)]
    pub meets: BTreeMap<Element, Reaction>,
    /// At the end of each of its rounds, and in place of that at the end of its last.
    pub each_round: Option<Reaction>,
    pub fades: Option<Reaction>,
}

impl Row for GroundRow {
    const SECTION: &'static str = "grounds";
}

impl GroundRow {
    pub fn shown_as(&self) -> Option<HazardKind> {
        self.hazard.or((self.layer == Layer::Blaze).then_some(HazardKind::Fire))
    }

    pub fn is_flame(&self) -> bool {
        self.layer == Layer::Blaze || self.burns
    }

    /// Whether the end of a round does anything to it.
    pub fn is_restless(&self) -> bool {
        self.rounds > 0 || self.radiates || self.each_round.is_some() || self.layer == Layer::Blaze
    }

    pub fn reactions(&self) -> impl Iterator<Item = &Reaction> {
        self.meets.values().chain(&self.each_round).chain(&self.fades)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Layer {
    /// A surface that takes only on dry cells, eats grass, and is a danger.
    #[default]
    Blaze,
    Surface,
    Cloud,
    /// It fills its cell until it is gone. Only a new floor can put one where there was none.
    Prop,
}

/// What happens to ground or a status. It ends, unless it `stays`.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Reaction {
    #[serde(default)]
    pub stays: bool,
    /// Laid on its cell.
    pub becomes: Option<Ground>,
    /// These fall on its cell, and on those in sight of that within `burst` steps.
    #[serde(default, rename = "do", deserialize_with = "short_list")]
    pub effects: Vec<Effect>,
    pub burst: Option<Within<0, 3>>,
}

/// How the floor itself takes part.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Physics {
    /// The surface that shallow water counts as.
    pub water: Option<Ground>,
    /// What falls on both parties to any collision. Its `"power"` is the pusher's attack.
    #[serde(deserialize_with = "short_list")]
    pub collision: Vec<Effect>,
}
