//! An actor's own rolls.

use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

use crate::mapgen::seed::{Seed, Stream};

/// An actor's place in its stream: two numbers to keep, where a generator would be 300 bytes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Dice {
    stream: u64,
    #[serde(deserialize_with = "crate::world::stored::count")]
    throws: u64,
}

impl Dice {
    /// Far more than any one throw reads.
    const WORDS_PER_THROW: u128 = 256;

    pub fn new(stream: Stream) -> Self {
        Self { stream: stream.number(), throws: 0 }
    }

    pub fn throws(&self) -> u64 {
        self.throws
    }

    /// A generator for the rolls of one decision.
    pub fn throw(&mut self, seed: &Seed) -> ChaCha8Rng {
        let mut rng = seed.numbered_rng(self.stream);
        rng.set_word_pos(u128::from(self.throws) * Self::WORDS_PER_THROW);
        self.throws += 1;
        rng
    }
}
