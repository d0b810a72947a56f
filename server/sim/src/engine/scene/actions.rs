//! Carries out a hero's checked action.

use deepwarren_protocol::{Event, Pos};

use super::Scene;
use crate::content::items::Item;
use crate::content::mechanics::Trigger;
use crate::engine::check::Checked;
use crate::engine::rules::Cast;
use crate::terrain::tile::Tile;
use crate::world::body::Who;
use crate::world::floor::{Claim, Find};
use crate::world::inventory::Bundle;
use crate::world::stats::percent_of;

impl Scene<'_> {
    /// Descending is only begun here: the dungeon takes the hero to the floor below.
    pub fn perform(&mut self, index: usize, action: Checked) {
        let (who, hero) = (Who::Hero(index), &mut self.heroes[index]);
        match action {
            Checked::Wait => {}
            Checked::Step { to } => self.walk(index, to),
            Checked::Swap { ally, to } => {
                let from = hero.pos();
                if self.content.party.courtesy {
                    self.heroes[ally].post.get_or_insert(to);
                }
                self.walk(index, to);
                self.walk(ally, from);
            }
            Checked::Revive { ally } => self.revive(index, ally),
            Checked::Strike { monster } => self.attack(index, Who::Monster(monster)),
            Checked::Close { door } => self.set_tile(door, Tile::ClosedDoor),
            Checked::Descend => self.tell(who, |actor| Event::Descended { actor }),
            Checked::PickUp => self.gather(index, true),
            Checked::Drop(item) => self.drop_item(index, item),
            Checked::Equip(item) => self.equip(index, item),
            Checked::Use { item, at, on } => {
                let cast = Cast { gear: on, ..self.spend(index, item, at) };
                self.tell(who, |actor| Event::Used { actor, item: item.name().into() });
                self.run_first(&self.content.items[item].rules, Trigger::Use, cast);
            }
            Checked::Throw { item, at, .. } => self.throw(index, item, at),
            Checked::Give { item, ally } => self.give(index, item, ally),
            Checked::Draw => {
                hero.events.push(hero.cards.draw());
                hero.owed.sheet = true;
            }
            Checked::Place { stack } => {
                hero.events.push(hero.cards.place(stack, self.content));
                hero.owed.sheet = true;
            }
        }
    }

    pub fn walk(&mut self, hero: usize, to: Pos) {
        self.put(Who::Hero(hero), to);
        self.gather(hero, false);
    }

    /// Takes one of an item from a hero, to be used on a cell.
    fn spend(&mut self, index: usize, item: Item, at: Pos) -> Cast {
        let power = self.heroes[index].power(item, self.content);
        self.heroes[index].inventory_mut().remove_one(item);
        Cast { power, ..self.cast(Who::Hero(index), at) }
    }

    /// Health is shared rather than made, or falling and rising would be a way to heal.
    fn revive(&mut self, reviver: usize, ally: usize) {
        let health = &mut self.heroes[reviver].body.health;
        let share =
            percent_of(health.now(), self.content.hero.revive_share).clamp(1, health.now() - 1);
        health.lose(share);
        self.heroes[ally].fall = None;
        self.heroes[ally].body.health.gain(share);
        // It could not choose an action for this round.
        self.heroes[ally].arriving = true;
        self.tell(Who::Hero(ally), |actor| Event::Revived { actor });
    }

    /// By the weapon's rule if one applies, and else with a plain blow.
    fn attack(&mut self, index: usize, monster: Who) {
        let (who, content) = (Who::Hero(index), self.content);
        let ruled = self.heroes[index].inventory.weapon().is_some_and(|weapon| {
            let power = self.heroes[index].power(weapon, content);
            let cast = Cast { power, ..self.cast(who, self.pos(monster)) };
            self.run_first(&content.items[weapon].rules, Trigger::Attack, cast)
        });
        if !ruled {
            self.strike(who, monster, |prowess| prowess, false);
        }
    }

    fn throw(&mut self, index: usize, item: Item, at: Pos) {
        let (hero, row) = (&self.heroes[index], &self.content.items[item]);
        let (id, cells) = (hero.id, self.floor.flight(hero.pos(), &hero.field, at));
        let cast = self.spend(index, item, cells[cells.len() - 1]);
        self.tell_of_missile(item.name(), &cells);
        self.run_first(&row.rules, Trigger::Use, cast);
        if row.lands {
            let rests = cells.iter().rfind(|&&pos| self.floor.tile(pos).is_walkable());
            let pos = *rests.expect("the thrower stands on the first cell");
            self.floor.leave(Find { pos, item, bundle: Bundle::of(1), claim: Claim::Left(id) });
        }
    }
}
