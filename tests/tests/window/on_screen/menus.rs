//! From the title screen into a game: alone and saved, and with a friend.

use std::time::Duration;

use deepwarren_sdk::protocol::{Action, ClientMessage, Event, ServerMessage, Watch};
use serde_json::json;

use crate::desktop::{Desktop, eventually};
use crate::game::Game;
use crate::table::{Seat, Table};

/// Follows the window's hero, on the server inside that window.
fn spectate(desktop: &Desktop, dungeon: &str) -> Seat {
    let url = deepwarren_server::running_on(&desktop.home.path().join("deepwarren/games")).unwrap();
    let mut seat = Seat::at(&url);
    seat.send(&ClientMessage::Watch(Watch::new(dungeon)));
    seat.until(|_, game| game.view().map(drop));
    seat
}

#[test]
fn a_solo_run_is_explored_fought_in_quit_and_continued() {
    let desktop = Desktop::start();
    let game = Game::start(&desktop, "--still");
    game.await_title("Main menu");
    game.press("Return");
    game.await_title("Choose what to play");
    game.press("Return");
    game.await_title("Choose a class");
    game.press("Return");
    let title = game.await_title("floor 1");
    let dungeon = title.split([' ', ',']).nth(2).unwrap();
    let mut seat = spectate(&desktop, dungeon);
    // A key that comes too soon only stops the exploring, so each is pressed until it has worked.
    let fought = eventually(|| {
        game.press(next_key(&seat.game));
        let is_mine =
            |event: &Event, you| matches!(event, Event::Attack(it) if it.attacker == Some(you));
        let blow = seat.before_a_lull(Duration::from_millis(300), |_, game| {
            let view = game.view()?;
            view.events.iter().any(|it| is_mine(it, view.you.id)).then_some(view.round)
        });
        blow.ok_or(format!("no blow was struck: {:?}", seat.game.view()))
    });
    drop(seat);
    assert!(game.close());

    let game = Game::start(&desktop, "--still");
    game.press("Return");
    game.await_title(&title);
    assert!(spectate(&desktop, dungeon).game.view().unwrap().round >= fought);
}

/// Explore or fight; or walk on, past an enemy that cannot be reached.
fn next_key(game: &deepwarren_sdk::Game) -> &'static str {
    let view = game.view().unwrap();
    let can_fight = view.enemies().all(|enemy| game.path_to(|at| at == enemy.pos()).is_some());
    match game.explore().and_then(|path| path.first_step()) {
        _ if !view.shows_danger() => "o",
        Some(dir) if !can_fight => ["w", "e", "d", "c", "x", "z", "a", "q"][dir as usize],
        _ => "r",
    }
}

#[test]
fn two_windows_join_a_dungeon_chat_and_share_a_round() {
    let map = ["#########", "#@......#", "#.@.....#", "#.@.....#", "#########"];
    let practice =
        json!({"map": map, "monsters": [{"kind": "brute", "x": 7, "y": 1, "state": "asleep"}]});
    let (desktop, mut table) = (Desktop::start(), Table::set(practice));
    let ada = Game::start(&desktop, &table.flags);
    let bo = Game::start(&desktop, "--name Bo --still");
    bo.press("Up Up Up Up Return");
    bo.await_title("Join a game");
    bo.write(&table.address());
    bo.await_title("Choose a dungeon");
    bo.press("Return");
    bo.await_title("stage, floor 1");

    for (game, name, line) in [(&ada, "Ada", "ready"), (&bo, "Bo", "go")] {
        game.focus();
        game.press("t");
        game.write(line);
        let said = table.until(|message, _| match message {
            ServerMessage::Chat(chat) => Some((chat.from.clone(), chat.text.clone())),
            _ => None,
        });
        assert_eq!(said, (name.into(), line.into()));
    }
    bo.press("Right");
    table.until(|_, game| game.waiting().filter(|it| !it.names.contains(&"Bo".into())).map(drop));
    ada.focus();
    ada.press("Right");
    table.until(|_, game| game.waiting().filter(|it| it.names.len() == 1).map(drop));
    table.act(Action::Wait);
    let places = table.until(|_, game| {
        let view = game.view().filter(|view| view.round == 1)?;
        Some(view.allies().map(|ally| (ally.x, ally.y)).collect::<Vec<_>>())
    });
    assert_eq!(places, [(3, 2), (3, 3)]);
}

#[test]
fn f12_saves_what_the_window_shows() {
    let desktop = Desktop::start();
    let game = Game::start(&desktop, "--still --palette sepia");
    let shown = eventually(|| {
        let [first, second] = [(); 2].map(|()| game.screenshot());
        let is_drawn = first == second && first.pixels().any(|it| it != first.get_pixel(0, 0));
        is_drawn.then_some(first).ok_or("nothing is drawn".into())
    });
    game.press("F12");
    let saved = eventually(|| {
        let folder = std::fs::read_dir(desktop.home.path().join("deepwarren/screenshots"));
        let file = folder.into_iter().flatten().flatten().next().ok_or("nothing is saved")?;
        image::open(file.path()).map_err(|error| error.to_string())
    });
    // ggez's last copy to the window is filtered, and rounds a rare pixel the other way.
    let saved = saved.to_rgb8();
    assert_eq!(saved.dimensions(), shown.dimensions());
    assert!(saved.iter().zip(shown.iter()).all(|(one, other)| one.abs_diff(*other) <= 1));
}
