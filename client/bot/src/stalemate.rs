//! Breaks stalemates. Two brutes, or bombers down a hallway, can keep a careful hero stepping
//! aside for ever.

use deepwarren_sdk::protocol::{Event, View};

/// The rounds among hazards, with no wound dealt by a hero, after which it stops minding them.
const CAREFUL_ROUNDS: u32 = 24;
/// How long it then pushes through.
const RECKLESS_ROUNDS: u64 = 8;
/// This long without a hazard in sight, and the count starts again.
const QUIET_ROUNDS: u64 = 12;

#[derive(Debug, Default)]
pub(crate) struct Stalemate {
    wasted: u32,
    last_hazard: u64,
    reckless_until: u64,
}

impl Stalemate {
    pub fn is_careful(&mut self, view: &View) -> bool {
        let is_hero = |id| id == view.you.id || view.allies().any(|ally| ally.id == id);
        let is_blow = |event: &Event| matches!(event, Event::Attack(it) if it.damage > 0 && it.attacker.is_some_and(is_hero));
        if view.events.iter().any(is_blow) || view.round > self.last_hazard + QUIET_ROUNDS {
            self.wasted = 0;
        }
        if !view.hazards.is_empty() && view.round != self.last_hazard {
            (self.wasted, self.last_hazard) = (self.wasted + 1, view.round);
        }
        if self.wasted > CAREFUL_ROUNDS {
            (self.wasted, self.reckless_until) = (0, view.round + RECKLESS_ROUNDS);
        }
        view.round >= self.reckless_until
    }
}
