//! The baseline strategy: no tactics and no items.

use deepwarren_sdk::protocol::Action;

use crate::cards;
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
        cards::play_any(&now.hero.cards, now.view.round)
            .or_else(|| self.walker.take_prize(now))
            .or_else(|| self.chase.attack_nearest(now, &mut self.walker))
            .or_else(|| self.chase.follow_trail(now, &mut self.walker))
            .or_else(|| self.walker.descend(now))
            .or_else(|| self.walker.explore(now))
            .unwrap_or_else(|| self.walker.roam(now))
    }
}
