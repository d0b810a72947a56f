//! A pack's rule book. It is the same for every seed, so it tells nothing hidden.

use std::collections::BTreeMap;

use derive_new::new;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    Aim, Card, Effect, HazardKind, Rule, Slot, SoundLayer, Stats, Trait, Usage, is_default,
};

/// The rows of one section of a pack, by id.
pub type Entries = BTreeMap<String, Entry>;

/// Which rule book to send.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct CatalogRequest {
    /// The name of a pack on offer, or a `pack_hash`; by default, the current dungeon's pack.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pack: Option<String>,
}

/// The names, descriptions, numbers and looks of all that is in one pack.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Catalog {
    /// The pack's name.
    pub pack: String,
    /// Differs for any two packs whose content does.
    pub pack_hash: String,
    /// The pack, in a sentence.
    pub about: String,
    /// The pack's words for its goal and for some events.
    pub phrases: Phrases,
    /// The most steps of a `hurry`; 0 in a pack that has none.
    #[serde(skip_serializing_if = "is_default")]
    pub stride: usize,
    /// Which of the actions `hood`, `call_out` and `choose` it has.
    #[serde(skip_serializing_if = "is_default")]
    pub actions: Vec<String>,
    /// In a pack with noise, its numbers by name, such as those of a `step` and a `blow`.
    #[serde(skip_serializing_if = "is_default")]
    pub noise: BTreeMap<String, i32>,
    /// Its general rules, such as those of light, each as a `name` and an `about`.
    #[serde(skip_serializing_if = "is_default")]
    pub topics: Entries,
    /// What the classes can do.
    #[serde(skip_serializing_if = "is_default")]
    pub abilities: Entries,
    /// What a hero can be.
    pub classes: Entries,
    /// By an actor's `kind`.
    pub monsters: Entries,
    /// By an item's `kind`.
    pub items: Entries,
    /// What a card becomes on a stack.
    pub cards: Entries,
    /// What can be on an actor for a while.
    pub statuses: Entries,
    /// What can be on a cell for a while.
    pub grounds: Entries,
    /// What is hidden in a floor.
    pub traps: Entries,
    /// The room types, and the special rooms and halls that a view's `room` names.
    pub rooms: Entries,
    /// By a floor's `level`.
    pub levels: Entries,
    /// The blows that are marked on the floor a round ahead.
    pub marks: Entries,
    /// What monsters shoot and throw. A thrown item is among `items`.
    pub missiles: Entries,
    /// Those of [`CUES`](crate::CUES) that it replaces.
    #[serde(skip_serializing_if = "is_default")]
    pub sounds: BTreeMap<String, Vec<SoundLayer>>,
    /// The harder games that are made from it, from rung 1. A rung's own catalog has the same list.
    #[serde(skip_serializing_if = "is_default")]
    pub rungs: Vec<Rung>,
    /// If it is a rung itself, the name of the pack that it is made from.
    #[serde(skip_serializing_if = "is_default")]
    pub rung_of: Option<String>,
}

impl Catalog {
    /// The name of the pack at the foot of its ladder.
    pub fn base(&self) -> &str {
        self.rung_of.as_deref().unwrap_or(&self.pack)
    }

    /// Which rung it is, or 0.
    pub fn rung(&self) -> usize {
        self.rungs.iter().position(|it| it.pack == self.pack).map_or(0, |index| index + 1)
    }
}

/// A pack with one small change more than the rung below it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[serde(default)]
#[non_exhaustive]
pub struct Rung {
    /// What to give as the `pack` of a new dungeon.
    pub pack: String,
    /// What it is called.
    pub name: String,
    /// What it changes.
    pub about: String,
}

/// A pack's words. Those for events follow an actor's name.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Phrases {
    /// What the party has come to do.
    pub goal: String,
    /// What a winner is told.
    pub victory: String,
    /// What a list of runs says of a winner.
    pub won: String,
    /// For an `alarm` event.
    pub alarm: String,
    /// For a `summoned` event.
    pub summoned: String,
    /// For an `enraged` event.
    pub enraged: String,
    /// Why the party goes down, in a few paragraphs.
    #[serde(skip_serializing_if = "is_default")]
    pub prologue: Vec<String>,
    /// What comes of winning, likewise.
    #[serde(skip_serializing_if = "is_default")]
    pub epilogue: Vec<String>,
}

