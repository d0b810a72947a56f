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

use deepwarren_sdk::protocol::{Action, Pos};

use crate::situation::Situation;
use crate::walker::Walker;
use board::Board;
use memory::Memory;
use walks::Walks;

#[derive(Debug, Default)]
pub(crate) struct Planner {
    memory: Memory,
    /// The last rounds in which it hooded or opened its lamp, and called out.
    hooded_in: Option<u64>,
    called_in: Option<u64>,
    /// The props that it has used, or stood by for a friend to come: once for each round.
    visited: Vec<Pos>,
}

impl Planner {
    /// None if there is nobody to fight.
    pub fn fight(
        &mut self,
        now: &Situation,
        walker: &mut Walker,
        starts_fights: bool,
    ) -> Option<Action> {
        let mut board = Board::new(now, self.memory.foes(now, starts_fights));
        let mut walks = Walks::new(now);
        board.foes.retain(|foe| walks.concerns(&board.heroes[0], foe));
        if board.foes.is_empty() {
            self.memory.stalled = 0;
            return None;
        }
        let action = props::ring_loose(now, &board, walker)
            .unwrap_or_else(|| options::best(board, &mut walks, self.memory.stalled));
        self.memory.spend_round(now, &action);
        Some(action)
    }
}
