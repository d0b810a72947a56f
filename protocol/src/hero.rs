//! What a player is told of its own hero and of its companions.

use std::ops::RangeInclusive;

use derive_new::new;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{ActorId, CardTable, Kind, Pos, is_default};

/// The numbers that decide a blow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct Stats {
    /// At least 1.
    pub attack: i32,
    /// At least 0.
    pub defense: i32,
    /// The chance to take no damage, from 0 to 50 percent.
    pub dodge: i32,
    /// The chance to deal half as much again, in percent.
    pub crit: i32,
}

impl Stats {
    /// The damage of a hit that is no crit; each value in the range is as likely.
    pub fn damage(attack: i32, defense: i32) -> RangeInclusive<i32> {
        let (attack, defense) = (i64::from(attack.max(1)), i64::from(defense.max(0)));
        let base = (2 * attack * attack + attack + defense) / (2 * (attack + defense));
        let spread = base * 15 / 100;
        let fit = |damage: i64| i32::try_from(damage.max(1)).unwrap_or(i32::MAX);
        fit(base - spread)..=fit(base + spread)
    }
}

/// Whether a hero can act.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Status {
    /// Playing.
    #[default]
    Standing,
    /// Not awaited, and soon off the map, until its player acts or comes back.
    Away,
    /// At 0 health on the map, where an ally can revive it.
    Downed,
    /// Off the map at 0 health, until an ally descends.
    Fallen,
    /// One that is newer than this library.
    #[serde(other)]
    #[schemars(skip)]
    Unknown,
}

/// Your stats, items and cards. It comes before the view of any round that changed it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct HeroSheet {
    /// Your number in views.
    pub id: ActorId,
    /// Your name.
    pub name: String,
    /// Whether you can act.
    pub status: Status,
    /// The party's experience level, from 1.
    pub level: u32,
    /// The party's experience.
    pub experience: u32,
    /// The experience at which the next level comes, if there is one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub next_level: Option<u32>,
    /// Your stats on dry ground, with your gear and cards.
    pub stats: Stats,
    /// How many steps away you can strike.
    pub reach: i32,
    /// Percent added to all your healing.
    pub healing: i32,
    /// Attack added to your missiles.
    pub throwing: i32,
    /// What you carry, always in the same order of kinds.
    pub items: Vec<Carried>,
    /// Your card table.
    pub cards: CardTable,
    /// Your class, in a pack that has several.
    #[serde(default, skip_serializing_if = "is_default")]
    pub class: Option<Kind>,
    /// Slot 1 first.
    #[serde(default, skip_serializing_if = "is_default")]
    pub abilities: Vec<Ability>,
    /// How many kinds of item you can carry, if that has a limit.
    #[serde(default, skip_serializing_if = "is_default")]
    pub slots: Option<usize>,
}

/// One of a hero's abilities.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct Ability {
    /// Its id in the catalog.
    #[new(into)]
    pub id: Kind,
    /// How it is aimed.
    pub aim: Aim,
    /// How many steps away `at` may be.
    pub range: i32,
    /// The rounds until it can be used; 0 if it can now.
    pub ready_in: u32,
}

/// How an ability is aimed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Aim {
    /// It is not.
    #[serde(rename = "self")]
    Own,
    /// One of eight ways, by `dir` or by any `at` that way.
    Dir,
    /// At a visible cell in range.
    At,
    /// One that is newer than this library.
    #[serde(other)]
    #[schemars(skip)]
    Unknown,
}

/// Where something that is worn goes, if it is not armour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Slot {
    /// One at a time.
    Lamp,
    /// Two at a time; a third takes the place of the first.
    Charm,
    /// One that is newer than this library.
    #[serde(other)]
    #[schemars(skip)]
    Unknown,
}

impl HeroSheet {
    /// What you carry of one kind.
    pub fn item(&self, kind: &str) -> Option<&Carried> {
        self.items.iter().find(|item| item.kind == kind)
    }
}

/// All that a hero carries of one kind of item.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct Carried {
    /// The kind, by which actions name it.
    #[new(into)]
    pub kind: Kind,
    /// How many.
    pub count: u32,
    /// The most that a hero can carry.
    pub limit: u32,
    /// Which action it is for.
    pub usage: Usage,
    /// What it does, in a sentence.
    #[new(into)]
    pub about: String,
    /// Whether it is wielded or worn.
    #[serde(default, skip_serializing_if = "is_default")]
    #[new(default)]
    pub equipped: bool,
    /// How many times it has been enchanted.
    #[serde(default, skip_serializing_if = "is_default")]
    #[new(default)]
    pub enchantment: u32,
    /// A weapon's added attack, an armour's added defense, a knife's whole attack, a firebomb's
    /// damage each round or a draught's healing, with enchantment and traits counted in.
    #[serde(default, skip_serializing_if = "is_default")]
    #[new(default)]
    pub power: i32,
    /// How many steps away it can be aimed.
    #[serde(default, skip_serializing_if = "is_default")]
    #[new(default)]
    pub range: i32,
    /// How many steps it bursts around where it lands, over the cells that you see.
    #[serde(default, skip_serializing_if = "is_default")]
    #[new(default)]
    pub burst: i32,
    /// Where it is worn, if it is not armour.
    #[serde(default, skip_serializing_if = "is_default")]
    #[new(default)]
    pub slot: Option<Slot>,
}

/// Which action an item is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Usage {
    /// `equip`, as a weapon.
    Wield,
    /// `equip`, as armour.
    Wear,
    /// `throw`.
    Throw,
    /// `use`, alone.
    Use,
    /// `use`, `at` a cell.
    UseAt,
    /// `use`, `on` a weapon or armour.
    UseOn,
    /// One that is newer than this library.
    #[serde(other)]
    #[schemars(skip)]
    Unknown,
}

/// The other heroes of the dungeon.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct Party {
    /// In the order in which they joined.
    pub heroes: Vec<Companion>,
}

/// Another hero, in sight or not. Its health and position may be a few rounds old.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Companion {
    /// Its number in views.
    pub id: ActorId,
    /// Its name.
    pub name: String,
    /// Whether it can act.
    pub status: Status,
    /// The health that it has left.
    pub health: i32,
    /// Its health when unhurt.
    pub max_health: i32,
    /// Its floor.
    pub depth: u32,
    /// Its column.
    pub x: i32,
    /// Its row.
    pub y: i32,
    /// Its class, in a pack that has several.
    #[serde(default, skip_serializing_if = "is_default")]
    pub class: Option<Kind>,
}

impl Companion {
    /// Where it stands, or last stood.
    pub fn pos(&self) -> Pos {
        Pos::new(self.x, self.y)
    }
}