/// One row of a pack. Numbers are those of floor 1, against one hero with no cards.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Entry {
    /// Its place in its section, from 0.
    pub index: usize,
    /// What it is called within a sentence.
    pub name: String,
    /// What it is or does.
    pub about: String,
    /// `a`, `an` or `the`; none for what is not counted.
    #[serde(skip_serializing_if = "is_default")]
    pub article: String,
    /// What several are called.
    #[serde(skip_serializing_if = "is_default")]
    pub plural: String,
    /// The built-in drawing that stands for it, if it has no `sprite`.
    #[serde(skip_serializing_if = "is_default")]
    pub look: String,
    /// A PNG in base64: frames of 16 by 16 pixels, side by side.
    #[serde(skip_serializing_if = "is_default")]
    pub sprite: Option<String>,
    /// A monster's voice, a level's ambience, a step on ground, or the use of an ability or item.
    #[serde(skip_serializing_if = "is_default")]
    pub sound: Vec<SoundLayer>,
    /// What repeats while a monster is in sight.
    #[serde(skip_serializing_if = "is_default")]
    pub music: Vec<SoundLayer>,
    /// A class's or monster's health.
    #[serde(skip_serializing_if = "is_default")]
    pub health: i32,
    /// A class's or monster's stats.
    #[serde(skip_serializing_if = "is_default")]
    pub stats: Option<Stats>,
    /// What killing a monster earns.
    #[serde(skip_serializing_if = "is_default")]
    pub experience: i32,
    /// Whether a monster bars the stairs in its sight.
    #[serde(skip_serializing_if = "is_default")]
    pub leader: bool,
    /// Whether a monster keeps to the water.
    #[serde(skip_serializing_if = "is_default")]
    pub swims: bool,
    /// Whether a monster neither helps nor answers the others.
    #[serde(skip_serializing_if = "is_default")]
    pub loner: bool,
    /// Which action an item is for.
    #[serde(skip_serializing_if = "is_default")]
    pub usage: Option<Usage>,
    /// An item's one number, as in a `hero` message.
    #[serde(skip_serializing_if = "is_default")]
    pub power: i32,
    /// How many steps away an item can be aimed.
    #[serde(skip_serializing_if = "is_default")]
    pub range: i32,
    /// How many steps away a weapon strikes.
    #[serde(skip_serializing_if = "is_default")]
    pub reach: i32,
    /// Whether a thrown item can be fetched.
    #[serde(skip_serializing_if = "is_default")]
    pub lands: bool,
    /// Whether taking an item wins the run.
    #[serde(skip_serializing_if = "is_default")]
    pub wins: bool,
    /// What a card raises.
    #[serde(skip_serializing_if = "is_default")]
    pub raises: Option<Trait>,
    /// How long a status or ground lasts, if time ends it.
    #[serde(skip_serializing_if = "is_default")]
    pub rounds: i32,
    /// How a view shows a mark or ground.
    #[serde(skip_serializing_if = "is_default")]
    pub hazard: Option<HazardKind>,
    /// What follows the name of a monster that makes a mark.
    #[serde(skip_serializing_if = "is_default")]
    pub warning: String,
    /// What is said when a mark lands.
    #[serde(skip_serializing_if = "is_default")]
    pub landing: String,
    /// Whether a missile points the way that it flies, rather than tumbling.
    #[serde(skip_serializing_if = "is_default")]
    pub points: bool,
    /// A class's abilities, slot 1 first.
    #[serde(skip_serializing_if = "is_default")]
    pub abilities: Vec<String>,
    /// The items that a class starts with, beside the usual kit.
    #[serde(skip_serializing_if = "is_default")]
    pub kit: Vec<String>,
    /// What a class senses that others do not, in a sentence.
    #[serde(skip_serializing_if = "is_default")]
    pub sense: String,
    /// How an ability is aimed.
    #[serde(skip_serializing_if = "is_default")]
    pub aim: Option<Aim>,
    /// The rounds for which an ability rests.
    #[serde(skip_serializing_if = "is_default")]
    pub rest: i32,
    /// Where an item is worn, if it is not armour.
    #[serde(skip_serializing_if = "is_default")]
    pub slot: Option<Slot>,
    /// The playing card that carries this rule.
    #[serde(skip_serializing_if = "is_default")]
    pub face: Option<Card>,
    /// Whether ground hangs in the air, above any surface.
    #[serde(skip_serializing_if = "is_default")]
    pub cloud: bool,
    /// Whether ground is a prop: it fills its cell, and a `move` into it uses it if it has rules.
    #[serde(skip_serializing_if = "is_default")]
    pub prop: bool,
    /// The status that ground gives to whoever is in it.
    #[serde(skip_serializing_if = "is_default")]
    pub status: Option<String>,
    /// The element with which ground touches the cell that it is laid on.
    #[serde(skip_serializing_if = "is_default")]
    pub element: Option<String>,
    /// What ground or a status does when each element touches it.
    #[serde(skip_serializing_if = "is_default")]
    pub meets: BTreeMap<String, Vec<Effect>>,
    /// What ground does as it ends. If a trap lays it, the amounts are that trap's.
    #[serde(skip_serializing_if = "is_default")]
    pub fades: Vec<Effect>,
    /// What holds for its bearer, or of ground: each by name, with its number, or 1.
    #[serde(skip_serializing_if = "is_default")]
    pub traits: BTreeMap<String, i32>,
    /// The statuses that a status keeps off.
    #[serde(skip_serializing_if = "is_default")]
    pub immune: Vec<String>,
    /// Whether an item pays prices. It takes no slot, and has no other use.
    #[serde(skip_serializing_if = "is_default")]
    pub money: bool,
    /// Whether a monster's fight has phases and a hall of its own.
    #[serde(skip_serializing_if = "is_default")]
    pub boss: bool,
    /// What it does, in the order in which that is tried.
    #[serde(skip_serializing_if = "is_default")]
    pub rules: Vec<Rule>,
}

impl Entry {
    /// Whether any of its rules has that effect or way of moving, such as `mend` or `back_off`.
    pub fn does(&self, effect: &str) -> bool {
        self.rules.iter().any(|rule| rule.does(effect))
    }

    /// The number of one of its `traits`.
    pub fn has(&self, name: &str) -> Option<i32> {
        self.traits.get(name).copied()
    }

    /// `an axe`, `mail armour` or `3 knives`.
    pub fn counted(&self, count: u32) -> String {
        match count {
            1 if self.article.is_empty() => self.name.clone(),
            1 => format!("{} {}", self.article, self.name),
            _ => format!("{count} {}", self.plural),
        }
    }
}
