//! Health and fighting stats, which keep their own bounds, and the rolls of one blow.

use deepwarren_protocol::Stats;
use rand::{Rng, RngExt};
use serde::{Deserialize, Serialize};

use crate::terrain::tile::Tile;

const MAX_DODGE: i32 = 50;

/// From 0 to a maximum of at least 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Health {
    now: i32,
    max: i32,
}

impl Health {
    pub fn full(max: i32) -> Self {
        Self { now: max.max(1), max: max.max(1) }
    }

    pub fn now(self) -> i32 {
        self.now
    }

    pub fn max(self) -> i32 {
        self.max
    }

    /// Whether one that was read back keeps the bounds.
    pub fn is_sound(self) -> bool {
        self.max >= 1 && (0..=self.max).contains(&self.now)
    }

    pub fn is_zero(self) -> bool {
        self.now == 0
    }

    pub fn lose(&mut self, amount: i32) {
        self.now -= amount.clamp(0, self.now);
    }

    /// Returns how much there was room for.
    pub fn gain(&mut self, amount: i32) -> i32 {
        let gained = amount.clamp(0, self.max - self.now);
        self.now += gained;
        gained
    }

    /// The same share of another maximum, of at least 1. The living stay alive.
    pub fn with_max(self, max: i32) -> Self {
        let [now, old, new] = [self.now, self.max, max].map(i64::from);
        Self { now: (((now * new + old / 2) / old) as i32).clamp(self.now.min(1), max), max }
    }

    /// The same share of a maximum that is `percent` of this one. The living stay alive.
    pub fn scaled(self, percent: i32) -> Self {
        let max = percent_of(self.max, percent).max(1);
        Self { now: percent_of(self.now, percent).clamp(self.now.min(1), max), max }
    }
}

/// Attack of at least 1, dodge of at most 50, and nothing negative.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Prowess(Stats);

impl Prowess {
    pub fn new(attack: i32, defense: i32, dodge: i32, crit: i32) -> Self {
        Self(Stats::new(attack.max(1), defense.max(0), dodge.clamp(0, MAX_DODGE), crit.max(0)))
    }

    /// Whether one that was read back keeps the bounds.
    pub fn is_sound(self) -> bool {
        self == self.with_attack(self.0.attack)
    }

    pub fn stats(self) -> Stats {
        self.0
    }

    pub fn with_attack(self, attack: i32) -> Self {
        Self::new(attack, self.0.defense, self.0.dodge, self.0.crit)
    }

    /// With `percent` of its attack.
    pub fn scaled(self, percent: i32) -> Self {
        self.with_attack(percent_of(self.0.attack, percent))
    }

    pub fn without_crit(self) -> Self {
        Self::new(self.0.attack, self.0.defense, self.0.dodge, 0)
    }

    /// Nobody dodges in water.
    pub fn standing_on(self, tile: Tile) -> Self {
        let dodge = if tile.is_wet() { 0 } else { self.0.dodge };
        Self::new(self.0.attack, self.0.defense, dodge, self.0.crit)
    }

    pub fn roll_dodge(self, rng: &mut impl Rng) -> bool {
        rng.random_range(0..100) < self.0.dodge
    }

    /// The damage of a hit on `defender`, and whether it is a crit.
    pub fn roll_hit(self, defender: Self, rng: &mut impl Rng) -> (i32, bool) {
        let damage = rng.random_range(Stats::damage(self.0.attack, defender.0.defense));
        let crit = rng.random_range(0..100) < self.0.crit;
        (if crit { percent_of(damage, 150) } else { damage }, crit)
    }
}

/// Rounded to the nearest, halves up.
pub(crate) fn percent_of(amount: i32, percent: i32) -> i32 {
    let exact = (i64::from(amount) * i64::from(percent) + 50).div_euclid(100);
    exact.clamp(i32::MIN.into(), i32::MAX.into()) as i32
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use rand::SeedableRng;
    use rand_chacha::ChaCha8Rng;

    use super::*;

    #[test]
    fn stats_keep_their_bounds_whatever_is_done_to_them() {
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        let mut any = || match rng.random_range(0..4) {
            0 => rng.random(),
            1 => [i32::MIN, 0, i32::MAX][rng.random_range(0..3)],
            _ => rng.random_range(-200..200),
        };
        for _ in 0..2000 {
            let mut health = Health::full(any());
            for _ in 0..5 {
                health.lose(any());
                health.gain(any());
                health = health.scaled(any());
                assert!(health.max() >= 1 && (0..=health.max()).contains(&health.now()));
            }
            let stats = Prowess::new(any(), any(), any(), any()).scaled(any()).stats();
            assert!(stats.attack >= 1 && stats.defense >= 0 && stats.crit >= 0, "{stats:?}");
            assert!((0..=50).contains(&stats.dodge), "{stats:?}");
            assert!(*Stats::damage(stats.attack, stats.defense).start() >= 1);
        }
    }

    #[test]
    fn damage_follows_the_formula() {
        let mut rng = ChaCha8Rng::seed_from_u64(2);
        let mut rolled = |attack, defense, crit| -> Vec<i32> {
            let (attacker, defender) =
                (Prowess::new(attack, 0, 0, crit), Prowess::new(1, defense, 0, 0));
            let all: BTreeSet<_> =
                (0..500).map(|_| attacker.roll_hit(defender, &mut rng).0).collect();
            all.into_iter().collect()
        };
        assert_eq!(rolled(20, 0, 0), [17, 18, 19, 20, 21, 22, 23]);
        assert_eq!(rolled(20, 20, 0), [9, 10, 11]);
        assert_eq!(rolled(3, 3, 0), [2], "1.5 rounds up");
        assert_eq!(rolled(1, 99, 0), [1], "a hit deals at least 1");
        assert_eq!(rolled(5, 0, 100), [8], "7.5 rounds up");
    }
}
