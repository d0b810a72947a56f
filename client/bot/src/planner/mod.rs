//! Fights in a pack with classes. It plays each action out on a `Board`, by the catalog's rules, and
//! takes the one after which the rest of the fight looks cheapest.

mod board;
mod effects;
mod habits;
mod memory;
mod options;
mod outlook;
mod signals;
mod walks;

use deepwarren_sdk::protocol::Action;

use crate::Skill;
use crate::props::strip_armour;
use crate::situation::Situation;
use crate::walker::Walker;
use board::Board;
use memory::Memory;
use signals::Signals;
use walks::Walks;

/// How long it works at a ploy that has wounded nobody.
const PLOY_ROUNDS: u32 = 16;

#[derive(Debug, Default)]
pub(crate) struct Planner {
    memory: Memory,
    signals: Signals,
}

impl Planner {
    /// Takes in the view, and gives any free action that it calls for. It is to be asked first.
    pub fn signal(&mut self, now: &Situation) -> Option<Action> {
        self.memory.see(now);
        self.signals.choose(now, &self.memory)
    }

    /// None if there is nobody to fight.
    pub fn fight(
        &mut self,
        now: &Situation,
        walker: &mut Walker,
        starts_fights: bool,
    ) -> Option<Action> {
        let foes = self.memory.foes(now, starts_fights);
        if foes.is_empty() {
            self.memory.rest();
            return None;
        }
        let (mut board, mut walks) = (Board::new(now, &foes), Walks::new(now));
        board.foes.retain(|foe| walks.concerns(&board.heroes[0], foe));
        if board.foes.is_empty() {
            self.memory.rest();
            return None;
        }
        let planned = options::best(board, &mut walks, self.memory.stalled);
        let is_beset = now.enemies_beside(now.here).any(|it| !it.leader);
        let is_urgent = is_beset || matches!(planned, Action::Use { .. });
        let has_time = now.heeds(Skill::Noise) && !is_urgent && self.memory.stalled < PLOY_ROUNDS;
        let ploy =
            foes.iter().filter(|_| has_time).find_map(|it| strip_armour(now, &it.actor, walker));
        let action = ploy.unwrap_or(planned);
        self.memory.spend_round(now, &action);
        Some(action)
    }
}
