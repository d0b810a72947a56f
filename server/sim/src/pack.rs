//! What a hero carries, wields and wears.

use std::collections::BTreeMap;

use deepwarren_protocol::Usage;
use serde::{Deserialize, Serialize};

use crate::item::Item;
use crate::rules::Rules;

/// Joiners copy gear and can bring scrolls, so nothing else would stop it short of overflow.
const MAX_ENCHANTMENT: u32 = 999;

/// Some of one kind of item.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Bundle {
    pub count: u32,
    #[serde(deserialize_with = "crate::stored::small")]
    pub enchantment: u32,
}

impl Bundle {
    pub fn of(count: u32) -> Self {
        Self { count, enchantment: 0 }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Pack {
    bundles: BTreeMap<Item, Bundle>,
    weapon: Option<Item>,
    armour: Option<Item>,
}

impl Pack {
    pub fn weapon(&self) -> Option<Item> {
        self.weapon
    }

    pub fn armour(&self) -> Option<Item> {
        self.armour
    }

    pub fn is_equipped(&self, item: Item) -> bool {
        self.weapon == Some(item) || self.armour == Some(item)
    }

    /// An empty bundle for what is not carried.
    pub fn bundle(&self, item: Item) -> Bundle {
        self.bundles.get(&item).copied().unwrap_or_default()
    }

    pub fn items(&self) -> impl Iterator<Item = Item> {
        self.bundles.keys().copied()
    }

    /// Whether one that was read back keeps to the limits, and has equipped only gear that it holds.
    pub fn is_sound(&self, rules: &Rules) -> bool {
        let fits = |slot: Option<Item>, kinds: &[Item]| {
            slot.is_none_or(|item| kinds.contains(&item) && self.bundles.contains_key(&item))
        };
        self.bundles.iter().all(|(item, bundle)| (1..=item.limit(rules)).contains(&bundle.count))
            && fits(self.weapon, &Item::WEAPONS)
            && fits(self.armour, &Item::ARMOURS)
    }

    pub fn room_for(&self, item: Item, rules: &Rules) -> u32 {
        item.limit(rules).saturating_sub(self.bundle(item).count)
    }

    /// Takes as many as there is room for, and returns that number.
    pub fn add(&mut self, item: Item, bundle: Bundle, rules: &Rules) -> u32 {
        let taken = bundle.count.min(self.room_for(item, rules));
        if taken > 0 {
            let count = self.bundle(item).count + taken;
            self.bundles.insert(item, Bundle { count, ..bundle });
        }
        taken
    }

    pub fn remove_all(&mut self, item: Item) -> Bundle {
        self.weapon.take_if(|weapon| *weapon == item);
        self.armour.take_if(|armour| *armour == item);
        self.bundles.remove(&item).unwrap_or_default()
    }

    pub fn remove_one(&mut self, item: Item) {
        match self.bundles.get_mut(&item) {
            Some(bundle) if bundle.count > 1 => bundle.count -= 1,
            _ => drop(self.remove_all(item)),
        }
    }

    pub fn equip(&mut self, item: Item) {
        let slot = if item.usage() == Usage::Wield { &mut self.weapon } else { &mut self.armour };
        *slot = Some(item);
    }

    pub fn enchant(&mut self, item: Item) {
        self.bundles
            .entry(item)
            .and_modify(|bundle| bundle.enchantment = MAX_ENCHANTMENT.min(bundle.enchantment + 1));
    }
}
