//! What a pack holds: rows of monsters, items, statuses and cards over a closed set of mechanics.
//!
//! These types are the pack format. A pack that a release has stored must play the same in every
//! later one, so a new key needs a default that changes nothing.

mod catalog;
pub(crate) mod conflicts;
pub(crate) mod heroes;
pub(crate) mod ids;
pub(crate) mod items;
pub(crate) mod labels;
pub(crate) mod level_types;
pub(crate) mod levels;
pub(crate) mod limits;
pub(crate) mod mechanics;
mod misplaced;
pub(crate) mod monsters;
pub(crate) mod names;
pub(crate) mod numbers;
pub(crate) mod pack;
pub(crate) mod statuses;

use serde::Deserialize;

use heroes::{CardRow, GrowthRules, HeroRules, PartyRules, ScoreRules};
use ids::Rows;
use items::{GearRules, ItemRow};
use levels::{FloorRules, LevelTypes};
use mechanics::{Mark, Missile, Rule, RuleList};
use monsters::{MonsterRow, TribeRules};
use numbers::distance;
use statuses::{GroundRow, StatusRow};

/// How many floors a dungeon has.
pub const FLOORS: u32 = 6;

/// All of a pack that play depends on. Its words and looks are in `labels`.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Content {
    #[serde(deserialize_with = "distance")]
    pub sight: i32,
    pub hero: HeroRules,
    #[serde(default)]
    pub party: PartyRules,
    pub growth: GrowthRules,
    pub score: ScoreRules,
    pub cards: Rows<CardRow>,
    pub tribe: TribeRules,
    pub monsters: Rows<MonsterRow>,
    #[serde(default)]
    pub marks: Rows<Mark>,
    #[serde(default)]
    pub missiles: Rows<Missile>,
    pub gear: GearRules,
    pub items: Rows<ItemRow>,
    #[serde(default)]
    pub statuses: Rows<StatusRow>,
    #[serde(default)]
    pub grounds: Rows<GroundRow>,
    pub floors: FloorRules,
    pub levels: LevelTypes,
}

impl Content {
    /// Every rule of every row.
    pub fn rules(&self) -> impl Iterator<Item = &Rule> {
        let cards = self.cards.rows().map(|row| &row.rules);
        let monsters = self.monsters.rows().map(|row| &row.rules);
        let items = self.items.rows().map(|row| &row.rules);
        let statuses = self.statuses.rows().map(|row| &row.rules);
        cards.chain(monsters).chain(items).chain(statuses).flat_map(RuleList::iter)
    }

    /// Tells each rule whose it is, which reading it alone cannot.
    fn adopt_rules(&mut self) {
        self.cards.iter_mut().for_each(|(id, row)| row.rules.belong_to(id));
        self.monsters.iter_mut().for_each(|(id, row)| row.rules.belong_to(id));
        self.items.iter_mut().for_each(|(id, row)| row.rules.belong_to(id));
        self.statuses.iter_mut().for_each(|(id, row)| row.rules.belong_to(id));
    }
}
