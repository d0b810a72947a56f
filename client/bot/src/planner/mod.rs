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

use crate::situation::Situation;
use crate::walker::Walker;
use board::Board;
use memory::Memory;
pub(crate) use props::{PropUser, lend_a_hand};
use walks::Walks;

/// How long it works at a ploy that has wounded nobody.
const PLOY_ROUNDS: u32 = 16;

#[derive(Debug, Default)]
pub(crate) struct Planner {
    memory: Memory,
    /// The last round in which it hooded or opened its lamp.
    hooded_in: Option<u64>,
}

impl Planner {
    /// None if there is nobody to fight.
    pub fn fight(
        &mut self,
        now: &Situation,
        walker: &mut Walker,
        starts_fights: bool,
    ) -> Option<Action> {
        let foes = Some(self.memory.foes(now, starts_fights)).filter(|it| !it.is_empty());
        let Some(mut board) = foes.map(|it| Board::new(now, it)) else { return self.memory.rest() };
        let mut walks = Walks::new(now);
        board.foes.retain(|foe| walks.concerns(&board.heroes[0], foe));
        if board.foes.is_empty() {
            return self.memory.rest();
        }
        let is_patient = self.memory.stalled < PLOY_ROUNDS;
        let action = is_patient
            .then(|| props::ring_loose(now, &board, walker))
            .flatten()
            .unwrap_or_else(|| options::best(board, &mut walks, self.memory.stalled));
        self.memory.spend_round(now, &action);
        Some(action)
    }
}
