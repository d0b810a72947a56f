//! What a hero carries, wields and wears.

use std::collections::BTreeMap;

use deepwarren_protocol::Usage;
use serde::{Deserialize, Serialize};

use crate::content::Content;
use crate::content::items::Item;

/// A pack can make enchantments without end, so nothing else would stop it short of overflow.
const MAX_ENCHANTMENT: u32 = 999;

/// Some of one kind of item.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Bundle {
    pub count: u32,
    #[serde(deserialize_with = "crate::world::stored::small")]
    pub enchantment: u32,
}

impl Bundle {
    pub fn of(count: u32) -> Self {
        Self { count, enchantment: 0 }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Inventory {
    bundles: BTreeMap<Item, Bundle>,
    weapon: Option<Item>,
    armour: Option<Item>,
}

impl Inventory {
    pub fn weapon(&self) -> Option<Item> {
        self.weapon
    }

    pub fn armour(&self) -> Option<Item> {
        self.armour
    }

    /// The weapon, and then the armour.
    pub fn equipped(&self) -> impl Iterator<Item = Item> + use<> {
        self.weapon.into_iter().chain(self.armour)
    }

    /// The same, each with its bundle.
    pub fn gear(&self) -> impl Iterator<Item = (Item, Bundle)> {
        self.equipped().map(|gear| (gear, self.bundle(gear)))
    }

    pub fn is_equipped(&self, item: Item) -> bool {
        self.weapon == Some(item) || self.armour == Some(item)
    }

    /// An empty bundle for what is not carried.
    pub fn bundle(&self, item: Item) -> Bundle {
        self.bundles.get(&item).copied().unwrap_or_default()
    }

    /// In the pack's order.
    pub fn bundles(&self) -> impl Iterator<Item = (Item, Bundle)> {
        self.bundles.iter().map(|(&item, &bundle)| (item, bundle))
    }

    /// Whether one that was read back keeps to the limits, and has equipped only gear that it holds.
    pub fn is_sound(&self, content: &Content) -> bool {
        let fits = |slot: Option<Item>, usage| {
            slot.is_none_or(|item| {
                content.items[item].fills(usage) && self.bundles.contains_key(&item)
            })
        };
        self.bundles().all(|(item, bundle)| (1..=limit(item, content)).contains(&bundle.count))
            && fits(self.weapon, Usage::Wield)
            && fits(self.armour, Usage::Wear)
    }

    pub fn room_for(&self, item: Item, content: &Content) -> u32 {
        limit(item, content).saturating_sub(self.bundle(item).count)
    }

    /// Takes as many as there is room for, and returns that number.
    pub fn add(&mut self, item: Item, bundle: Bundle, content: &Content) -> u32 {
        let taken = bundle.count.min(self.room_for(item, content));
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

    pub fn equip(&mut self, item: Item, content: &Content) {
        let is_weapon = content.items[item].usage == Usage::Wield;
        let slot = if is_weapon { &mut self.weapon } else { &mut self.armour };
        *slot = Some(item);
    }

    pub fn enchant(&mut self, item: Item) {
        self.bundles
            .entry(item)
            .and_modify(|bundle| bundle.enchantment = MAX_ENCHANTMENT.min(bundle.enchantment + 1));
    }
}

/// How many a hero can carry.
fn limit(item: Item, content: &Content) -> u32 {
    content.items[item].carry as u32
}
