//! Real keys and clicks reach a real server.

use std::time::{Duration, Instant};

use deepwarren_sdk::protocol::{Action, Event, ServerMessage};
use serde_json::json;

use crate::desktop::{Desktop, eventually};
use crate::game::Game;
use crate::table::Table;

const HALL: [&str; 5] = ["#########", "#@......#", "#.@.....#", "#.......#", "#########"];

#[test]
fn a_key_from_each_set_moves_the_hero_and_a_held_one_walks() {
    let (desktop, mut table) = (Desktop::start(), Table::set(json!({"map": HALL})));
    let game = Game::start(&desktop, &table.flags);
    for (key, x, y) in
        [("Right", 3, 2), ("c", 4, 3), ("k", 4, 2), ("KP_Home", 3, 1), ("ctrl+Left", 2, 2)]
    {
        game.press(key);
        table.await_hero(x, y);
    }
    game.xdotool("keydown d");
    table.await_hero(7, 2);
    game.xdotool("keyup d");
}

#[test]
fn a_click_beside_the_hero_steps_there() {
    let (desktop, mut table) = (Desktop::start(), Table::set(json!({"map": HALL})));
    let game = Game::start(&desktop, &table.flags);
    // The hero is in the middle of the map, at 492, 302, and a cell is 32 pixels wide. The title
    // can name the floor before that is drawn, and a click goes to what is on the screen.
    eventually(|| {
        let picture = game.screenshot();
        let is_floor = |(x, y)| picture.get_pixel(x, y).0.iter().all(|&it| it > 50);
        let painted = [(518, 328), (524, 334), (530, 340)].into_iter().any(is_floor);
        painted.then_some(()).ok_or("the floor is not drawn yet".to_owned())
    });
    game.xdotool(&format!("mousemove --window {} 524 334 click 1", game.window));
    table.await_hero(3, 3);
}

#[test]
fn keys_go_by_position_and_chat_by_letter_in_a_french_layout() {
    let (desktop, mut table) = (Desktop::start(), Table::set(json!({"map": HALL})));
    desktop.run("setxkbmap", "fr").unwrap();
    let game = Game::start(&desktop, &table.flags);
    // X numbers keys by position: these are W, T, then Q and 2, of a US keyboard.
    game.press("25");
    table.await_hero(2, 1);
    game.press("28 24 11 Return");
    let said = table.until(|message, _| match message {
        ServerMessage::Chat(chat) => Some((chat.from.clone(), chat.text.clone())),
        _ => None,
    });
    assert_eq!(said, ("Ada".into(), "aé".into()));
    // Only the X server could have told it of these two.
    let history =
        std::fs::read_to_string(desktop.home.path().join("deepwarren/history.toml")).unwrap();
    assert!(
        history.contains("Quote = \"Ù\"") && history.contains("BracketLeft = \"^\""),
        "{history}"
    );
}

#[test]
fn a_throw_waits_for_the_party_and_escape_takes_it_back() {
    let practice = json!({"map": HALL, "items": ["knife"],
        "monsters": [{"kind": "brute", "x": 6, "y": 2, "state": "asleep"}]});
    let (desktop, mut table) = (Desktop::start(), Table::set(practice));
    let game = Game::start(&desktop, &table.flags);
    for (keys, is_awaited) in [("f f", true), ("Escape", false), ("1 Return", true)] {
        game.press(keys);
        table.until(|_, game| (game.waiting().is_some() == is_awaited).then_some(()));
    }
    table.act(Action::Wait);
    let landing = table.until(|_, game| {
        game.view()?.events.iter().find_map(|event| match event {
            Event::Missile { missile, to, .. } => Some((missile.clone(), to.x, to.y)),
            _ => None,
        })
    });
    assert_eq!(landing, ("knife".into(), 6, 2));
}

#[test]
fn a_finished_run_starts_again_and_a_lost_server_is_shown() {
    let (desktop, mut table) =
        (Desktop::start(), Table::set(json!({"map": HALL, "max_rounds": 1})));
    let game = Game::start(&desktop, &table.flags);
    game.press("s");
    table.until(|_, game| game.ended().map(drop));
    game.await_title("run over");
    game.press("F2");
    game.await_title("stage, floor 1");
    table.stop_server();
    game.await_title("reconnecting");
    assert!(game.close());
}

#[test]
fn a_game_comes_to_rest_and_closes_cleanly() {
    let desktop = Desktop::start();
    let game = Game::start(&desktop, "--pack classic --seed 1");
    let mut since = (Instant::now(), game.processor_time());
    eventually(|| {
        let (now, used) = (Instant::now(), game.processor_time());
        if used > since.1 + 1 {
            since = (now, used);
        }
        let is_idle = now - since.0 > Duration::from_secs(2);
        is_idle.then_some(()).ok_or("it never used under 1 % of a core for two seconds".into())
    });
    assert!(game.close());
}
