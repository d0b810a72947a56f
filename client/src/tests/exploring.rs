//! Exploring whole floors.

use deepwarren_sdk::Game;

use super::rig::*;

/// A walk of so many rounds that shows nothing is a trek.
const TREK: usize = 12;
/// One that finds fewer cells of floor than this was wasted.
const WORTHWHILE: usize = 6;

fn floor_cells(game: &Game) -> usize {
    game.map().bounds().cells().filter(|&at| game.map().is_walkable(at)).count()
}

/// For each round of exploring until that is refused, the cells of floor that it found, and whether it took anything.
fn explore(base: &str, seed: u32) -> Vec<(usize, bool)> {
    let home = tempdir().unwrap();
    let rows =
        format!("extends = '{base}'\nhero = {{ health = 1000, attack = 999, defense = 999 }}");
    let mut app = start_with_pack(&home, &rows, &format!("--seed {seed} --class knight"));
    app.until_game(|_| true);
    let (mut rounds, mut now) = (Vec::new(), Instant::now());
    for _ in 0..3000 {
        let (round, known) = (app.round(), floor_cells(app.game()));
        let mut is_exploring = true;
        for command in [Command::Explore, Command::Strike, Command::Strike, Command::Wait] {
            if app.play.as_ref().unwrap().pending().is_none() {
                is_exploring = command == Command::Explore;
                now += Duration::from_secs(1);
                app.on_command(command, now);
                if app.has_logged("floor is explored") || app.has_logged("Nothing is left") {
                    assert!(app.game().map().stairs().is_some());
                    return rounds;
                }
            }
        }
        app.until(|app| app.round() > round || app.play.as_ref().unwrap().pending().is_none());
        let took = app
            .game()
            .view()
            .unwrap()
            .events
            .iter()
            .any(|it| matches!(it, deepwarren_sdk::protocol::Event::PickedUp { .. }));
        rounds.push((floor_cells(app.game()).saturating_sub(known), took || !is_exploring));
    }
    panic!("seed {seed} never ends");
}

#[test]
fn exploring_does_not_trek_back_for_a_few_cells() {
    for base in ["classic", "warren"] {
        let (mut all, mut lost) = (0, 0);
        for seed in 1..=20 {
            let rounds = explore(base, seed);
            let stretches: Vec<_> =
                rounds.chunk_by(|a, b| (*a == (0, false)) == (*b == (0, false))).collect();
            let is_trek = |it: &[(usize, bool)]| it[0] == (0, false) && it.len() >= TREK;
            for (nth, trek) in stretches.iter().enumerate().filter(|it| is_trek(it.1)) {
                let after =
                    stretches[nth + 1..].iter().take_while(|it| !is_trek(it)).flat_map(|it| *it);
                if after.map(|it| it.0 + WORTHWHILE * usize::from(it.1)).sum::<usize>() < WORTHWHILE
                {
                    lost += trek.len();
                }
            }
            all += rounds.len();
        }
        println!("{base}: {lost} of {all} rounds are wasted");
        assert!(100 * lost < 3 * all);
    }
}
