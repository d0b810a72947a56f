//! A copy of a dungeon with other luck, for a search that must not know the real one's.

use super::Dungeon;
use crate::mapgen::seed::{Seed, Stream};

impl Dungeon {
    /// The same dungeon now, but with each later roll, the face-down cards and the floors that nobody
    /// has reached drawn from `seed`. What lies unseen on the floors that exist stays as it is.
    #[must_use]
    pub fn redrawn(&self, seed: &str) -> Self {
        let mut copy = self.clone();
        (copy.setup.seed, copy.setup.seed_text) = (Seed::new(seed), seed.to_owned());
        for (hero, nth) in copy.heroes.iter_mut().zip(0..) {
            let mut rng = copy.setup.seed.rng(Stream::Deck { nth });
            hero.cards.shuffle_hidden(&mut rng, self.content());
        }
        copy
    }
}
