//! Taking a run up again, and what comes after one.

use deepwarren_sdk::protocol::{Action, Outcome};

use super::rig::*;

/// Its hero starts with the crown, and wins by dropping it and picking it up.
const EASY: &str = "extends = 'warren'\nitems.crown.kit = 1\n[rungs.frail]\nchange.hero.health = 80\n[rungs.frailer]\nchange.hero.health = 60";

fn win(app: &mut App) {
    app.until_game(|game| game.ended().is_none());
    for action in [Action::Drop { item: "crown".into() }, Action::PickUp] {
        let round = app.round();
        app.play.as_mut().unwrap().act_if_idle(|_| Some(action));
        app.until_game(|game| game.view().unwrap().round > round);
    }
    app.until_game(|game| game.ended().is_some_and(|it| it.outcome == Outcome::Won));
}

fn give_up(app: &mut App) {
    app.pass_a_round();
    app.play.as_mut().unwrap().abandon();
    app.until_game(|game| game.ended().is_some());
}

fn standing(app: &App) -> Vec<&str> {
    app.play.as_ref().unwrap().recap.standing.iter().map(|it| &*it.1).collect()
}

#[test]
fn a_run_is_taken_up_with_the_loot_that_was_seen_and_its_log() {
    let home = tempdir().unwrap();
    let rows = "extends = 'classic'\nhero = { health = 1000, attack = 999, defense = 999 }";
    let mut app = start_with_pack(&home, rows, "--dungeon den");
    app.until_game(|_| true);
    let here = app.game().view().unwrap().you.pos();
    app.play
        .as_mut()
        .unwrap()
        .act_if_idle(|_| Some(Action::Drop { item: "healing_draught".into() }));
    app.until(|app| app.has_logged("You drop"));
    while app.game().map().is_visible(here) {
        let round = app.round();
        app.play
            .as_mut()
            .unwrap()
            .act_if_idle(|game| Some(Action::Move { dir: game.explore()?.first_step()? }));
        app.until_game(|game| game.view().unwrap().round > round);
    }
    app.leave();
    drop(app);

    let mut app = start_with_pack(&home, rows, "");
    app.click(&["Continue"]);
    app.until_game(|_| true);
    assert!(
        app.game().map().loot().iter().any(|it| it.pos() == here) && app.has_logged("You drop")
    );
    let notes = || std::fs::read_dir(home.path().join("notes")).unwrap().count();
    assert_eq!(notes(), 1);
    give_up(&mut app);
    assert_eq!(notes(), 0);
}

#[test]
fn a_win_opens_a_rung_for_its_class_and_the_chronicle_keeps_it() {
    let home = tempdir().unwrap();
    let mut app = start_with_pack(&home, EASY, "--dungeon den --class wizard");
    win(&mut app);
    assert_eq!(
        standing(&app),
        ["Your first run as a wizard.", "Rung 1 is open to the wizard: frail."]
    );
    app.tap(KeyCode::F2);
    app.tap(KeyCode::Enter);
    assert_eq!((app.class().unwrap(), app.pack()), ("wizard".into(), "trial-1".into()));
    assert_eq!(app.game().view().unwrap().you.max_health, 80);
    give_up(&mut app);
    assert!(standing(&app)[0].starts_with("Your best as a wizard: score 1"));
    app.tap(KeyCode::F2);
    assert_eq!((app.class().unwrap(), app.pack()), ("wizard".into(), "trial-1".into()));
    give_up(&mut app);
    app.tap(KeyCode::F8);
    app.click(&["Dwarf"]);
    assert_eq!((app.class().unwrap(), app.pack()), ("dwarf".into(), "trial".into()));
    app.leave();
    drop(app);

    let mut app = start_with_pack(&home, EASY, "");
    app.click(&["Chronicle"]);
    assert_eq!(app.menu().unwrap().rows[0].value, Value::Note("1 won of 3".into()));
    app.click(&["Back", "Play solo"]);
    app.until(|app| app.row("Wizard").is_some());
    for key in [KeyCode::ArrowRight, KeyCode::ArrowUp, KeyCode::Enter] {
        app.tap(key);
    }
    assert_eq!((app.class().unwrap(), app.pack()), ("wizard".into(), "trial-1".into()));
}

#[test]
fn one_key_retries_the_seed_as_a_practice_that_opens_nothing_and_one_starts_a_real_run_again() {
    let home = tempdir().unwrap();
    let mut app = start_with_pack(&home, EASY, "--dungeon den --class ranger");
    app.until_game(|_| true);
    let first = app.game().view().unwrap().tiles.clone();
    give_up(&mut app);
    app.tap(KeyCode::F7);
    assert_eq!(app.class().unwrap(), "ranger");
    assert_eq!(app.game().view().unwrap().tiles, first);
    win(&mut app);
    assert_eq!(app.chronicle.value.runs.len(), 1);
    app.tap(KeyCode::F2);
    assert_eq!(app.class().unwrap(), "ranger");
    assert!(app.plan.is_saved());
}

#[test]
fn the_recap_stays_when_a_replay_is_asked_for_while_a_friend_plays_on() {
    let home = tempdir().unwrap();
    let mut ada = start(&home, "--dungeon den --pack classic");
    ada.pass_a_round();
    let mut bo = start(&home, "--dungeon den --name Bo");
    bo.until_game(|game| game.party().len() == 1);
    give_up(&mut bo);
    bo.tap(KeyCode::F4);
    assert!(bo.game().ended().is_some());
    assert!(bo.toast.as_ref().unwrap().text.contains("Once the others have finished"));
}
