//! Carries out a hero's checked action.

use deepwarren_protocol::{Event, Pos};

use super::Scene;
use crate::content::classes::AbilityRow;
use crate::content::ids::Id;
use crate::content::items::Item;
use crate::content::mechanics::{Effect, Trigger};
use crate::content::names::Name;
use crate::engine::check::Checked;
use crate::engine::rules::Cast;
use crate::terrain::tile::Tile;
use crate::world::body::Who;
use crate::world::find::{Claim, Find};
use crate::world::inventory::Bundle;
use crate::world::stats::percent_of;

impl Scene<'_> {
    /// Descending is only begun here: the dungeon takes the hero to the floor below.
    pub fn perform(&mut self, index: usize, action: Checked) {
        let (who, hero) = (Who::Hero(index), &mut self.heroes[index]);
        match action {
            Checked::Wait => self.react(who, Trigger::Wait, self.pos(who)),
            Checked::Step { to } => {
                let from = hero.pos();
                self.walk(index, to);
                self.tread(index);
                self.react(who, Trigger::Step, from);
                self.spot_traps(index);
            }
            Checked::Swap { ally, to } => {
                let from = hero.pos();
                if self.content.party.courtesy {
                    self.heroes[ally].post.get_or_insert(to);
                }
                self.swap(index, ally);
                self.tread(index);
                self.react(who, Trigger::Swap, from);
            }
            Checked::Revive { ally } => self.revive(index, ally),
            Checked::Strike { monster } => self.attack(index, Who::Monster(monster)),
            Checked::Close { door } => self.set_tile(door, Tile::ClosedDoor),
            Checked::Handle { prop, at } => {
                let rules = &self.content.grounds[prop].rules;
                self.run_first(rules, Trigger::Use, self.attack_cast(who, at));
            }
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
                hero.events.push(hero.cards.draw(self.content));
                hero.owed.sheet = true;
            }
            Checked::Place { stack } => {
                hero.events.extend(hero.cards.place(stack, self.content));
                hero.owed.sheet = true;
            }
            Checked::Choose { nth } => {
                hero.cards.choose(nth);
                hero.owed.sheet = true;
            }
            Checked::Ability { ability, at } => self.use_ability(index, ability, at),
            Checked::Hood => self.hood(index),
            Checked::CallOut { at } => self.call_out(index, at),
        }
        self.relight();
    }

    fn swap(&mut self, index: usize, ally: usize) {
        let [from, to] = [index, ally].map(|it| self.heroes[it].pos());
        // Moved first, so that what the one sets off on arriving finds one hero on the cell.
        self.heroes[ally].body.pos = from;
        self.walk(index, to);
        self.walk(ally, from);
    }

    fn use_ability(&mut self, index: usize, ability: Id<AbilityRow>, at: Pos) {
        let (who, row) = (Who::Hero(index), &self.content.abilities[ability]);
        // The round of its use counts too.
        let rest =
            self.fold_traits(who, row.rest, |rest, it| rest + it.rests).max(row.rest.min(1)) + 1;
        self.heroes[index].body.cooldowns.rests.insert(Name(ability.name()), rest as u32);
        self.tell(who, |actor| Event::Performed { actor, ability: ability.name().into() });
        self.run_first(&row.rules, Trigger::Use, self.attack_cast(who, at));
        self.react(who, Trigger::Perform, at);
    }

    fn hood(&mut self, index: usize) {
        let (who, signals) = (Who::Hero(index), &mut self.heroes[index].signals);
        (signals.hooded, signals.has_hooded) = (!signals.hooded, true);
        let trigger = if signals.hooded { Trigger::Hood } else { Trigger::Unhood };
        self.relight();
        self.react(who, trigger, self.pos(who));
    }

    pub fn walk(&mut self, hero: usize, to: Pos) {
        self.put(Who::Hero(hero), to);
        self.gather(hero, false);
    }

    /// Takes one of an item from a hero, to be used on a cell.
    fn spend(&mut self, index: usize, item: Item, at: Pos) -> Cast {
        let mut cast = self.item_cast(index, item, at);
        if self.content.items[item].effects().any(|it| matches!(it, Effect::Mend(_))) {
            cast.power = self.scaled_by_traits(Who::Hero(index), cast.power, |it| it.item_healing);
        }
        self.heroes[index].inventory_mut().remove_one(item);
        cast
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
            let cast = self.item_cast(index, weapon, self.pos(monster));
            self.run_first(&content.items[weapon].rules, Trigger::Attack, cast)
        });
        if !ruled {
            self.strike(who, monster, |prowess| prowess, false);
        }
    }

    fn throw(&mut self, index: usize, item: Item, at: Pos) {
        let (hero, row) = (&self.heroes[index], &self.content.items[item]);
        // What is thrown into the dark still meets whatever is there.
        let clear = self.field_of(Who::Hero(index));
        let (id, cells) = (hero.id, self.floor.flight(hero.pos(), &clear, at));
        let cast = self.spend(index, item, cells[cells.len() - 1]);
        self.tell_of_missile(item.name(), &cells);
        self.budget.note_cells(&cells[1..]);
        self.run_first(&row.rules, Trigger::Use, cast);
        if row.lands {
            let rests = cells.iter().rfind(|&&pos| self.floor.tile(pos).is_walkable());
            let pos = *rests.expect("the thrower stands on the first cell");
            self.floor.leave(Find::new(pos, item, Bundle::of(1), Claim::Left(id)));
        }
    }
}
