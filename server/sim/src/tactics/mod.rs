//! A monster's turn. It knows its own floor, but of heroes only what it has seen or been told.

mod leaders;
mod marks;
mod senses;
mod steps;
mod tribe;

use deepwarren_protocol::{HazardKind, Pos};

use crate::body::Who;
use crate::monster::{Mind, Monster};
use crate::rules::TacticRules;
use crate::scene::Scene;
use crate::species::Species;

/// One monster, while it acts.
struct Turn<'s, 'a> {
    scene: &'s mut Scene<'a>,
    index: usize,
    tactics: &'a TacticRules,
}

/// A hero that the monster sees.
#[derive(Clone, Copy)]
struct Foe {
    index: usize,
    pos: Pos,
    steps: i32,
}

impl Scene<'_> {
    pub fn take_turn(&mut self, index: usize) {
        if self.floor.monsters[index].is_alive() {
            Turn { tactics: &self.rules.tactics, scene: self, index }.take();
        }
    }
}

impl Turn<'_, '_> {
    fn take(&mut self) {
        let me = self.me_mut();
        (me.rest, me.winded) = ((me.rest - 1).max(0), (me.winded - 1).max(0));
        if let Some(windup) = me.windup.take() {
            self.land(&windup);
            // The roof falls by itself, and leaves the king his turn.
            if windup.hazard != HazardKind::CaveIn {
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
        if !self.escape_fire() {
            match (self.me().mind, foe) {
                (Mind::Fleeing { quarry, rounds }, _) => self.flee(quarry, rounds),
                (_, Some(foe)) => self.fight(foe),
                (Mind::Hunting { quarry }, None) => self.search(quarry),
                (_, None) => self.wander(),
            }
        }
        // One that only now walks into sight stays unaware for a round, which allows an ambush.
        if let Some(foe) = self.nearest_foe().filter(|_| !self.me().is_unaware()) {
            self.scene.alert(self.index, foe.pos);
        }
    }

    fn fight(&mut self, foe: Foe) {
        match self.me().species {
            Species::Goblin | Species::Chief => self.mob(foe),
            Species::Archer => self.archer(foe),
            Species::Shaman => self.shaman(foe),
            Species::Scout => self.scout(foe),
            Species::Brute => self.brute(foe),
            Species::Bomber => self.bomber(foe),
            Species::Eel => self.eel(foe),
            Species::Champion => self.champion(foe),
            Species::King => self.king(foe),
        }
    }

    /// Strikes with `percent` of its attack if it can, else comes closer.
    fn melee(&mut self, foe: Foe, percent: i32) {
        if foe.steps == 1 {
            self.strike(Who::Hero(foe.index), percent);
        } else {
            self.approach(foe.pos);
        }
    }

    fn strike(&mut self, target: Who, percent: i32) {
        self.scene.strike(self.who(), target, |prowess| prowess.scaled(percent));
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
