//! A new dungeon with one whole floor, monsters and loot included, beside a peer's floor.

use std::hint::black_box;
use std::sync::Arc;

use deepwarren_protocol::Practice;
use deepwarren_sim::{Dungeon, LevelType, Rules};

use crate::race::{race, time};

const SEEDS: usize = 24;

/// `generate` makes the peer's 100×100 floor from a seed.
pub fn beside(peer: &str, generate: impl Fn(u8)) {
    println!("One 100×100 floor: µs");
    println!("{:<10}{:>8}{peer:>16}{:>8}", "level", "ours", "faster");
    let rules = Arc::<Rules>::default();
    for level in LevelType::ALL {
        let mut request = Practice::default();
        request.level = Some(level.name().into());
        let mut ours = |seed: usize| {
            let (seed, rules) = (seed.to_string(), Arc::clone(&rules));
            time(|| drop(black_box(Dungeon::new("bench", &seed, rules, &request).unwrap())))
        };
        let mut theirs = |seed: usize| time(|| generate(seed as u8));
        let [ours, theirs] = race(SEEDS, 5, [&mut ours, &mut theirs]).map(|it| it / SEEDS as f64);
        println!("{:<10}{ours:>8.0}{theirs:>16.0}{:>7.1}×", level.name(), theirs / ours);
    }
}
