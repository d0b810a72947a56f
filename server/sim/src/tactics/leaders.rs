//! How the champion and the Goblin King fight. A chief fights as its goblins do.

use std::collections::BTreeSet;

use deepwarren_protocol::{Event, HazardKind, Rect, flight};
use rand::RngExt;

use super::{Foe, Turn};
use crate::body::Who;
use crate::monster::{Mind, Monster};
use crate::species::Species;

/// How far a charge carries on past the hero.
const OVERRUN_STEPS: i32 = 2;
/// Who comes at each of the king's calls, in turn.
const GUARDS: [[Species; 2]; 3] = [
    [Species::Goblin, Species::Goblin],
    [Species::Goblin, Species::Archer],
    [Species::Brute, Species::Shaman],
];
/// How far from the king his guards appear.
const CALL_STEPS: i32 = 3;
/// How far around each hero the roof may fall.
const CAVE_IN_STEPS: i32 = 2;

impl Turn<'_, '_> {
    /// Between ordinary blows, it whirls at a hero beside it and charges at one farther off.
    pub(super) fn champion(&mut self, foe: Foe) {
        let here = self.pos();
        let beyond = foe.pos.offset(2 * (foe.pos.x - here.x), 2 * (foe.pos.y - here.y));
        let lane = flight(here, beyond).take((foe.steps + OVERRUN_STEPS) as usize);
        let lane: Vec<_> = lane.take_while(|&pos| self.suits(pos)).collect();
        let can_charge = foe.steps <= self.tactics.charge_range && lane.contains(&foe.pos);
        if self.me().rest > 0 || !can_charge {
            return self.melee(foe, 100);
        }
        self.me_mut().rest = self.tactics.champion_rest;
        if foe.steps == 1 {
            self.wind_up(HazardKind::Smash, here.neighbours());
        } else {
            self.wind_up(HazardKind::Charge, lane);
        }
    }

    pub(super) fn king(&mut self, foe: Foe) {
        let health = self.me().body.health;
        let beaten = i64::from(health.now()) * 100
            <= i64::from(health.max()) * i64::from(self.tactics.king_rage);
        if beaten && !self.me().enraged {
            (self.me_mut().enraged, self.me_mut().rest) = (true, 0);
            self.scene.tell(self.who(), |actor| Event::Enraged { actor });
        }
        match self.me() {
            Monster { rest: 0, enraged: true, .. } => self.shake_the_roof(),
            &Monster { rest: 0, calls, .. } if calls < self.tactics.king_calls => {
                self.call_guards(foe)
            }
            _ => self.melee(foe, 100),
        }
    }

    fn call_guards(&mut self, foe: Foe) {
        let guards = GUARDS[self.me().calls as usize % GUARDS.len()];
        self.me_mut().calls += 1;
        self.me_mut().rest = self.tactics.king_call_rest;
        let cells: Vec<_> = self.scene.free_cells_near(self.pos(), CALL_STEPS).take(2).collect();
        for (species, pos) in guards.into_iter().zip(cells) {
            let floor = &mut *self.scene.floor;
            let born = Monster::new(species, pos, floor.depth, floor.rounds, self.scene.rules);
            // They earn nothing, or drawing the fight out would pay.
            let guard = Monster { mind: Mind::Hunting { quarry: foe.pos }, experience: 0, ..born };
            let index = floor.add_monster(guard);
            self.scene.tell(Who::Monster(index), |actor| Event::Summoned { actor });
        }
    }

    /// Marks each hero's cell and a scatter around it.
    fn shake_the_roof(&mut self) {
        self.me_mut().rest = self.tactics.cave_in_rest;
        let mut dice = self.throw_dice();
        let mut cells = BTreeSet::new();
        for foe in self.foes() {
            let around = Rect::around(foe.pos, CAVE_IN_STEPS).cells();
            cells.extend(around.filter(|&pos| pos == foe.pos || dice.random_ratio(1, 2)));
        }
        cells.remove(&self.pos());
        self.wind_up(HazardKind::CaveIn, cells);
    }
}
