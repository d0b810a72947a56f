//! Writing and opening the checkpoint of a lone hero's dungeon.

use std::hint::black_box;
use std::sync::Arc;

use deepwarren_sim::Dungeon;

use crate::race::{race, time};
use crate::recording::Script;

const GAMES: usize = 12;

pub fn table() {
    let script = Script::solo("", 1);
    let other_rules = Script::solo("sight = 9", 1).rules;
    let dungeons: Vec<_> = (0..GAMES).map(|seed| script.record(seed).end()).collect();
    let stored: Vec<_> = dungeons.iter().map(Dungeon::checkpoint).collect();
    let restore = |game: usize, usual: &Arc<_>| {
        time(|| drop(black_box(Dungeon::restore(&stored[game], usual).unwrap())))
    };
    let [write, usual, other] = race(
        GAMES,
        7,
        [
            &mut |game| time(|| drop(black_box(dungeons[game].checkpoint()))),
            &mut |game| restore(game, &script.rules),
            &mut |game| restore(game, &other_rules),
        ],
    )
    .map(|micros| micros / GAMES as f64);
    println!("A checkpoint of {} bytes: µs", stored.iter().map(Vec::len).sum::<usize>() / GAMES);
    println!("{:<28}{write:>8.0}", "write");
    println!("{:<28}{usual:>8.0}", "restore");
    println!("{:<28}{other:>8.0}", "restore under other rules");
}
