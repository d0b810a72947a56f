//! What the whole party shares: the numbering of actors, experience, victory and who has played.

use deepwarren_protocol::{ActorId, limits};
use serde::{Deserialize, Serialize};

use crate::content::heroes::GrowthRules;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Ledger {
    #[serde(deserialize_with = "crate::world::stored::count")]
    pub ids_given: u32,
    pub experience: u32,
    pub won: bool,
    /// The first few names that have acted in a round.
    pub players: Vec<String>,
    /// It keeps the first release's rules for parties, so that journals of it replay.
    pub legacy: bool,
}

impl Ledger {
    pub fn next_id(&mut self) -> ActorId {
        self.ids_given += 1;
        ActorId(self.ids_given)
    }

    pub fn note_player(&mut self, name: &str) {
        if self.players.len() <= limits::PARTY_NAMES && self.players.iter().all(|it| it != name) {
            self.players.push(name.to_owned());
        }
    }

    pub fn has_given(&self, id: ActorId) -> bool {
        (1..=self.ids_given).contains(&id.0)
    }

    /// The experience level, from 1.
    pub fn level(&self, growth: &GrowthRules) -> u32 {
        1 + thresholds(growth).take_while(|&needed| needed <= self.experience).count() as u32
    }

    /// The experience at which the next level comes.
    pub fn next_level(&self, growth: &GrowthRules) -> Option<u32> {
        thresholds(growth).find(|&needed| needed > self.experience)
    }
}

fn thresholds(growth: &GrowthRules) -> impl Iterator<Item = u32> {
    (1..growth.levels)
        .map(|n| (n * growth.first_level + n * (n - 1) / 2 * growth.level_step) as u32)
}
