//! Which item each belt key uses. In a pack with no abilities it depends on the pack alone, so a
//! key keeps its item when another runs out.

use deepwarren_sdk::protocol::{Catalog, Entry, HeroSheet, Usage};

use super::wares;
use crate::input::BELT_KEYS;

/// The first slots go to the first items with these usages, so that a key does the same sort of
/// thing in every pack.
const RESERVED: [Usage; 5] = [Usage::Throw, Usage::Use, Usage::Throw, Usage::UseAt, Usage::UseOn];

pub struct Slot<'a> {
    pub kind: &'a str,
    pub entry: &'a Entry,
    is_reserved: bool,
}

/// Whether the belt holds only what is carried, since abilities share its room in the panel.
pub fn follows_hero(catalog: &Catalog) -> bool {
    !catalog.abilities.is_empty()
}

/// In such a pack the first throw and the first remedy keep their keys, and the rest close up.
pub fn of_hero<'a>(catalog: &'a Catalog, hero: Option<&HeroSheet>) -> Vec<Option<Slot<'a>>> {
    let is_carried = |slot: &Slot| hero.is_some_and(|hero| hero.item(slot.kind).is_some());
    let all = slots(catalog).into_iter().enumerate();
    let kept = all.filter(|(index, slot)| {
        !follows_hero(catalog) || *index < 2 || slot.as_ref().is_some_and(is_carried)
    });
    kept.map(|(_, slot)| slot).collect()
}

/// Every item that is thrown or used. Only the first [`BELT_KEYS`] slots have keys.
pub fn slots(catalog: &Catalog) -> Vec<Option<Slot<'_>>> {
    let is_usable = |entry: &Entry| {
        entry.usage.is_some_and(|usage| RESERVED.contains(&usage))
            && !entry.money
            && !wares::is_spent_when_taken(entry)
    };
    let mut items: Vec<_> = catalog.items.iter().filter(|(_, entry)| is_usable(entry)).collect();
    items.sort_by_key(|(_, entry)| entry.index);
    let mut slots = Vec::from(RESERVED.map(|usage| {
        let index = items.iter().position(|(_, entry)| entry.usage == Some(usage))?;
        let (kind, entry) = items.remove(index);
        Some(Slot { kind, entry, is_reserved: true })
    }));
    let mut rest = items.into_iter().map(|(kind, entry)| Slot { kind, entry, is_reserved: false });
    slots.iter_mut().filter(|slot| slot.is_none()).for_each(|slot| *slot = rest.next());
    slots.extend(rest.map(Some));
    slots
}

/// What the belt key with that index uses.
pub fn on_key<'a>(
    catalog: &'a Catalog,
    hero: Option<&HeroSheet>,
    index: usize,
) -> Option<Slot<'a>> {
    of_hero(catalog, hero).into_iter().take(BELT_KEYS).nth(index).flatten()
}

impl Slot<'_> {
    /// `throw a knife`, to follow "to".
    pub fn action(&self) -> String {
        let verb = match self.entry.usage {
            Some(Usage::Throw) => "throw",
            _ if self.is_drink() => "drink",
            _ => "use",
        };
        format!("{verb} {}", self.entry.counted(1))
    }

    /// For a list of keys. In a reserved slot, an item's purpose is enough to tell it by.
    pub fn label(&self) -> String {
        let does = |effect| self.is_reserved && self.entry.does(effect);
        match self.entry.usage {
            Some(Usage::Use) if self.is_drink() && does("mend") => "drink to heal".to_owned(),
            Some(Usage::UseAt) if does("leap") => "blink away".to_owned(),
            Some(Usage::UseOn) if does("enchant") => "enchant gear".to_owned(),
            _ => self.action(),
        }
    }

    /// A catalog has no verbs. A rule's id hints at one, but a row that is `like` another inherits
    /// that, so it is believed only of the first of its usage.
    fn is_drink(&self) -> bool {
        self.is_reserved && self.entry.rules.iter().any(|rule| rule.id == "drink")
    }
}
