//! Finding traps, and setting them off.

use deepwarren_protocol::{Event, Pos};

use super::Scene;
use crate::world::body::Who;
use crate::world::coats::Coat;
use crate::world::floor::LaidTrap;

/// How near a hero must be to find a trap that is lit.
const SPOTTING_STEPS: i32 = 2;

impl Scene<'_> {
    pub fn spot_traps(&mut self, index: usize) {
        let hero = &self.heroes[index];
        let shows = |&pos: &Pos| {
            pos.steps_to(hero.pos()) <= SPOTTING_STEPS
                && hero.field.contains(pos)
                && self.floor.is_lit(pos)
        };
        let spotted: Vec<_> = self.floor.traps.keys().copied().filter(shows).collect();
        spotted.into_iter().for_each(|pos| self.expose_trap(pos));
    }

    pub(super) fn expose_trap(&mut self, pos: Pos) {
        self.floor.traps.entry(pos).and_modify(|laid| laid.found = true);
    }

    /// For an actor that has just come onto a cell. A monster that is not hunting minds its step.
    pub(super) fn spring_trap(&mut self, who: Who, pos: Pos) {
        let Some(&LaidTrap { trap, .. }) = self.floor.traps.get(&pos) else { return };
        if self.is_unaware(who) || self.is_watched_by_others(pos) {
            return;
        }
        self.floor.traps.remove(&pos);
        self.tell(who, |actor| Event::Sprung { actor, trap: trap.name().into() });
        let row = &self.content.traps[trap];
        let coat = Coat::new(row.lays, row.power.on(self.floor.depth, 0), None, self.content);
        for cell in row.area.around(pos) {
            // Ground that takes the place of other ground ages in this same round.
            let replaces =
                self.floor.layer(self.content.grounds[row.lays].layer).get(cell).is_some();
            self.lay(cell, Coat { rounds: coat.rounds + i32::from(replaces), ..coat });
        }
        if let (Who::Monster(_), Some(status)) = (who, row.snags) {
            self.afflict(who, status, 0, None);
        }
    }
}
