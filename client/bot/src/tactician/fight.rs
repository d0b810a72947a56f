//! One round of a fight: whom to strike, and whether to close in or let them come.

use deepwarren_sdk::protocol::{Action, Actor, MonsterState};

use super::odds::{has_shot, is_brawler, urgency};
use super::{Tactician, gear, missiles, survival};
use crate::situation::{Situation, is_unaware};

/// How long it waits for a brawler that should be coming.
const LURE_ROUNDS: u32 = 8;
/// With every enemy this far off, there is time to change gear.
const ARMING_STEPS: i32 = 4;
/// It takes the place of an ally at the front who has this much less health.
const RELIEF_HEALTH: i32 = 25;

impl Tactician {
    pub(super) fn fight(&mut self, now: &Situation, starts_fights: bool) -> Option<Action> {
        let enemies: Vec<_> =
            now.view.enemies().filter(|enemy| starts_fights || !is_unaware(enemy)).collect();
        let is_distant = |enemy: &&Actor| now.steps_to(enemy) >= ARMING_STEPS;
        let has_time = !enemies.is_empty() && enemies.iter().all(is_distant);
        (has_time.then(|| gear::improve(now)).flatten())
            .or_else(|| missiles::bomb(now, &enemies).filter(|_| !now.is_beside_enemy()))
            .or_else(|| self.stand.fall_back(now))
            .or_else(|| strike(now, &enemies))
            .or_else(|| enemies.first().and_then(|_| survival::recover(now)))
            .or_else(|| {
                let sneaks = |enemy: &Actor| {
                    enemy.state == Some(MonsterState::Asleep) && gear::can_ambush(now)
                };
                let marks: Vec<_> = enemies.iter().copied().filter(|it| !sneaks(it)).collect();
                let is_astir = enemies.iter().any(|enemy| !sneaks(enemy));
                is_astir.then(|| missiles::dart(now, &marks)).flatten()
            })
            .or_else(|| self.stand.hold(now))
            .or_else(|| relieve(now))
            .or_else(|| self.engage(now, &enemies))
    }

    fn engage(&mut self, now: &Situation, enemies: &[&Actor]) -> Option<Action> {
        let quarries = enemies.iter().filter(|enemy| self.chase.is_worthwhile(now, enemy));
        let quarry = quarries.min_by_key(|enemy| (is_unaware(enemy), now.steps_to(enemy)))?;
        // Whoever steps into reach is struck first, and walking up would wake the rest of its room.
        let comes = is_brawler(now, quarry)
            && !now
                .view
                .allies()
                .any(|ally| ally.pos().steps_to(quarry.pos()) < now.steps_to(quarry))
            && self.chase.rounds_spent_on(quarry) < LURE_ROUNDS;
        let is_shot_at = enemies.iter().any(|enemy| has_shot(now, enemy, now.here));
        if comes && (!is_shot_at || now.steps_to(quarry) == 2) {
            self.chase.spend_round_on(quarry);
            return Some(Action::Wait);
        }
        self.chase.pursue(now, &mut self.walker, quarry)
    }
}

fn strike(now: &Situation, enemies: &[&Actor]) -> Option<Action> {
    let in_reach = enemies.iter().filter(|enemy| now.steps_to(enemy) <= now.hero.reach);
    let target = in_reach.max_by_key(|enemy| urgency(now, enemy))?;
    Some(Action::Attack { target: target.id })
}

/// Swaps with a hurt ally who holds the front.
fn relieve(now: &Situation) -> Option<Action> {
    let is_hard_pressed = |ally: &&Actor| {
        (1..=now.view.you.health - RELIEF_HEALTH).contains(&ally.health)
            && now.enemies_beside(ally.pos()).next().is_some()
    };
    let beside = now.view.allies().filter(|ally| now.steps_to(ally) == 1);
    let ally = beside.filter(|ally| !now.is_harmful(ally.pos())).find(is_hard_pressed)?;
    (!now.is_beside_enemy()).then(|| now.step_to(ally.pos()))
}
