//! Choosing a class.

use super::rig::*;

fn start(home: &TempDir, flags: &str) -> App {
    start_plain(home, flags).unwrap()
}

#[test]
fn a_solo_run_asks_for_a_class_and_so_can_the_next_but_continuing_does_not() {
    let home = tempdir().unwrap();
    let mut app = start(&home, "");
    app.click(&["Play solo", "warren", "Dwarf"]);
    assert_eq!(app.class().as_deref(), Some("dwarf"));
    drop(app);

    let mut app = start(&home, "");
    app.click(&["Continue"]);
    assert_eq!(app.class().as_deref(), Some("dwarf"));
    app.give(Command::Menu);
    app.click(&["Give up", "Give up"]);
    app.until_game(|game| game.ended().is_some());
    app.tap(KeyCode::F8);
    assert_eq!(app.menu().map(|menu| menu.cursor), app.row("Dwarf"));
    app.tap(KeyCode::ArrowLeft);
    app.tap(KeyCode::Enter);
    assert_eq!(app.class().as_deref(), Some("ranger"));
}

#[test]
fn a_practice_and_the_daily_dungeon_ask_too_and_classic_does_not() {
    for flags in ["--seed 1", "--daily", "--dungeon den"] {
        let home = tempdir().unwrap();
        let mut app = start(&home, flags);
        app.click(&["Wizard"]);
        assert_eq!(app.class().as_deref(), Some("wizard"), "{flags}");
    }
    assert_eq!(start(&tempdir().unwrap(), "--seed 1 --pack classic").class(), None);
}

#[test]
fn a_newcomer_is_asked_by_the_pack_of_the_dungeon_and_not_by_its_own_flag() {
    let home = tempdir().unwrap();
    let mut ada = start(&home, "--dungeon den --class Ranger");
    assert_eq!(ada.class().as_deref(), Some("ranger"));
    let mut bo = start(&home, "--name Bo --dungeon den --pack classic");
    bo.click(&["Dwarf"]);
    assert_eq!(bo.class().as_deref(), Some("dwarf"));

    let mut cy = start(&home, "--name Cy --dungeon lair --pack classic");
    assert_eq!(cy.class(), None);
    assert_eq!(start(&home, "--name Dee --dungeon lair").class(), None);
}

#[test]
fn an_unlisted_dungeon_that_lacks_the_class_is_entered_without_it() {
    let home = tempdir().unwrap();
    let mut ada = start(&home, "--dungeon den --key sesame --pack classic");
    assert_eq!(ada.class(), None);
    assert_eq!(start(&home, "--name Bo --dungeon den --key sesame --class dwarf").class(), None);
}

#[test]
fn a_class_that_the_pack_lacks_is_said_on_the_page_of_those_that_it_has() {
    let home = tempdir().unwrap();
    let mut app = start(&home, "--seed 1 --class bard");
    app.until(|app| app.row("Knight").is_some());
    assert_eq!(app.menu().unwrap().note.1, "Warren has no class named bard.");
}

#[test]
fn companions_take_the_other_classes() {
    let home = tempdir().unwrap();
    let mut app = start(&home, "--dungeon den --class wizard --companions 3");
    app.until_game(|game| game.party().len() == 3);
    let party = app.play.as_ref().unwrap().game.party();
    let mut classes: Vec<_> = party.iter().filter_map(|it| it.class.as_deref()).collect();
    classes.sort_unstable();
    assert_eq!(classes, ["dwarf", "knight", "ranger"]);
}

#[test]
fn the_server_previews_a_throw_in_classic() {
    let home = tempdir().unwrap();
    let mut app = start(&home, "--seed 1 --pack classic");
    app.until_game(|_| true);
    let game = &app.play.as_ref().unwrap().game;
    let around = game.view().unwrap().you.pos().neighbours();
    let cell = around.into_iter().find(|&at| game.map().is_walkable(at)).unwrap();
    app.tap(KeyCode::KeyF);
    app.give(Command::Point(cell));
    assert!(matches!(app.play.as_ref().unwrap().screen, Screen::Aim(_)));
    app.until(|app| {
        app.play.as_ref().unwrap().preview(cell).is_some_and(|it| it.refusal.is_none())
    });
}

#[test]
fn a_class_that_the_pack_has_no_use_for_is_remarked_on() {
    let home = tempdir().unwrap();
    let mut app = start(&home, "--seed 1 --pack classic --class dwarf");
    assert_eq!(app.class(), None);
    assert!(app.toast.unwrap().text.contains("--class is ignored"));
}

#[test]
fn a_new_run_opens_on_the_prologue_which_esc_only_closes_and_continuing_skips() {
    let home = tempdir().unwrap();
    for is_new in [true, false] {
        let mut app = start(&home, "--dungeon den --class knight");
        app.class();
        assert_eq!(app.play.as_ref().unwrap().story.shows_prologue, is_new);
        app.tap(KeyCode::Escape);
        assert!(!app.play.as_ref().unwrap().story.shows_prologue);
        assert_eq!(app.menu().is_none(), is_new);
    }
}
