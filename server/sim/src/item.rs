//! The kinds of item: what each is for, and how it is described.

use deepwarren_protocol::Usage;

use crate::names::named_enum;
use crate::rules::{ArmourRules, Rules};

named_enum! {
    pub(crate) enum Item {
        Dagger = "dagger",
        Spear = "spear",
        Axe = "axe",
        LeatherArmour = "leather_armour",
        MailArmour = "mail_armour",
        Knife = "knife",
        Firebomb = "firebomb",
        HealingDraught = "healing_draught",
        BlinkScroll = "blink_scroll",
        EnchantScroll = "enchant_scroll",
        Crown = "crown",
    }
}

impl Item {
    pub const WEAPONS: [Self; 3] = [Self::Dagger, Self::Spear, Self::Axe];
    pub const ARMOURS: [Self; 2] = [Self::LeatherArmour, Self::MailArmour];

    pub fn usage(self) -> Usage {
        match self {
            Self::Dagger | Self::Spear | Self::Axe => Usage::Wield,
            Self::LeatherArmour | Self::MailArmour | Self::Crown => Usage::Wear,
            Self::Knife | Self::Firebomb => Usage::Throw,
            Self::HealingDraught => Usage::Use,
            Self::BlinkScroll => Usage::UseAt,
            Self::EnchantScroll => Usage::UseOn,
        }
    }

    /// Whether it can be equipped and enchanted.
    pub fn is_gear(self) -> bool {
        Self::WEAPONS.contains(&self) || Self::ARMOURS.contains(&self)
    }

    /// How many a hero can carry.
    pub fn limit(self, rules: &Rules) -> u32 {
        rules.supplies.get(&self).map_or(1, |supply| supply.carry as u32)
    }

    /// How many steps away it can be aimed.
    pub fn range(self, rules: &Rules) -> i32 {
        match self {
            Self::Knife | Self::Firebomb => rules.items.throw_range,
            Self::BlinkScroll => rules.items.blink_range,
            _ => 0,
        }
    }

    /// How many steps it bursts around where it lands.
    pub fn burst(self) -> i32 {
        i32::from(self == Self::Firebomb)
    }

    pub fn armour(self, rules: &Rules) -> Option<&ArmourRules> {
        match self {
            Self::LeatherArmour => Some(&rules.items.leather_armour),
            Self::MailArmour => Some(&rules.items.mail_armour),
            _ => None,
        }
    }

    /// What it does, given its `power` in a hero's hands.
    pub fn about(self, power: i32, rules: &Rules) -> String {
        let range = self.range(rules);
        let dodge = self.armour(rules).map_or(0, |armour| armour.dodge);
        match self {
            Self::Dagger => format!(
                "+{power} attack. Strikes the asleep and the wandering with {}% attack.",
                rules.items.dagger_ambush
            ),
            Self::Spear => format!("+{power} attack. Strikes from two steps away."),
            Self::Axe => format!("+{power} attack. Each blow strikes every enemy around you."),
            Self::LeatherArmour => format!("+{power} defense, {dodge:+}% dodge. Quiet."),
            Self::MailArmour => format!("+{power} defense, {dodge:+}% dodge. Wakes sleepers."),
            Self::Knife => {
                format!("Throw up to {range} steps, with attack {power}. Can be fetched.")
            }
            Self::Firebomb => format!(
                "Throw up to {range} steps. Burns enemies and you, never allies, for {power} a round."
            ),
            Self::HealingDraught => format!("Heals {power}, and puts out your flames."),
            Self::BlinkScroll => format!("Jump to a free cell in sight, up to {range} steps away."),
            Self::EnchantScroll => format!("Adds {power} to a weapon or armour, for good."),
            Self::Crown => "The Goblin King's crown.".to_owned(),
        }
    }
}
