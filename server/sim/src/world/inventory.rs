//! What a hero carries, wields and wears.

use std::collections::BTreeMap;

use deepwarren_protocol::{Slot, Usage};
use serde::{Deserialize, Serialize};

use crate::content::Content;
use crate::content::items::Item;
use crate::world::stored::is_default;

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
    #[serde(default, skip_serializing_if = "is_default")]
    lamp: Option<Item>,
    /// The one that was put on last is first.
    #[serde(default, skip_serializing_if = "is_default")]
    charms: [Option<Item>; 2],
}

impl Inventory {
    pub fn weapon(&self) -> Option<Item> {
        self.weapon
    }

    /// The weapon, the armour, the lamp and the charms.
    pub fn equipped(&self) -> impl Iterator<Item = Item> + use<> {
        [self.weapon, self.armour, self.lamp, self.charms[0], self.charms[1]].into_iter().flatten()
    }

    /// The same, bar the weapon.
    pub fn worn(&self) -> impl Iterator<Item = Item> + use<> {
        self.equipped().skip(self.weapon.is_some().into())
    }

    /// What is equipped, each with its bundle.
    pub fn gear(&self) -> impl Iterator<Item = (Item, Bundle)> {
        self.equipped().map(|gear| (gear, self.bundle(gear)))
    }

    pub fn is_equipped(&self, item: Item) -> bool {
        self.equipped().any(|gear| gear == item)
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
            && self.equipped().all(|gear| self.bundles.contains_key(&gear))
    }

    pub fn room_for(&self, item: Item, content: &Content) -> u32 {
        if self.lacks_slot_for(item, content) {
            return 0;
        }
        limit(item, content).saturating_sub(self.bundle(item).count)
    }

    pub fn lacks_slot_for(&self, item: Item, content: &Content) -> bool {
        let needs_slot = |item: Item| {
            let row = &content.items[item];
            !row.wins && !row.money && !row.is_spent_when_taken()
        };
        content.hero.slots.is_some_and(|slots| {
            let used = || self.bundles.keys().filter(|&&it| needs_slot(it)).count();
            !self.bundles.contains_key(&item) && needs_slot(item) && used() >= slots.0 as usize
        })
    }

    pub fn money(&self, content: &Content) -> u32 {
        self.bundles().filter(|&(it, _)| content.items[it].money).map(|(_, it)| it.count).sum()
    }

    pub fn pay(&mut self, price: u32, content: &Content) {
        for _ in 0..price {
            let coin = self.bundles.keys().copied().find(|&it| content.items[it].money);
            coin.into_iter().for_each(|coin| self.remove_one(coin));
        }
    }

    /// Whether that gear could be equipped with nothing taken off.
    pub fn has_place_for(&self, item: Item, content: &Content) -> bool {
        let row = &content.items[item];
        row.is_gear()
            && match row.slot {
                _ if self.is_equipped(item) => false,
                Some(Slot::Charm) => self.charms.contains(&None),
                Some(_) => self.lamp.is_none(),
                None if row.usage == Usage::Wield => self.weapon.is_none(),
                None => self.armour.is_none(),
            }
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
        let slots = [&mut self.weapon, &mut self.armour, &mut self.lamp].into_iter();
        slots.chain(&mut self.charms).for_each(|slot| _ = slot.take_if(|gear| *gear == item));
        self.bundles.remove(&item).unwrap_or_default()
    }

    pub fn remove_one(&mut self, item: Item) {
        match self.bundles.get_mut(&item) {
            Some(bundle) if bundle.count > 1 => bundle.count -= 1,
            _ => drop(self.remove_all(item)),
        }
    }

    pub fn equip(&mut self, item: Item, content: &Content) {
        let row = &content.items[item];
        match row.slot {
            _ if self.bundle(item).count == 0 || self.is_equipped(item) => {}
            Some(Slot::Charm) => self.charms = [Some(item), self.charms[0].or(self.charms[1])],
            Some(_) => self.lamp = Some(item),
            None if row.usage == Usage::Wield => self.weapon = Some(item),
            None => self.armour = Some(item),
        }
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
