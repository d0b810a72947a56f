//! What is on an actor for a while.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::grounds::Reaction;
use super::ids::{Id, Row};
use super::mechanics::{Element, RuleList};
use super::numbers::Within;
use super::traits::Traits;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct StatusRow {
    /// The rounds that it lasts beyond the one in which it is given. With none, time does not end it.
    pub lingers: Option<Within<0, 20>>,
    /// Its power is taken off blows, until it is used up.
    #[serde(default)]
    pub absorbs: bool,
    /// Water puts it out, and a monster knows that.
    #[serde(default)]
    pub aflame: bool,
    #[serde(default)]
    pub sign: Sign,
    /// What it leaves behind when time ends it.
    pub then: Option<Id<StatusRow>>,
    #[serde(default)]
    pub traits: Traits,
    #[serde(default)]
    pub meets: BTreeMap<Element, Reaction>,
    #[serde(default)]
    pub rules: RuleList,
}

impl StatusRow {
    /// How many ends of a round it sees; 0 if time does not end it.
    pub fn rounds(&self) -> i32 {
        self.lingers.map_or(0, |it| it.0 + 1)
    }
}

impl Row for StatusRow {
    const SECTION: &'static str = "statuses";
}

/// How those who see an actor are told that it has gained a status.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Sign {
    /// By its id, which every view then lists too.
    #[default]
    Id,
    Shield,
    Rage,
    None,
}
