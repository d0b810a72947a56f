//! Writing and opening the checkpoint of a lone hero's dungeon.

use std::hint::black_box;

use deepwarren_sim::{Dungeon, Pack};

use crate::race::{race, time};
use crate::recording::Script;

const GAMES: usize = 12;

pub fn table() {
    let script = Script::solo("", 1);
    let pack = Pack::classic();
    let dungeons: Vec<_> = (0..GAMES).map(|seed| script.record(seed).end()).collect();
    let stored: Vec<_> = dungeons.iter().map(Dungeon::save).collect();
    let [write, load, read_pack] = race(
        GAMES,
        7,
        [
            &mut |game| time(|| drop(black_box(dungeons[game].save()))),
            &mut |game| time(|| drop(black_box(Dungeon::load(&stored[game], &pack).unwrap()))),
            &mut |_| time(|| drop(black_box(Pack::from_stored(pack.stored()).unwrap()))),
        ],
    )
    .map(|micros| micros / GAMES as f64);
    println!("A checkpoint of {} bytes: µs", stored.iter().map(Vec::len).sum::<usize>() / GAMES);
    println!("{:<28}{write:>8.0}", "write");
    println!("{:<28}{load:>8.0}", "restore");
    println!("{:<28}{read_pack:>8.0}", "read its pack, once");
}
