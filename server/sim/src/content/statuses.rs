//! What lasts for a while: statuses on actors, and ground on cells.

use serde::Deserialize;

use super::ids::{Id, Row};
use super::mechanics::RuleList;
use super::numbers::{Within, within};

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
    #[serde(default)]
    pub rules: RuleList,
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

/// Something that burns on a cell. It rolls no dice, so that a player can tell where it will go.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct GroundRow {
    /// What it gives to whoever stands in it, with its own power.
    pub status: Id<StatusRow>,
    #[serde(deserialize_with = "within::<1, 20, _>")]
    pub rounds: i32,
    #[serde(default, deserialize_with = "within::<0, 20, _>")]
    pub spread: i32,
}

impl Row for GroundRow {
    const SECTION: &'static str = "grounds";
}
