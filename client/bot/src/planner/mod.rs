//! Fights in a pack with classes. It plays each action out on a `Board`, by the catalog's rules, and
//! takes the one after which the rest of the fight looks cheapest.

mod board;
mod effects;
mod habits;
mod memory;
mod options;
mod outlook;
mod props;
mod signals;
mod walks;

use deepwarren_sdk::protocol::Action;

use crate::Skill;
use crate::situation::Situation;
use crate::walker::Walker;
use board::Board;
use memory::Memory;
pub(crate) use props::{PropUser, lend_a_hand, ring_loose};
use walks::Walks;

/// How long it works at a ploy that has wounded nobody.
const PLOY_ROUNDS: u32 = 16;

#[derive(Debug, Default)]
pub(crate) struct Planner {
    memory: Memory,
    /// The last round in which it hooded or opened its lamp.
    hooded_in: Option<u64>,
    /// The round from which it can single out a foe again.
    points_from: u64,
}

impl Planner {
    /// None if there is nobody to fight.
    pub fn fight(
        &mut self,
        now: &Situation,
        walker: &mut Walker,
        starts_fights: bool,
    ) -> Option<Action> {
        let foes = self.memory.foes(now, starts_fights);
        if foes.is_empty() {
            return self.memory.rest();
        }
        let (mut board, mut walks) = (Board::new(now, &foes), Walks::new(now));
        board.foes.retain(|foe| walks.concerns(&board.heroes[0], foe));
        if board.foes.is_empty() {
            return self.memory.rest();
        }
        let planned = options::best(board, &mut walks, self.memory.stalled);
        let is_beset = now.view.enemies().any(|it| now.steps_to(it) == 1 && !it.leader);
        let is_urgent = is_beset || matches!(planned, Action::Use { .. });
        let has_time = now.heeds(Skill::Noise) && !is_urgent && self.memory.stalled < PLOY_ROUNDS;
        let ploy =
            foes.iter().filter(|_| has_time).find_map(|it| ring_loose(now, &it.actor, walker));
        let action = ploy.unwrap_or(planned);
        self.memory.spend_round(now, &action);
        Some(action)
    }
}
