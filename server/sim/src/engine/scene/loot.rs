//! Picking up, equipping, dropping and giving.

use deepwarren_protocol::{ActorId, Event, Usage};

use super::Scene;
use crate::content::items::Item;
use crate::content::mechanics::Trigger;
use crate::world::body::Who;
use crate::world::find::{Claim, Find};
use crate::world::inventory::Bundle;

impl Scene<'_> {
    /// Takes what is underfoot and fits. What the hero dropped is taken only `on_purpose`.
    pub(super) fn gather(&mut self, index: usize, on_purpose: bool) {
        let (id, pos) = (self.heroes[index].id, self.heroes[index].pos());
        loop {
            let inventory = &self.heroes[index].inventory;
            let takeable = |find: &Find| {
                find.pos == pos
                    && find.is_for(&self.heroes[index], self.content)
                    && find.price.is_none_or(|it| on_purpose && it <= inventory.money(self.content))
                    && (on_purpose
                        || ![Claim::Dropped(id), Claim::Offered(id)].contains(&find.claim))
                    && inventory.room_for(find.item, self.content) > 0
            };
            let Some(slot) = self.floor.loot.iter().position(takeable) else { return };
            let Find { item, bundle, price, .. } = self.floor.loot[slot];
            self.forfeit_other_choices(id, slot);
            let claim = match self.floor.loot[slot].claim {
                Claim::Offered(giver) => Claim::Offered(giver),
                _ => Claim::Left(id),
            };
            match &mut self.floor.loot[slot].claim {
                Claim::Everyone { but } => but.push(id),
                _ => drop(self.floor.loot.remove(slot)),
            }
            let (inventory, row) = (self.heroes[index].inventory_mut(), &self.content.items[item]);
            inventory.pay(price.unwrap_or(0), self.content);
            let is_spent = row.is_spent_when_taken();
            let count =
                if is_spent { bundle.count } else { inventory.add(item, bundle, self.content) };
            if count < bundle.count {
                let bundle = Bundle { count: bundle.count - count, ..bundle };
                self.floor.leave(Find::new(pos, item, bundle, claim));
            }
            let name = item.name();
            self.tell(Who::Hero(index), |actor| Event::PickedUp {
                actor,
                item: name.into(),
                count,
            });
            self.ledger.won |= row.wins;
            if is_spent {
                self.run_first(&row.rules, Trigger::Take, self.item_cast(index, item, pos));
            }
            // Armour may weigh a hero down, so putting that on is its own choice.
            let has_place = self.heroes[index].inventory.has_place_for(item, self.content);
            if has_place && !row.fills(Usage::Wear) {
                self.equip(index, item);
            }
        }
    }

    /// Takes back what a hero has thrown, if it lies in sight and fits.
    pub(super) fn fetch_missiles(&mut self, index: usize) {
        let (hero, content) = (&mut self.heroes[index], self.content);
        self.floor.loot.retain(|find| {
            let fetches = find.claim == Claim::Left(hero.id)
                && content.items[find.item].lands
                && hero.field.contains(find.pos)
                && hero.inventory.room_for(find.item, content) >= find.bundle.count;
            if fetches {
                let count = hero.inventory_mut().add(find.item, find.bundle, content);
                hero.events.push(Event::PickedUp {
                    actor: hero.id,
                    item: find.item.name().into(),
                    count,
                });
            }
            !fetches
        });
    }

    /// A hero that takes one of a choice loses the others.
    fn forfeit_other_choices(&mut self, hero: ActorId, taken: usize) {
        let Some(choice) = self.floor.loot[taken].choice else { return };
        let finds = self.floor.loot.iter_mut().enumerate();
        for (_, find) in finds.filter(|(nth, it)| it.choice == Some(choice) && *nth != taken) {
            if let Claim::Everyone { but } = &mut find.claim {
                but.push(hero);
            }
        }
    }

    pub(super) fn equip(&mut self, index: usize, item: Item) {
        self.heroes[index].inventory_mut().equip(item, self.content);
        self.tell(Who::Hero(index), |actor| Event::Equipped { actor, item: item.name().into() });
    }

    /// Allies see it fall only if they can take it.
    pub(super) fn drop_item(&mut self, index: usize, item: Item) {
        let (hero, legacy) = (&mut self.heroes[index], self.ledger.legacy);
        let is_offered = !legacy && hero.can_pass_on(item, self.content);
        let claim = if is_offered { Claim::Offered(hero.id) } else { Claim::Dropped(hero.id) };
        let bundle = hero.inventory_mut().remove_all(item);
        self.floor.leave(Find::new(hero.pos(), item, bundle, claim));
        let dropped = |actor| Event::Dropped { actor, item: item.name().into() };
        if is_offered || legacy {
            self.tell(Who::Hero(index), dropped);
        } else {
            hero.events.push(dropped(hero.id));
        }
    }

    pub(super) fn give(&mut self, index: usize, item: Item, ally: usize) {
        self.heroes[index].inventory_mut().remove_one(item);
        self.heroes[ally].inventory_mut().add(item, Bundle::of(1), self.content);
        let [(actor, from), (to, at)] =
            [index, ally].map(|it| (self.heroes[it].id, self.heroes[it].pos()));
        self.tell_each(|hero| {
            let sees_both = hero.field.contains(from) && hero.field.contains(at);
            sees_both.then(|| Event::Gave { actor, to, item: item.name().into() })
        });
    }
}
