//! What one view costs as a dungeon fills with heroes.

use crate::recording::{Script, VETERANS};
use crate::rounds::per_view;

const GAMES: usize = 4;

pub fn table() {
    println!("One view with 4 / with 32 heroes: µs (how many times dearer)");
    println!("{:<10}{:>24}{:>24}{:>20}", "heroes", "bare", "served", "actors in a view");
    for (name, scatter) in [("together", false), ("scattering", true)] {
        let lists = [4, 32].map(|heroes| {
            let script = Script { heroes, scatter, max_rounds: 150, ..Script::solo(VETERANS, 2) };
            (0..GAMES).map(|seed| script.record(seed)).collect::<Vec<_>>()
        });
        let [few_actors, many_actors] = lists.each_ref().map(|games| {
            let actors: usize = games.iter().map(|game| game.actors).sum();
            actors as f64 / games.iter().map(|game| game.views).sum::<usize>() as f64
        });
        let [few, many] = per_view([&lists[0], &lists[1]]);
        let [bare, served] = [0, 1]
            .map(|it| format!("{:.2} / {:.2} ({:.1}×)", few[it], many[it], many[it] / few[it]));
        let actors = format!("{few_actors:.1} / {many_actors:.1}");
        println!("{name:<10}{bare:>24}{served:>24}{actors:>20}");
    }
}
