//! The effects by which a monster brings others, hides among them, or steals.

use deepwarren_protocol::{Event, Pos};
use rand::seq::IndexedRandom;

use super::{Cast, Cause};
use crate::content::limits;
use crate::content::mechanics::Wave;
use crate::engine::scene::Scene;
use crate::world::body::Who;
use crate::world::monster::{Mind, Monster};

/// How far from their caller spawned monsters appear.
const SPAWN_STEPS: i32 = 3;

impl Scene<'_> {
    pub(super) fn spawn(&mut self, Wave(kinds): &Wave, Cast { bearer, at, .. }: Cast) {
        let mut cells: Vec<_> = self.free_cells_near(self.pos(bearer), SPAWN_STEPS).collect();
        let room = limits::FLOOR_MONSTERS.saturating_sub(self.floor.monsters.len());
        // A double shares its maker's post, by which `shuffle` knows it from any other's.
        let post = match bearer {
            Who::Monster(index) => Some(self.floor.monsters[index].born_at),
            Who::Hero(_) => None,
        };
        for &species in kinds.iter().take(room) {
            let (floor, row) = (&mut *self.floor, &self.content.monsters[species]);
            // Doubles stand apart, so that one burst cannot test them all.
            let is_apart =
                |pos: Pos| pos.neighbours().iter().all(|&it| floor.monster_at(it).is_none());
            let suits = |&pos: &Pos| row.can_enter(floor.tile(pos));
            let apart =
                cells.iter().position(|it| row.guise.is_some() && suits(it) && is_apart(*it));
            let Some(nth) = apart.or_else(|| cells.iter().position(suits)) else {
                continue;
            };
            let born =
                Monster::new(species, cells.remove(nth), floor.depth, floor.rounds, self.content);
            // They earn nothing, or drawing a fight out would pay.
            let born = Monster {
                born_at: post.filter(|_| row.guise.is_some()).unwrap_or(born.born_at),
                mind: Mind::Hunting { quarry: at },
                experience: 0,
                is_personal: matches!(bearer, Who::Hero(_)),
                ..born
            };
            let index = floor.add_monster(born);
            self.relight();
            // A double is not announced: the event would name it by what it is not.
            if row.guise.is_none() {
                self.tell(Who::Monster(index), |actor| Event::Summoned { actor });
            }
        }
    }

    /// Nobody moves or is renumbered, so there is nothing by which to follow the real one.
    pub(super) fn shuffle(&mut self, index: usize) {
        self.floor.monsters[index].body.clear_passing();
        let mut dice = self.floor.monsters[index].body.dice.throw(self.seed);
        let real = self.floor.monsters[index].clone();
        let is_double = |it: &Monster| {
            let guise = self.content.monsters[it.species].guise.as_ref();
            guise.is_some_and(|guise| guise.of == real.species)
                && it.born_at == real.born_at
                && !self.is_watched_by_others(it.pos())
        };
        let doubles = self.floor.living().filter(|(_, it)| is_double(it)).map(|(nth, _)| nth);
        let all: Vec<_> = [index].into_iter().chain(doubles).collect();
        for &nth in &all {
            let double = &mut self.floor.monsters[nth];
            double.body.statuses.clone_from(&real.body.statuses);
            double.body.cooldowns.clone_from(&real.body.cooldowns);
            (double.body.health, double.prowess) = (real.body.health, real.prowess);
            double.companions = real.companions;
            (double.windup, double.facing) = (None, None);
        }
        let heir = *all.choose(&mut dice).expect("the real one is among them");
        if let Ok([was, is]) = self.floor.monsters.get_disjoint_mut([index, heir]) {
            std::mem::swap(&mut was.species, &mut is.species);
            std::mem::swap(&mut was.experience, &mut is.experience);
        }
        self.relight();
    }

    /// A thief has hands for one thing. Gear, money and the prize are safe from it.
    pub(super) fn steal(&mut self, thief: Who, pos: Pos, cause: Cause) {
        let (Who::Monster(index), Some(Who::Hero(hero))) = (thief, self.victim(pos, cause)) else {
            return;
        };
        let carried = self.heroes[hero].inventory.bundles().map(|(item, _)| item);
        let is_supply = |&item: &_| {
            let row = &self.content.items[item];
            !row.is_gear() && !row.money && !row.wins
        };
        let supplies: Vec<_> = carried.filter(is_supply).collect();
        let monster = &mut self.floor.monsters[index];
        let taken = supplies.choose(&mut monster.body.dice.throw(self.seed));
        let Some(&item) = taken.filter(|_| monster.booty.is_none()) else { return };
        monster.booty = Some((item, self.heroes[hero].id));
        self.heroes[hero].inventory_mut().remove_one(item);
        if let Some(actor) = self.id_if_seen(thief) {
            self.heroes[hero].events.push(Event::Stole { actor, item: item.name().into() });
        }
    }
}
