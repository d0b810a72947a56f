//! One round and its view, for a lone hero who walks and fights.

use std::hint::black_box;
use std::sync::Arc;

use deepwarren_sim::{Dungeon, Input, Pack, PackArt, SIM_VERSION};

use crate::race::{race_many, time};
use crate::recording::{Recording, Script, VETERANS};

const GAMES: usize = 24;
const LAPS: usize = 15;
/// So many that each has left the processor's nearer caches by its next turn, as on a busy server.
const CROWD: usize = 2000;
const CROWD_ROUNDS: usize = 100;

/// Nothing is drawn here.
struct AnyLook;

impl PackArt for AnyLook {
    fn sprite(&self, path: &str) -> Result<String, String> {
        Err(format!("{path} is not at hand"))
    }

    fn check_look(&self, _: &str, _: &str) -> Result<(), String> {
        Ok(())
    }
}

pub fn table() {
    println!("One round and its view: µs");
    println!("(served: also checked, grouped, fingerprinted and written as JSON)");
    println!("{:<12}{:>8}{:>8}{:>32}", "floor", "bare", "served", "served, 2,000 dungeons in turn");
    let scripts = [Script::solo("", 1), Script::solo(VETERANS, 4)];
    let in_the_warren = scripts.clone().map(|script| {
        let warren = Pack::read(Pack::BUILT_IN[1].1, &[script.rules.pack()], &AnyLook).unwrap();
        Script { warren: Some(Arc::new(warren)), ..script }
    });
    for script in scripts.into_iter().chain(in_the_warren) {
        let pack = if script.warren.is_some() { "warren" } else { "classic" };
        let games: Vec<_> = (0..GAMES).map(|seed| script.record(seed)).collect();
        let ([[bare, served]], crowded) = (per_view([&games]), in_a_crowd(&games));
        println!("{pack:<8}{:<4}{bare:>8.2}{served:>8.2}{crowded:>32.2}", script.depth);
    }
}

/// Microseconds for each view, bare and served, in each of some equally long lists of games.
pub(crate) fn per_view<const N: usize>(lists: [&[Recording]; N]) -> [[f64; 2]; N] {
    let mut json = Vec::new();
    let mut lap = |games: &[Recording], game: usize, served: bool| {
        let views: usize = games.iter().map(|game| game.views).sum();
        let total = replay(&games[game], |dungeon, round| match served {
            true => serve(dungeon, round, &mut json),
            false => drop(black_box(dungeon.apply(round))),
        });
        total / views as f64
    };
    let times = race_many(lists[0].len(), LAPS, 2 * N, |rival, game| {
        lap(lists[rival / 2], game, rival % 2 == 1)
    });
    std::array::from_fn(|list| [times[2 * list], times[2 * list + 1]])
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
        delivery.message.write_json(json);
    }
    black_box(dungeon.fingerprint_for(SIM_VERSION));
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
