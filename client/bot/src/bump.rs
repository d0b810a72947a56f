//! The baseline strategy: no tactics and no items.

use deepwarren_sdk::protocol::{Action, CardTable};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::chase::Chase;
use crate::situation::Situation;
use crate::walker::Walker;

#[derive(Debug, Default)]
pub(crate) struct Bump {
    walker: Walker,
    chase: Chase,
}

impl Bump {
    pub fn choose(&mut self, now: &Situation) -> Action {
        play_any_card(&now.hero.cards, now.view.round)
            .or_else(|| self.walker.take_prize(now))
            .or_else(|| self.attack(now))
            .or_else(|| self.chase.follow_trail(now, &mut self.walker))
            .or_else(|| self.walker.descend(now))
            .or_else(|| self.walker.explore(now))
            .unwrap_or_else(|| self.walker.roam(now))
    }

    fn attack(&mut self, now: &Situation) -> Option<Action> {
        if let Some(enemy) = now.in_reach().min_by_key(|enemy| now.steps_to(enemy)) {
            return Some(Action::Attack { target: enemy.id });
        }
        let quarries = now.view.enemies().filter(|enemy| self.chase.is_worthwhile(now, enemy));
        let nearest = quarries.min_by_key(|enemy| now.steps_to(enemy))?;
        self.chase.pursue(now, &mut self.walker, nearest)
    }
}

fn play_any_card(cards: &CardTable, round: u64) -> Option<Action> {
    if cards.top.is_none() || cards.stacks.is_empty() {
        return (cards.draws > 0).then_some(Action::Draw);
    }
    // Seeded from the game, so that a practice run repeats and no two runs share their choices.
    let mut dice = ChaCha8Rng::seed_from_u64(round << 8 | (cards.deck + cards.table) as u64);
    Some(Action::Place { stack: dice.random_range(1..=cards.stacks.len() as i64) })
}
