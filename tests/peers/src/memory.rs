//! The heap that a dungeon holds, and how often a round allocates.

use std::alloc::System;

use stats_alloc::{Region, StatsAlloc};

use crate::recording::{Script, VETERANS};

const GAMES: usize = 12;

/// `heap` must be the program's allocator.
pub fn table(heap: &StatsAlloc<System>) {
    println!("One dungeon's heap, without the rules that all share: bytes");
    println!("floor  heroes  on arrival  after a tour  allocations per view");
    let party = Script { heroes: 4, ..Script::solo(VETERANS, 4) };
    for script in [Script::solo("", 1), Script::solo(VETERANS, 6), party] {
        let (mut arrival, mut toured, mut allocations, mut views) = (0, 0, 0, 0);
        for seed in 0..GAMES {
            let game = script.record(seed);
            let mut dungeon = Box::new(game.start);
            let fresh = dungeon.clone();
            let playing = Region::new(heap);
            game.rounds.into_iter().for_each(|round| drop(dungeon.apply(round)));
            allocations += playing.change().allocations + playing.change().reallocations;
            views += game.views;
            arrival += freed(heap, fresh);
            toured += freed(heap, dungeon);
        }
        let (arrival, toured) = (arrival / GAMES, toured / GAMES);
        let (Script { depth, heroes, .. }, per_view) = (script, allocations as f64 / views as f64);
        println!("{depth:>5}{heroes:>8}{arrival:>12}{toured:>14}{per_view:>22.1}");
    }
}

/// How many bytes dropping it gives back.
fn freed<T>(heap: &StatsAlloc<System>, value: T) -> usize {
    let dropping = Region::new(heap);
    drop(std::hint::black_box(value));
    dropping.change().bytes_deallocated
}
