//! Picking up, equipping and dropping.

use deepwarren_protocol::{Event, Usage};

use super::Scene;
use crate::content::items::Item;
use crate::world::body::Who;
use crate::world::floor::{Claim, Find};
use crate::world::inventory::Bundle;

impl Scene<'_> {
    /// Takes what is underfoot and fits. What the hero dropped is taken only `on_purpose`.
    pub(super) fn gather(&mut self, index: usize, on_purpose: bool) {
        let (id, pos) = (self.heroes[index].id, self.heroes[index].pos());
        loop {
            let inventory = &self.heroes[index].inventory;
            let takeable = |find: &Find| {
                find.pos == pos
                    && find.is_for(id)
                    && (on_purpose || find.claim != Claim::Dropped(id))
                    && inventory.room_for(find.item, self.content) > 0
            };
            let Some(slot) = self.floor.loot.iter().position(takeable) else { return };
            let Find { item, bundle, .. } = self.floor.loot[slot];
            match &mut self.floor.loot[slot].claim {
                Claim::Everyone { but } => but.push(id),
                _ => drop(self.floor.loot.remove(slot)),
            }
            let count = self.heroes[index].inventory_mut().add(item, bundle, self.content);
            if count < bundle.count {
                let bundle = Bundle { count: bundle.count - count, ..bundle };
                self.floor.leave(Find { pos, item, bundle, claim: Claim::Left(id) });
            }
            let name = item.name();
            self.tell(Who::Hero(index), |actor| Event::PickedUp {
                actor,
                item: name.into(),
                count,
            });
            let row = &self.content.items[item];
            self.ledger.won |= row.wins;
            if row.fills(Usage::Wield) && self.heroes[index].inventory.weapon().is_none() {
                self.equip(index, item);
            }
        }
    }

    pub(super) fn equip(&mut self, index: usize, item: Item) {
        self.heroes[index].inventory_mut().equip(item, self.content);
        self.tell(Who::Hero(index), |actor| Event::Equipped { actor, item: item.name().into() });
    }

    pub(super) fn drop_item(&mut self, index: usize, item: Item) {
        let hero = &mut self.heroes[index];
        let bundle = hero.inventory_mut().remove_all(item);
        self.floor.leave(Find { pos: hero.pos(), item, bundle, claim: Claim::Dropped(hero.id) });
        self.tell(Who::Hero(index), |actor| Event::Dropped { actor, item: item.name().into() });
    }
}
