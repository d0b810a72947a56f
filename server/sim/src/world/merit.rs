//! How much a hero has played, and what the party earned meanwhile.

use serde::{Deserialize, Serialize};

use crate::world::stored::count;

/// A hero that has not acted in so many of the dungeon's rounds is idle.
const IDLE_ROUNDS: u32 = 100;
/// A hero that has acted in fewer rounds has only looked in.
const SETTLED_ACTIONS: u32 = 50;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Merit {
    /// The rounds for which it chose an action.
    #[serde(deserialize_with = "count")]
    pub actions: u32,
    /// The dungeon's rounds since the last of them, or since it joined.
    idle: u32,
    pub experience: u32,
    /// How many floors it has acted on.
    #[serde(deserialize_with = "count")]
    pub floors: u32,
    last_floor: u32,
}

impl Merit {
    /// For a hero that has had a part in everything so far, and has yet to act on this floor.
    pub fn since_the_start(experience: u32, depth: u32) -> Self {
        Self { experience, floors: depth - 1, last_floor: depth - 1, ..Self::default() }
    }

    /// For a hero of a dungeon that kept no count: it gets the benefit of any doubt.
    pub fn estimated(rounds: u64, kills: u32, experience: u32, depth: u32) -> Self {
        let actions = u32::try_from(rounds).unwrap_or(u32::MAX / 2);
        if kills == 0 && actions < SETTLED_ACTIONS {
            return Self::default();
        }
        Self { actions, idle: 0, experience, floors: depth, last_floor: depth }
    }

    pub fn pass_round(&mut self) {
        self.idle = self.idle.saturating_add(1).min(IDLE_ROUNDS);
    }

    pub fn act(&mut self, depth: u32) {
        (self.actions, self.idle) = (self.actions + 1, 0);
        self.reach(depth);
    }

    pub fn reach(&mut self, depth: u32) {
        self.floors += u32::from(depth > self.last_floor);
        self.last_floor = depth;
    }

    pub fn is_idle(self) -> bool {
        self.idle >= IDLE_ROUNDS
    }

    /// Whether it has next to nothing to lose.
    pub fn is_passing_by(self) -> bool {
        self.actions < SETTLED_ACTIONS || self.experience == 0
    }
}
