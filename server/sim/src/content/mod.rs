//! What a pack holds: rows of monsters, items, statuses and cards over a closed set of mechanics.
//!
//! These types are the pack format. A pack that a release has stored must play the same in every
//! later one, so a new key needs a default that changes nothing.

mod catalog;
pub(crate) mod classes;
pub(crate) mod conflicts;
mod gist;
pub(crate) mod grounds;
pub(crate) mod heroes;
pub(crate) mod ids;
pub(crate) mod items;
pub(crate) mod labels;
pub(crate) mod level_types;
pub(crate) mod levels;
pub(crate) mod limits;
pub(crate) mod mechanics;
pub(crate) mod monsters;
pub(crate) mod names;
pub(crate) mod numbers;
pub(crate) mod pack;
pub(crate) mod places;
mod sounds;
pub(crate) mod statuses;
pub(crate) mod traits;

use serde::Deserialize;

use classes::{AbilityRow, Class, ClassRow};
use grounds::{GroundRow, Physics};
use heroes::{CardRow, GrowthRules, HeroRules, PartyRules, ScoreRules};
use ids::Rows;
use items::{GearRules, ItemRow};
use levels::{FloorRules, LevelTypes};
use mechanics::{Mark, Missile, Rule, RuleList, Trigger};
use monsters::{BandRow, MonsterRow, TribeRules};
use names::UnknownName;
use numbers::distance;
use places::{Legend, PlaceRow, TrapRow};
use statuses::StatusRow;
use traits::{LightRules, NoiseRules};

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
    pub light: Option<LightRules>,
    pub noise: Option<NoiseRules>,
    #[serde(default)]
    pub physics: Physics,
    #[serde(default)]
    pub classes: Rows<ClassRow>,
    #[serde(default)]
    pub abilities: Rows<AbilityRow>,
    pub growth: GrowthRules,
    pub score: ScoreRules,
    pub cards: Rows<CardRow>,
    pub tribe: TribeRules,
    pub monsters: Rows<MonsterRow>,
    #[serde(default)]
    pub bands: Rows<BandRow>,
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
    #[serde(default)]
    pub traps: Rows<TrapRow>,
    #[serde(default)]
    pub places: Rows<PlaceRow>,
    #[serde(default)]
    pub legend: Legend,
    pub floors: FloorRules,
    pub levels: LevelTypes,
    /// One bit for each trigger that any rule has, so that the others cost nothing.
    #[serde(skip)]
    triggers: u32,
    /// Likewise, whether any row has a trait.
    #[serde(skip)]
    pub has_traits: bool,
    /// The best `hearing` of any monster, beyond which no sound need look.
    #[serde(skip)]
    pub keenest_hearing: i32,
}

impl Content {
    /// Every rule of every row.
    pub fn rules(&self) -> impl Iterator<Item = &Rule> {
        let cards = self.cards.rows().map(|row| &row.rules);
        let monsters = self.monsters.rows().map(|row| &row.rules);
        let items = self.items.rows().map(|row| &row.rules);
        let statuses = self.statuses.rows().map(|row| &row.rules);
        let classes = self.classes.rows().map(|row| &row.rules);
        let abilities = self.abilities.rows().map(|row| &row.rules);
        let lists = cards.chain(monsters).chain(items).chain(statuses).chain(classes);
        let props = self.grounds.rows().map(|row| &row.rules);
        lists.chain(abilities).chain(props).flat_map(RuleList::iter)
    }

    /// The class with that id, or else the first. None in a pack whose heroes are all alike.
    pub fn class_named(&self, name: Option<&str>) -> Result<Option<Class>, UnknownName> {
        match (name, self.classes.ids().first()) {
            (Some(name), None) => names::find(name, &[catalog::CLASS], |id| id).map(|_| None),
            (Some(name), Some(_)) => self.classes.find(name).map(Some),
            (None, first) => Ok(first.copied()),
        }
    }

    pub fn has_rules_on(&self, trigger: Trigger) -> bool {
        self.triggers >> trigger as u32 & 1 == 1
    }

    /// Tells each rule whose it is, which reading it alone cannot.
    fn adopt_rules(&mut self) {
        self.cards.iter_mut().for_each(|(id, row)| row.rules.belong_to(id));
        self.monsters.iter_mut().for_each(|(id, row)| row.rules.belong_to(id));
        self.items.iter_mut().for_each(|(id, row)| row.rules.belong_to(id));
        self.statuses.iter_mut().for_each(|(id, row)| row.rules.belong_to(id));
        self.classes.iter_mut().for_each(|(id, row)| row.rules.belong_to(id));
        self.abilities.iter_mut().for_each(|(id, row)| row.rules.belong_to(id));
        self.grounds.iter_mut().for_each(|(id, row)| row.rules.belong_to(id));
        self.triggers = self.rules().fold(0, |all, rule| all | 1 << rule.on as u32);
        let of_heroes = (self.classes.rows().map(|it| &it.traits))
            .chain(self.items.rows().map(|it| &it.traits))
            .chain(self.cards.rows().map(|it| &it.traits));
        let has_traits = of_heroes
            .chain(self.monsters.rows().map(|it| &it.traits))
            .chain(self.statuses.rows().map(|it| &it.traits))
            .any(|it| *it != traits::Traits::default());
        self.has_traits = has_traits;
        self.keenest_hearing = self.monsters.rows().map(|it| it.traits.hearing).max().unwrap_or(0);
    }
}
