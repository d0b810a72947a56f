//! What a bot reads from the catalog about a kind of monster or item. It names none itself.

use std::sync::LazyLock;

use deepwarren_sdk::protocol::{Actor, Carried, Entry, Pos, Rule, Usage};

use crate::Skill;
use crate::situation::Situation;

/// For a kind that the catalog lacks.
static UNKNOWN: LazyLock<Entry> = LazyLock::new(Entry::default);

/// How one kind of monster fights.
#[derive(Clone, Copy)]
pub(crate) struct Habits<'a>(&'a Entry);

impl<'a> Situation<'a> {
    pub fn habits(&self, enemy: &Actor) -> Habits<'a> {
        Habits(self.monster(&enemy.kind))
    }

    pub fn item(&self, kind: &str) -> &'a Entry {
        self.game.catalog().items.get(kind).unwrap_or(&UNKNOWN)
    }

    pub fn monster(&self, kind: &str) -> &'a Entry {
        self.game.catalog().monsters.get(kind).unwrap_or(&UNKNOWN)
    }

    pub fn ground(&self, kind: &str) -> &'a Entry {
        self.game.catalog().grounds.get(kind).unwrap_or(&UNKNOWN)
    }

    pub fn status(&self, kind: &str) -> &'a Entry {
        self.game.catalog().statuses.get(kind).unwrap_or(&UNKNOWN)
    }

    pub fn ability(&self, id: &str) -> &'a Entry {
        self.game.catalog().abilities.get(id).unwrap_or(&UNKNOWN)
    }

    pub fn class_of(&self, hero: &Actor) -> &'a Entry {
        hero.class
            .as_ref()
            .and_then(|id| self.game.catalog().classes.get(&**id))
            .unwrap_or(&UNKNOWN)
    }

    /// An ally is taken to have the weapon of its class.
    pub fn reach_of(&self, hero: &Actor) -> i32 {
        let usual = || self.class_of(hero).kit.first().map_or(1, |weapon| self.item(weapon).reach);
        if hero.id == self.hero.id { self.hero.reach } else { usual() }
    }

    /// One of the pack's numbers for noise.
    pub fn noise(&self, name: &str) -> i32 {
        self.game.catalog().noise.get(name).copied().unwrap_or(0)
    }

    /// Whether the hero knows that a noise so loud would bring monsters.
    pub fn brings_more(&self, loudness: i32) -> bool {
        let mut rules = self.class_of(&self.view.you).rules.iter();
        self.heeds(Skill::Noise)
            && rules.any(|it| it.on == "hear" && it.does("spawn"))
            && loudness >= self.noise("deafening")
            && !self.has_trait("deaf")
    }

    /// What shallow water counts as.
    pub fn water(&self) -> Option<&'a Entry> {
        self.game.catalog().grounds.values().find(|it| it.element.as_deref() == Some("water"))
    }

    /// The grounds in sight on a cell.
    pub fn grounds_on(&self, pos: Pos) -> impl Iterator<Item = &'a Entry> {
        self.view.grounds.iter().filter(move |it| it.pos() == pos).map(|it| self.ground(&it.kind))
    }

    /// The hero's own.
    pub fn statuses(&self) -> impl Iterator<Item = &'a Entry> {
        self.view.you.statuses.iter().map(|it| self.status(it))
    }

    /// Whether one of the hero's statuses has that trait.
    pub fn has_trait(&self, name: &str) -> bool {
        self.statuses().any(|it| it.has(name).is_some())
    }

    /// Whether there is a flame to be borrowed, in sight or in the hero's lamp.
    pub fn has_flame(&self) -> bool {
        let is_out = self
            .build()
            .chain(self.statuses())
            .any(|it| it.has("lamp_out").or(it.has("cold_lamp")).is_some());
        !self.view.you.hooded && !is_out
            || self.view.grounds.iter().any(|it| self.ground(&it.kind).has("burns").is_some())
    }

    /// The hero's class, gear and living cards.
    pub fn build(&self) -> impl Iterator<Item = &'a Entry> {
        let gear = self.hero.items.iter().filter(|it| it.equipped).map(|it| self.item(&it.kind));
        let alive = self.hero.cards.stacks.iter().flat_map(|stack| &stack.alive);
        let cards = alive.filter_map(|id| self.game.catalog().cards.get(&**id));
        [self.class_of(&self.view.you)].into_iter().chain(gear).chain(cards)
    }

    /// The first item that the hero carries for that usage, and that has that effect.
    pub fn carried_to(&self, usage: Usage, effect: &str) -> Option<&'a Carried> {
        self.hero.items.iter().find(|it| it.usage == usage && self.item(&it.kind).does(effect))
    }
}

impl<'a> Habits<'a> {
    /// Whether it walks up to a hero, and stays there.
    pub fn closes_in(self) -> bool {
        self.0.does("close") && !self.0.does("back_off") && !self.0.does("flee")
    }

    pub fn keeps_to_water(self) -> bool {
        self.0.swims
    }

    pub fn marks(self) -> bool {
        self.0.rules.iter().any(|rule| rule.mark.is_some())
    }

    /// Whether every blow of its can be stepped out of.
    pub fn only_marks(self) -> bool {
        self.marks() && self.blows().next().is_none()
    }

    /// Whether it shields its fellows, or brings more.
    pub fn supports(self) -> bool {
        self.0.does("noise") || self.0.rules.iter().any(|rule| rule.shape == "fellow")
    }

    /// The percent of attack that it gains for each fellow at its target.
    pub fn mob_percent(self) -> i32 {
        self.blows().map(|rule| rule.mob).max().unwrap_or(0)
    }

    /// The blow with which it could strike from so many steps, if that is beyond arm's length.
    pub fn shot_from(self, steps: i32) -> Option<&'a Rule> {
        self.blows().find(|rule| steps > 1 && rule.shape == "target" && rule.reaches(steps))
    }

    /// Those that land on its own turn, with no warning.
    fn blows(self) -> impl Iterator<Item = &'a Rule> {
        self.0.rules.iter().filter(|it| it.on == "turn" && it.mark.is_none() && it.does("strike"))
    }
}
