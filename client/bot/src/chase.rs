//! Goes after a monster, and gives up on one that cannot be caught.

use std::collections::BTreeMap;

use deepwarren_sdk::protocol::{Action, Actor, ActorId, Pos};

use crate::situation::Situation;
use crate::walker::{Purpose, Walker};

/// The rounds spent on one monster without wounding it, after which it is left alone.
const PATIENCE_ROUNDS: u32 = 20;

#[derive(Debug, Default)]
pub(crate) struct Chase {
    efforts: BTreeMap<ActorId, Effort>,
    /// Where the last quarry was. The way to it may lead out of its sight.
    trail: Option<Pos>,
}

#[derive(Debug)]
struct Effort {
    health: i32,
    rounds: u32,
}

impl Chase {
    /// A leader always is, since it bars the way down. A swimmer never is: it comes by itself or not
    /// at all.
    pub fn is_worthwhile(&self, now: &Situation, enemy: &Actor) -> bool {
        let given_up = self.rounds_spent_on(enemy) >= PATIENCE_ROUNDS;
        enemy.leader || !now.habits(enemy).keeps_to_water() && !given_up
    }

    /// Since it was last wounded.
    pub fn rounds_spent_on(&self, enemy: &Actor) -> u32 {
        let effort = self.efforts.get(&enemy.id).filter(|effort| effort.health == enemy.health);
        effort.map_or(0, |effort| effort.rounds)
    }

    pub fn spend_round_on(&mut self, enemy: &Actor) {
        let rounds = self.rounds_spent_on(enemy) + 1;
        self.efforts.insert(enemy.id, Effort { health: enemy.health, rounds });
    }

    pub fn pursue(
        &mut self,
        now: &Situation,
        walker: &mut Walker,
        enemy: &Actor,
    ) -> Option<Action> {
        self.spend_round_on(enemy);
        self.trail = Some(enemy.pos());
        close_in(now, walker, enemy.pos())
    }

    pub fn attack_nearest(&mut self, now: &Situation, walker: &mut Walker) -> Option<Action> {
        if let Some(enemy) = now.in_reach().min_by_key(|enemy| now.steps_to(enemy)) {
            return Some(Action::Attack { target: enemy.id });
        }
        let quarries = now.view.enemies().filter(|enemy| self.is_worthwhile(now, enemy));
        let nearest = quarries.min_by_key(|enemy| now.steps_to(enemy))?;
        self.pursue(now, walker, nearest)
    }

    /// Walks on to where the quarry was, until that place is in sight again.
    pub fn follow_trail(&mut self, now: &Situation, walker: &mut Walker) -> Option<Action> {
        let trail = self.trail.take().filter(|&pos| !now.map.is_visible(pos))?;
        let action = close_in(now, walker, trail)?;
        self.trail = Some(trail);
        Some(action)
    }
}

fn close_in(now: &Situation, walker: &mut Walker, quarry: Pos) -> Option<Action> {
    walker.walk(now, Purpose::Reach(quarry), |pos| pos.steps_to(quarry) == 1)
}
