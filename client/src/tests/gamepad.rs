//! Playing with a gamepad alone.

use deepwarren_core::PadButton::{self, *};
use deepwarren_core::PadState;

use super::rig::*;

/// The buttons go down one by one, and come up together.
fn chord(app: &mut App, buttons: &[PadButton]) {
    let mut state = PadState::default();
    for &button in buttons {
        state.set(button, true);
        app.on_pad(Some(state), Instant::now());
    }
    app.on_pad(Some(PadState::default()), Instant::now());
}

fn tap(app: &mut App, buttons: &[PadButton]) {
    buttons.iter().for_each(|&button| chord(app, &[button]));
}

fn pick(app: &mut App, label: &str) {
    app.until(|app| app.row(label).is_some());
    while app.menu().map(|it| it.cursor) != app.row(label) {
        tap(app, &[Down]);
    }
    tap(app, &[South]);
}

#[test]
fn a_pad_starts_a_run_talks_gives_up_and_starts_another() {
    let home = tempdir().unwrap();
    let mut app = start_plain(&home, "").unwrap();
    ["Play solo", "warren", "Dwarf"].into_iter().for_each(|label| pick(&mut app, label));
    assert_eq!(app.class().unwrap(), "dwarf");
    tap(&mut app, &[South, West]);
    app.until_game(|game| game.view().unwrap().round == 1);
    chord(&mut app, &[RightTrigger, Select]);
    tap(&mut app, &[LeftBumper]);
    app.until(|app| app.play.as_ref().unwrap().talk.lines().any(|it| it.text == "Ada: Help!"));
    tap(&mut app, &[Start]);
    ["Give up", "Give up"].into_iter().for_each(|label| pick(&mut app, label));
    app.until_game(|game| game.ended().is_some());
    tap(&mut app, &[South, West, Start]);
    assert_eq!(app.class().unwrap(), "dwarf");
}

#[test]
fn a_pad_walks_aims_and_places_a_card() {
    let home = tempdir().unwrap();
    let monsters = json!([{"kind": "goblin", "x": 5, "y": 1, "state": "asleep", "health": 1}]);
    let map = ["########", "#@.....#", "########"];
    let mut app = practise(
        &home,
        json!({"pack": "warren", "class": "ranger", "map": map, "monsters": monsters, "experience": 40}),
    );
    tap(&mut app, &[Right]);
    app.until_game(|game| game.view().unwrap().you.x == 2);
    tap(&mut app, &[LeftBumper, South]);
    app.until(|app| app.has_logged("Night shot"));
    chord(&mut app, &[RightTrigger, North]);
    tap(&mut app, &[South]);
    app.until_game(|game| game.hero().unwrap().cards.top.is_some());
    tap(&mut app, &[Right, Right, South]);
    app.until_game(|game| game.hero().unwrap().cards.stacks[1].total > 0);
}

#[test]
fn commands_go_by_their_buttons_from_plugging_in_until_a_key_is_pressed_or_it_is_unplugged() {
    let home = tempdir().unwrap();
    let mut app = start(&home, "--seed 1");
    app.until_game(|_| true);
    let cards = |app: &mut App| {
        app.name_buttons();
        app.settings.value.keys.name(&Command::Cards)
    };
    let mut sony = PadState::default();
    sony.vendor = 0x054c;
    app.on_pad(Some(sony), Instant::now());
    assert_eq!(cards(&mut app), "R2+△");
    app.tap(KeyCode::KeyS);
    assert_eq!(cards(&mut app), "Tab");
    tap(&mut app, &[West]);
    assert_eq!(cards(&mut app), "RT+Y");
    app.on_pad(None, Instant::now());
    assert_eq!(
        (cards(&mut app), &*app.toast.as_ref().unwrap().text),
        ("Tab".into(), "Gamepad unplugged.")
    );
}
