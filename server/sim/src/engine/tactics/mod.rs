//! A monster's turn. It knows its own floor, but of heroes only what it has seen or been told.
//!
//! Waking, searching, wandering and leaving fire are alike for all. How it fights is in its rules.

mod senses;
mod steps;

use deepwarren_protocol::Pos;

use super::scene::Scene;
use crate::content::mechanics::Trigger;
use crate::content::monsters::MonsterRow;
use crate::world::body::Who;
use crate::world::monster::{Mind, Monster};

/// One monster, while it acts.
pub(crate) struct Turn<'s, 'a> {
    scene: &'s mut Scene<'a>,
    index: usize,
    row: &'a MonsterRow,
}

/// A hero that a monster sees.
#[derive(Clone, Copy)]
pub(crate) struct Foe {
    index: usize,
    pub pos: Pos,
    steps: i32,
}

impl<'a> Scene<'a> {
    pub fn take_turn(&mut self, index: usize) {
        if self.floor.monsters[index].is_alive() {
            self.turn_of(index).take();
        }
    }

    pub fn turn_of(&mut self, index: usize) -> Turn<'_, 'a> {
        Turn { row: &self.content.monsters[self.floor.monsters[index].species], scene: self, index }
    }
}

impl Turn<'_, '_> {
    fn take(&mut self) {
        self.me_mut().body.cooldowns.pass_round();
        self.me_mut().heard = 0;
        if self.scene.has_trait(self.who(), |it| it.stunned) {
            return;
        }
        if let Some(windup) = self.me_mut().windup.take() {
            self.scene.land(self.index, &windup);
            if !self.scene.content.marks[windup.mark].free || !self.me().is_alive() {
                return;
            }
        }
        if std::mem::take(&mut self.me_mut().dazed) {
            return;
        }
        if self.me().mind == Mind::Asleep {
            return self.doze();
        }
        let foe = self.nearest_foe();
        if let Some(foe) = foe {
            self.scene.alert(self.index, foe.pos);
        }
        let is_afraid = self.scene.has_trait(self.who(), |it| it.afraid);
        if !self.escape_fire() {
            match (self.me().mind, foe) {
                (Mind::Hunting { quarry }, _) if is_afraid => self.run_from(quarry),
                (Mind::Fleeing { quarry, rounds }, _) => self.flee(quarry, rounds),
                (_, Some(foe)) => self.fight(foe),
                (Mind::Hunting { quarry }, None) => self.hunt(quarry),
                (_, None) if self.follow_lamplight() => {}
                (_, None) => self.wander(),
            }
        }
        // One that only now walks into sight stays unaware for a round, which allows an ambush.
        if let Some(foe) = self.nearest_foe().filter(|_| !self.me().is_unaware()) {
            self.scene.alert(self.index, foe.pos);
        }
    }

    /// The id of the rule that it would follow if nothing changed, and the hero that it would be after.
    pub fn intent(&mut self) -> Option<(&'static str, usize)> {
        let is_set = matches!(self.me().mind, Mind::Hunting { .. }) && self.me().windup.is_none();
        let is_idle =
            self.me().dazed || self.scene.has_trait(self.who(), |it| it.stunned || it.afraid);
        let foe = self.nearest_foe().filter(|_| is_set && !is_idle)?;
        let mut timers = self.me().body.cooldowns.clone();
        timers.pass_round();
        let mut rules = self.row.rules.on(Trigger::Turn).filter(|rule| timers.allow(rule));
        rules.find_map(|rule| {
            let foe = self.aim(rule, foe);
            let applies = self.scene.would_apply(rule, self.scene.cast(self.who(), foe.pos));
            applies.then_some((rule.id.0, foe.index))
        })
    }

    /// Follows its rules until one has taken the turn.
    fn fight(&mut self, foe: Foe) {
        for rule in self.row.rules.on(Trigger::Turn) {
            let ran = self.scene.run(rule, self.scene.cast(self.who(), self.aim(rule, foe).pos));
            if ran && !rule.free || !self.me().is_alive() {
                return;
            }
            if let Mind::Fleeing { quarry, rounds } = self.me().mind {
                return self.flee(quarry, rounds);
            }
        }
    }

    fn hunt(&mut self, quarry: Pos) {
        let cast = self.scene.cast(self.who(), quarry);
        if !self.scene.run_first(&self.row.rules, Trigger::Search, cast) && self.me().is_alive() {
            self.search(quarry);
        }
    }

    /// Runs for `rounds` more. A rule for when it has fled then takes a turn of its own.
    fn flee(&mut self, quarry: Pos, rounds: i32) {
        if rounds > 0 {
            self.run_from(quarry);
        }
        let has_finale = self.row.rules.has_any_on(Trigger::Fled);
        if rounds > i32::from(!has_finale) {
            self.me_mut().mind = Mind::Fleeing { quarry, rounds: rounds - 1 };
        } else {
            self.me_mut().mind = Mind::Hunting { quarry };
            self.scene.run_first(
                &self.row.rules,
                Trigger::Fled,
                self.scene.cast(self.who(), quarry),
            );
        }
    }

    fn me(&self) -> &Monster {
        &self.scene.floor.monsters[self.index]
    }

    fn me_mut(&mut self) -> &mut Monster {
        &mut self.scene.floor.monsters[self.index]
    }

    fn who(&self) -> Who {
        Who::Monster(self.index)
    }

    fn pos(&self) -> Pos {
        self.me().pos()
    }

    fn throw_dice(&mut self) -> impl rand::Rng + use<> {
        let seed = self.scene.seed;
        self.me_mut().body.dice.throw(seed)
    }
}
