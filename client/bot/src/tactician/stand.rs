//! Choosing the ground: a hallway against a pack, and cover against arrows.

use deepwarren_sdk::protocol::{Action, Actor, Pos};

use super::odds::{has_shot, is_brawler};
use crate::situation::Situation;

/// How far it falls back. Those on foot cannot strike a hero who keeps walking, but archers can.
const HALLWAY_STEPS: usize = 7;
const COVER_STEPS: usize = 2;
/// An archer nearer than this is quicker to charge than to hide from.
const CHARGE_STEPS: i32 = 4;
/// How long it waits at its post for somebody to come.
const HOLD_ROUNDS: u32 = 6;
/// The rounds before it falls back again, so that it does not dither in a doorway.
const REST_ROUNDS: u64 = 10;

#[derive(Debug, Default)]
pub(super) struct Stand {
    /// The steps left to its post, the next one last.
    way: Vec<Pos>,
    patience: u32,
    rests_until: u64,
}

impl Stand {
    /// The next step to better ground, if there is any. Allies need room to fight, so a party stays.
    pub fn fall_back(&mut self, now: &Situation) -> Option<Action> {
        let is_free = self.patience == 0 && now.view.round >= self.rests_until;
        if is_free
            && !now.sees_ally()
            && let Some(way) = find_post(now)
        {
            (self.way, self.patience) = (way.into_iter().rev().collect(), HOLD_ROUNDS);
        }
        let next = self.way.pop()?;
        if now.here.steps_to(next) == 1 && now.is_refuge(next) {
            return Some(now.step_to(next));
        }
        self.give_up(now);
        None
    }

    /// Waits at its post, until nobody comes or arrows find it there.
    pub fn hold(&mut self, now: &Situation) -> Option<Action> {
        self.patience = self.patience.checked_sub(1)?;
        if self.patience == 0 || now.view.enemies().any(|enemy| has_shot(now, enemy, now.here)) {
            self.give_up(now);
            return None;
        }
        Some(Action::Wait)
    }

    fn give_up(&mut self, now: &Situation) {
        *self = Self { rests_until: now.view.round + REST_ROUNDS, ..Self::default() };
    }
}

fn find_post(now: &Situation) -> Option<Vec<Pos>> {
    let pack: Vec<_> = now.view.enemies().filter(|enemy| is_brawler(now, enemy)).collect();
    let is_covered = |pos| !now.view.enemies().any(|enemy| has_shot(now, enemy, pos));
    // A hallway leaves no room to step out of a smash.
    let smashes = |enemy: &&Actor| now.habits(enemy).marks();
    if pack.len() > 1 && !pack.iter().any(smashes) {
        return way_to(now, HALLWAY_STEPS, |pos| now.is_hallway(pos) && is_covered(pos));
    }
    let is_far =
        |enemy: &Actor| has_shot(now, enemy, now.here) && now.steps_to(enemy) >= CHARGE_STEPS;
    let hides = now.view.enemies().any(is_far) && !now.is_beside_enemy();
    hides.then(|| way_to(now, COVER_STEPS, is_covered)).flatten()
}

/// A way on which no enemy can strike or get ahead.
fn way_to(now: &Situation, max_steps: usize, is_post: impl Fn(Pos) -> bool) -> Option<Vec<Pos>> {
    let is_safe = |pos: Pos| {
        let lead = now.here.steps_to(pos);
        lead <= max_steps as i32
            && !now.is_harmful(pos)
            && now.view.enemies().all(|enemy| enemy.pos().steps_to(pos) > lead)
    };
    let path = now.map.path(now.here, is_post, |pos| is_safe(pos).then_some(0))?;
    (path.steps().len() <= max_steps).then(|| path.steps().to_vec())
}
