//! The gist of a pack's rules, for a program that plans with them.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::is_default;

/// The gist of one thing that a monster, item, card or status does.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Rule {
    /// Its name in its row.
    pub id: String,
    /// Its trigger, such as `turn` or `use`.
    pub on: String,
    /// The cells that it falls on, such as `target` or `burst`.
    pub shape: String,
    /// Its effects and ways of moving, with those of its mark.
    pub does: Vec<String>,
    /// It needs its target more than this many steps away.
    #[serde(skip_serializing_if = "is_default")]
    pub beyond: i32,
    /// It needs its target at most this many steps away.
    #[serde(skip_serializing_if = "is_default")]
    pub within: Option<i32>,
    /// Whether it needs a way to its target with no cover on it.
    #[serde(skip_serializing_if = "is_default")]
    pub exposed: bool,
    /// The percent of attack with which it strikes.
    #[serde(skip_serializing_if = "is_default")]
    pub percent: i32,
    /// The percent that is added for each fellow that is at its target too.
    #[serde(skip_serializing_if = "is_default")]
    pub mob: i32,
    /// Whether its blow is an ambush.
    #[serde(skip_serializing_if = "is_default")]
    pub ambush: bool,
    /// The mark that it makes, if it lands only next round.
    #[serde(skip_serializing_if = "is_default")]
    pub mark: Option<String>,
    /// The rounds until it can be used again.
    #[serde(skip_serializing_if = "is_default")]
    pub rest: i32,
    /// The number that its shape takes, such as the steps of a `burst`.
    #[serde(skip_serializing_if = "is_default")]
    pub size: i32,
    /// Whether it needs its bearer's cell to be unlit, or needs it not to be.
    #[serde(skip_serializing_if = "is_default")]
    pub dark: Option<bool>,
    /// The same for its target's cell being lit.
    #[serde(skip_serializing_if = "is_default")]
    pub lit: Option<bool>,
    /// The status that its target must have.
    #[serde(skip_serializing_if = "is_default")]
    pub target_has: Option<String>,
    /// The ground that its shape or conditions name.
    #[serde(skip_serializing_if = "is_default")]
    pub ground: Option<String>,
    /// The names of its other conditions.
    #[serde(skip_serializing_if = "is_default")]
    pub needs: Vec<String>,
    /// Whether the next rule is tried after it.
    #[serde(skip_serializing_if = "is_default")]
    pub free: bool,
    /// What `does` lists, with the numbers of each.
    #[serde(skip_serializing_if = "is_default")]
    pub effects: Vec<Effect>,
}

impl Rule {
    /// Whether it has that effect or way of moving.
    pub fn does(&self, effect: &str) -> bool {
        self.does.iter().any(|it| it == effect)
    }

    /// Whether it can be used on a target so many steps away.
    pub fn reaches(&self, steps: i32) -> bool {
        steps > self.beyond && self.within.is_none_or(|within| steps <= within)
    }
}

/// One effect of a rule or a reaction.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Effect {
    /// Its name, as in a rule's `does`.
    pub kind: String,
    /// The status, ground, item or element that it names.
    #[serde(skip_serializing_if = "is_default")]
    pub what: String,
    /// Its amount: one for all floors, or one for each. With none, it is its bearer's power.
    #[serde(skip_serializing_if = "is_default")]
    pub amounts: Vec<i32>,
    /// The percent of that amount with which it strikes or harms.
    #[serde(skip_serializing_if = "is_default")]
    pub percent: i32,
    /// How far it pushes, digs or sounds, or how far a reaction's bursts.
    #[serde(skip_serializing_if = "is_default")]
    pub steps: i32,
    /// What falls on both sides of a push's collision, or where a dig comes out.
    #[serde(skip_serializing_if = "is_default")]
    pub then: Vec<Effect>,
}

impl Effect {
    /// Its amount on a floor, for a bearer of that `power`.
    pub fn amount(&self, depth: u32, power: i32) -> i32 {
        let on_floor = self.amounts.get((depth as usize).saturating_sub(1));
        on_floor.or(self.amounts.first()).copied().unwrap_or(power)
    }
}
