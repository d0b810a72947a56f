//! One round and its view, for a lone hero who walks and fights.

use std::hint::black_box;

use deepwarren_sim::{Dungeon, Input};

use crate::race::{race, time};
use crate::recording::{Recording, Script, VETERANS};

const GAMES: usize = 24;
/// So many that each has left the processor's nearer caches by its next turn, as on a busy server.
const CROWD: usize = 2000;
const CROWD_ROUNDS: usize = 100;

pub fn table() {
    println!("One round and its view: µs");
    println!("(served: also checked, grouped, fingerprinted and written as JSON)");
    println!("{:<8}{:>8}{:>8}{:>32}", "floor", "bare", "served", "served, 2,000 dungeons in turn");
    for script in [Script::solo("", 1), Script::solo(VETERANS, 4)] {
        let games: Vec<_> = (0..GAMES).map(|seed| script.record(seed)).collect();
        let ([bare, served], crowded) = (per_view(&games), in_a_crowd(&games));
        println!("{:<8}{bare:>8.2}{served:>8.2}{crowded:>32.2}", script.depth);
    }
}

/// Microseconds for each view: bare, and served.
pub(crate) fn per_view(games: &[Recording]) -> [f64; 2] {
    let mut json = Vec::new();
    let mut bare = |game: usize| replay(&games[game], |it, round| drop(black_box(it.apply(round))));
    let mut served = |game: usize| replay(&games[game], |it, round| serve(it, round, &mut json));
    let views: usize = games.iter().map(|game| game.views).sum();
    race(games.len(), 9, [&mut bare, &mut served]).map(|micros| micros / views as f64)
}

fn replay(game: &Recording, mut play: impl FnMut(&mut Dungeon, Input)) -> f64 {
    let (mut dungeon, rounds) = (game.start.clone(), game.rounds.clone());
    time(|| rounds.into_iter().for_each(|round| play(&mut dungeon, round)))
}

/// All that a server asks of the sim for a stored round.
fn serve(dungeon: &mut Dungeon, round: Input, json: &mut Vec<u8>) {
    if let Input::Round(choices) = &round {
        choices.iter().for_each(|(hero, action)| drop(black_box(dungeon.check(*hero, action))));
    }
    black_box(dungeon.groups());
    for delivery in dungeon.apply(round).unwrap() {
        json.clear();
        serde_json::to_writer(&mut *json, &delivery.message).unwrap();
    }
    black_box(dungeon.fingerprint());
}

/// The median microseconds for a served round, when many dungeons have one each in turn.
fn in_a_crowd(games: &[Recording]) -> f64 {
    let lasting = games.iter().filter(|game| game.rounds.len() >= CROWD_ROUNDS);
    let mut crowd: Vec<_> = lasting.cycle().take(CROWD).map(|it| (it.start.clone(), it)).collect();
    let (mut json, mut times) = (Vec::new(), Vec::new());
    for round in 0..CROWD_ROUNDS {
        for batch in crowd.chunks_mut(100) {
            let total = time(|| {
                for (dungeon, game) in batch.iter_mut() {
                    serve(dungeon, game.rounds[round].clone(), &mut json);
                }
            });
            times.push(total / batch.len() as f64);
        }
    }
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}
