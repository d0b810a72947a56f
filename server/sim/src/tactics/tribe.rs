//! How each ordinary monster fights a hero that it sees.

use deepwarren_protocol::{Event, HazardKind, Pos, flight};

use super::{Foe, Turn};
use crate::body::Who;
use crate::monster::Mind;
use crate::rules::numbers::on_floor;
use crate::species::Species;
use crate::stats::percent_of;

/// The percent of its attack with which an archer stabs.
const STAB_PERCENT: i32 = 50;

impl Turn<'_, '_> {
    /// Strikes harder for each other of the tribe that is at the same hero. A hallway answers it.
    pub(super) fn mob(&mut self, foe: Foe) {
        let floor = &*self.scene.floor;
        let around = foe.pos.neighbours().into_iter().filter_map(|pos| floor.monster_at(pos));
        let helps = |&other: &usize| {
            let fellow = &floor.monsters[other];
            other != self.index && fellow.species.is_tribe() && !fellow.is_unaware()
        };
        self.melee(foe, 100 + around.filter(helps).count() as i32 * self.tactics.pack_bonus);
    }

    pub(super) fn archer(&mut self, foe: Foe) {
        if self.back_off(foe) {
            return;
        }
        let is_clear = |pos: Pos| pos == foe.pos || self.scene.occupant(pos).is_none();
        if self.can_shoot(foe, self.tactics.arrow_range)
            && flight(self.pos(), foe.pos).all(is_clear)
        {
            self.loose("arrow", foe.pos);
            self.strike(Who::Hero(foe.index), 100);
        } else {
            self.melee(foe, STAB_PERCENT);
        }
    }

    /// Shields the fellow that is nearest the hero, and stays behind while it has any.
    pub(super) fn shaman(&mut self, foe: Foe) {
        let field = self.scene.field_from(self.pos());
        let mut fellows: Vec<_> = (self.scene.floor.living())
            .filter(|(_, it)| it.species.is_tribe() && it.species != Species::Shaman)
            .filter(|(_, it)| !it.is_unaware() && field.contains(it.pos()))
            .filter(|(_, it)| !self.scene.is_watched_by_others(it.pos()))
            .map(|(index, it)| (it.body.shield > 0, it.pos().distance_squared(foe.pos), index))
            .collect();
        fellows.sort();
        match fellows.first() {
            Some(&(false, _, index)) if self.me().rest == 0 => {
                let growth = on_floor(&self.scene.rules.tribe.health, self.scene.floor.depth);
                self.scene.floor.monsters[index].body.shield =
                    percent_of(self.tactics.shield, growth);
                self.scene.tell(Who::Monster(index), |actor| Event::Shielded { actor });
                self.me_mut().rest = self.tactics.shield_rest;
            }
            Some(_) if self.back_off(foe) || foe.steps > 1 => {}
            _ => self.melee(foe, 100),
        }
    }

    pub(super) fn scout(&mut self, foe: Foe) {
        if self.me().calls == 0 {
            self.flee(foe.pos, self.tactics.horn_delay);
        } else {
            self.melee(foe, 100);
        }
    }

    /// Runs for `rounds` more. A scout then blows its horn.
    pub(super) fn flee(&mut self, quarry: Pos, rounds: i32) {
        if rounds > 0 {
            self.run_from(quarry);
        }
        let has_horn = self.me().species == Species::Scout;
        let done = rounds <= i32::from(!has_horn);
        self.me_mut().mind = if done {
            Mind::Hunting { quarry }
        } else {
            Mind::Fleeing { quarry, rounds: rounds - 1 }
        };
        if done && has_horn {
            self.blow_horn(quarry);
        }
    }

    fn blow_horn(&mut self, quarry: Pos) {
        self.me_mut().calls += 1;
        if let Some(actor) = self.scene.id_if_seen(self.who()).or(self.me().id) {
            let group: Vec<_> =
                self.scene.group.iter().map(|it| self.scene.heroes[it].id).collect();
            self.scene.tell_each(|hero| group.contains(&hero.id).then_some(Event::Alarm { actor }));
        }
        self.scene.call_tribe(self.index, quarry, self.tactics.horn_earshot);
    }

    /// Marks the hero's cell and the two that flank it.
    pub(super) fn brute(&mut self, foe: Foe) {
        let here = self.pos();
        match here.dir_to(foe.pos).filter(|_| foe.steps == 1) {
            Some(dir) => {
                self.wind_up(HazardKind::Smash, [0, -1, 1].map(|by| here.step(dir.turned(by))))
            }
            None => drop(self.approach(foe.pos)),
        }
    }

    /// Marks a cross on a hero who is not in water, and keeps its distance until its next bomb.
    pub(super) fn bomber(&mut self, foe: Foe) {
        let dry = !self.scene.floor.tile(foe.pos).is_wet();
        let has_shot = dry && self.can_shoot(foe, self.tactics.bomb_range);
        if has_shot && self.me().rest == 0 {
            self.me_mut().rest = self.tactics.bomb_rest;
            self.wind_up(HazardKind::Bomb, [foe.pos].into_iter().chain(foe.pos.sides()));
        } else if !self.back_off(foe) && !has_shot {
            self.melee(foe, 100);
        }
    }

    /// Bites, slips away for a round, and comes again. It never leaves the water.
    pub(super) fn eel(&mut self, foe: Foe) {
        if foe.steps == 1 {
            self.strike(Who::Hero(foe.index), 100);
            self.me_mut().mind = Mind::Fleeing { quarry: foe.pos, rounds: 1 };
        } else if !self.suits(foe.pos) || !self.approach(foe.pos) {
            self.edge_towards(foe.pos);
        }
    }

    /// Whether a missile would get to a hero who is not at arm's length: rubble stops it.
    fn can_shoot(&self, foe: Foe, range: i32) -> bool {
        let covered = flight(self.pos(), foe.pos).any(|pos| self.scene.floor.tile(pos).is_cover());
        (2..=range).contains(&foe.steps) && !covered
    }

    pub(super) fn loose(&mut self, missile: &'static str, at: Pos) {
        let cells: Vec<_> = [self.pos()].into_iter().chain(flight(self.pos(), at)).collect();
        self.scene.tell_of_missile(missile, &cells);
    }
}
