//! Carries out a hero's checked deed.

use deepwarren_protocol::{Event, Pos, Rect, flight};

use super::Scene;
use crate::body::{Flame, Who};
use crate::check::Deed;
use crate::floor::{Claim, Find};
use crate::item::Item;
use crate::pack::Bundle;
use crate::stats::percent_of;
use crate::tile::Tile;

impl Scene<'_> {
    /// Descending is only begun here: the dungeon takes the hero to the floor below.
    pub fn perform(&mut self, index: usize, deed: Deed) {
        let (who, hero) = (Who::Hero(index), &mut self.heroes[index]);
        match deed {
            Deed::Wait => {}
            Deed::Step { to } => self.walk(index, to),
            Deed::Swap { ally, to } => {
                let from = hero.pos();
                self.walk(index, to);
                self.walk(ally, from);
            }
            Deed::Revive { ally } => self.revive(index, ally),
            Deed::Strike { monster } => self.swing(index, monster),
            Deed::Close { door } => self.set_tile(door, Tile::ClosedDoor),
            Deed::Descend => self.tell(who, |actor| Event::Descended { actor }),
            Deed::PickUp => self.gather(index, true),
            Deed::Drop(item) => self.drop_item(index, item),
            Deed::Equip(item) => self.equip(index, item),
            Deed::Drink => {
                hero.body.burning = None;
                self.consume(index, Item::HealingDraught);
                self.heal(index, self.rules.items.draught_healing);
            }
            Deed::Blink { to } => {
                self.consume(index, Item::BlinkScroll);
                self.walk(index, to);
            }
            Deed::Enchant(gear) => {
                hero.pack_mut().enchant(gear);
                self.consume(index, Item::EnchantScroll);
            }
            Deed::Throw { item, at, .. } => self.throw(index, item, at),
            Deed::Draw => {
                hero.events.push(hero.cards.draw());
                hero.owed.sheet = true;
            }
            Deed::Place { stack } => {
                hero.events.push(hero.cards.place(stack, &self.rules.growth));
                hero.owed.sheet = true;
            }
        }
    }

    fn walk(&mut self, hero: usize, to: Pos) {
        self.put(Who::Hero(hero), to);
        self.gather(hero, false);
    }

    fn consume(&mut self, hero: usize, item: Item) {
        self.heroes[hero].pack_mut().remove_one(item);
        self.tell(Who::Hero(hero), |actor| Event::Used { actor, item: item.name().into() });
    }

    /// Health is shared rather than made, or falling and rising would be a way to heal.
    fn revive(&mut self, reviver: usize, ally: usize) {
        let health = &mut self.heroes[reviver].body.health;
        let share =
            percent_of(health.now(), self.rules.hero.revive_share).clamp(1, health.now() - 1);
        health.lose(share);
        self.heroes[ally].fall = None;
        self.heroes[ally].body.health.gain(share);
        // It could not choose an action for this round.
        self.heroes[ally].arriving = true;
        self.tell(Who::Hero(ally), |actor| Event::Revived { actor });
    }

    fn swing(&mut self, index: usize, monster: usize) {
        let (who, hero) = (Who::Hero(index), &self.heroes[index]);
        match hero.pack.weapon() {
            Some(Item::Dagger) if self.floor.monsters[monster].is_unaware() => {
                self.ambush(who, Who::Monster(monster));
            }
            Some(Item::Axe) => {
                let around = hero.pos().neighbours().into_iter();
                let others = around.filter(|&pos| hero.field.contains(pos));
                let others = others.filter_map(|pos| self.floor.monster_at(pos));
                let mut targets = vec![monster];
                targets.extend(others.filter(|&other| other != monster));
                for target in targets {
                    self.strike(who, Who::Monster(target), |prowess| prowess);
                }
            }
            _ => self.strike(who, Who::Monster(monster), |prowess| prowess),
        }
    }

    /// Only the cells that the thrower sees count, so a throw can be foretold and reveals nothing.
    /// It flies over allies.
    fn throw(&mut self, index: usize, item: Item, at: Pos) {
        let hero = &mut self.heroes[index];
        let (id, power) = (hero.id, hero.power(item, self.rules));
        hero.pack_mut().remove_one(item);
        let mut cells = vec![hero.pos()];
        for pos in flight(hero.pos(), at).filter(|&pos| hero.field.contains(pos)) {
            cells.push(pos);
            if self.floor.tile(pos).is_cover() || self.floor.monster_at(pos).is_some() {
                break;
            }
        }
        let stop = cells[cells.len() - 1];
        let burst = Rect::around(stop, item.burst()).cells();
        let burst: Vec<_> = burst.filter(|&pos| hero.field.contains(pos)).collect();
        self.tell_of_missile(item.name(), &cells);

        if item == Item::Firebomb {
            let flame = Flame { rounds: self.rules.fire.rounds, damage: power, lit_by: Some(id) };
            return self.kindle(&burst, flame);
        }
        let exposed = self.floor.monster_at(stop).filter(|_| !self.floor.tile(stop).is_cover());
        if let Some(monster) = exposed {
            self.strike(Who::Hero(index), Who::Monster(monster), |arm| arm.with_attack(power));
        }
        let rests = cells.iter().rfind(|&&pos| self.floor.tile(pos).is_walkable());
        let pos = *rests.expect("the thrower stands on the first cell");
        self.floor.leave(Find { pos, item, bundle: Bundle::of(1), claim: Claim::Left(id) });
    }
}
