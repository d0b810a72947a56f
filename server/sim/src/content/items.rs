//! The kinds of item, and how each is described. `classic.toml` explains each number.

use deepwarren_protocol::{Slot, Usage};
use serde::Deserialize;

use super::FLOORS;
use super::classes::{Class, Phase};
use super::ids::{Id, Row};
use super::mechanics::{Effect, Movement, Rule, RuleList, Shape, Trigger};
use super::numbers::{
    Amount, ByFloor, Within, default, distance, each_floor_within, positive, within,
};
use super::traits::Traits;

pub(crate) type Item = Id<ItemRow>;

/// What `about` may name in braces.
pub(super) const PLACEHOLDERS: [&str; 5] = ["power", "range", "reach", "dodge", "percent"];

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ItemRow {
    #[serde(default)]
    pub about: String,
    pub usage: Usage,
    pub slot: Option<Slot>,
    /// A weapon's attack, an armour's defense, or what the rules of anything else call `power`.
    #[serde(default)]
    pub power: Amount,
    /// The percent of a hero's throwing that is added to its power.
    #[serde(default, deserialize_with = "within::<0, 200, _>")]
    pub throwing: i32,
    #[serde(default, deserialize_with = "distance")]
    pub range: i32,
    #[serde(default = "default::<1>", deserialize_with = "distance")]
    pub reach: i32,
    #[serde(default, deserialize_with = "within::<-50, 50, _>")]
    pub dodge: i32,
    #[serde(default, deserialize_with = "within::<-100, 100, _>")]
    pub noise: i32,
    /// Once thrown, it lies where it stopped.
    #[serde(default)]
    pub lands: bool,
    /// Taking it wins the run.
    #[serde(default)]
    pub wins: bool,
    /// It pays prices, takes no slot and has no other use.
    #[serde(default)]
    pub money: bool,
    /// Only heroes of this class see it.
    pub only: Option<Class>,
    #[serde(default, deserialize_with = "within::<0, 99, _>")]
    pub kit: i32,
    #[serde(default, deserialize_with = "each_floor_within::<0, 20, _>")]
    pub finds: ByFloor,
    #[serde(default = "default::<1>", deserialize_with = "within::<1, 99, _>")]
    pub bundle: i32,
    #[serde(default = "default::<1>", deserialize_with = "within::<1, 99, _>")]
    pub carry: i32,
    /// How often it is among the finds that are a choice, on each floor.
    #[serde(default, deserialize_with = "each_floor_within::<0, 1000, _>")]
    pub offered: ByFloor,
    #[serde(default)]
    pub traits: Traits,
    #[serde(default)]
    pub rules: RuleList,
}

impl Row for ItemRow {
    const SECTION: &'static str = "items";
}

impl ItemRow {
    /// Whether it can be equipped and enchanted.
    pub fn is_gear(&self) -> bool {
        matches!(self.usage, Usage::Wield | Usage::Wear) && !self.wins
    }

    /// Whether picking it up spends it, so that it is never carried.
    pub fn is_spent_when_taken(&self) -> bool {
        self.rules.has_any_on(Trigger::Take)
    }

    /// What harms, or sets something off, comes after what only prepares the ground.
    pub fn phase(&self) -> Phase {
        let strikes = |it: &Effect| {
            matches!(
                it,
                Effect::Strike(_) | Effect::Harm { .. } | Effect::Push(_) | Effect::Sound(_)
            )
        };
        if self.effects().any(strikes) { Phase::Strike } else { Phase::SetUp }
    }

    /// Whether it is a weapon, or armour, as that usage says.
    pub fn fills(&self, slot: Usage) -> bool {
        self.is_gear() && self.slot.is_none() && self.usage == slot
    }

    /// All that using or throwing it may do.
    pub fn effects(&self) -> impl Iterator<Item = &Effect> {
        self.rules.on(Trigger::Use).flat_map(|rule| &rule.effects)
    }

    /// Whether using it does something, and only on its user's cell.
    pub fn is_for_its_user_alone(&self) -> bool {
        let is_own = |rule: &Rule| matches!(rule.shape, Shape::Own | Shape::Target);
        self.effects().next().is_some() && self.rules.on(Trigger::Use).all(is_own)
    }

    pub fn enchants(&self) -> bool {
        self.rules.effects().any(|effect| matches!(effect, Effect::Enchant))
    }

    pub fn leaps(&self) -> bool {
        self.effects().any(|effect| matches!(effect, Effect::Move(Movement::Leap)))
    }

    /// How many steps it bursts around where it lands.
    pub fn burst(&self) -> i32 {
        let spread = |shape: &Shape| if let Shape::Burst(steps) = shape { steps.0 } else { 0 };
        self.rules.on(Trigger::Use).map(|rule| spread(&rule.shape)).max().unwrap_or(0)
    }

    /// The number that a player is shown, given its `power` and what that comes to as healing.
    pub fn shown_power(&self, power: i32, as_healing: i32, gear: &GearRules) -> i32 {
        let shown = |effect: &Effect| match effect {
            Effect::Mend(Amount::Power) => Some(as_healing),
            Effect::Enchant => Some(gear.enchantment),
            _ => None,
        };
        self.effects().find_map(shown).unwrap_or(power)
    }

    /// What it does, given the power that is shown.
    pub fn describe(&self, power: i32) -> String {
        let mut text = String::with_capacity(self.about.len());
        for (plain, placeholder) in self.about_parts() {
            text += plain;
            text += &match placeholder {
                Some("power") => power.to_string(),
                Some("range") => self.range.to_string(),
                Some("reach") => self.reach.to_string(),
                Some("dodge") => format!("{:+}", self.dodge),
                Some(_) => Effect::first_strike(self.rules.effects())
                    .map_or(100, |it| it.percent)
                    .to_string(),
                None => String::new(),
            };
        }
        text
    }

    /// `about`, as plain text and the placeholder that follows it.
    pub(super) fn about_parts(&self) -> impl Iterator<Item = (&str, Option<&str>)> {
        self.about.split_inclusive('}').map(|part| {
            let parts = part.strip_suffix('}').and_then(|part| part.rsplit_once('{'));
            parts.map_or((part, None), |(plain, placeholder)| (plain, Some(placeholder)))
        })
    }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct GearRules {
    #[serde(deserialize_with = "positive")]
    pub enchantment: i32,
    /// The floors that each hold one of the weapons, and then of the armours.
    pub weapons: Vec<Depth>,
    pub armour: Vec<Depth>,
    /// How many choices of one item from two or three each floor holds.
    #[serde(default, deserialize_with = "each_floor_within::<0, 10, _>")]
    pub choices: ByFloor,
}

pub(crate) type Depth = Within<1, { FLOORS as i32 }>;
