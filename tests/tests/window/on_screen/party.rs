//! An invitation goes from one window to another through the desktop's clipboard.

use std::time::Duration;

use deepwarren_sdk::protocol::{ClientMessage, Event, Lead};
use serde_json::json;

use crate::desktop::{Desktop, eventually};
use crate::game::Game;
use crate::table::Table;

#[test]
fn a_friend_pastes_a_copied_link_into_a_locked_dungeon_follows_and_gives() {
    let map = ["###########", "#...@.....#", "#.@.......#", "#@........#", "###########"];
    let (desktop, mut table) = (Desktop::start(), Table::set(json!({"map": map})));
    let ada = Game::start(&desktop, &table.flags);
    let mut lead = Lead::default();
    lead.locked = Some(true);
    table.send(&ClientMessage::Lead(lead));
    table.until(|_, game| game.terms().filter(|it| it.locked).map(drop));
    // The step's answer comes after the new terms.
    ada.press("Right");
    table.await_hero(3, 2);
    ada.press("F5");
    ada.await_title("Party");
    ada.press("Return Escape");
    ada.await_title("floor 1");

    let bo = Game::start(&desktop, "--name Bo --still");
    bo.press("ctrl+v");
    bo.await_title("stage, floor 1");
    // On the Party page, Ada is the last hero, and following her the first thing to do.
    bo.press("F5 Up Up Return");
    bo.await_title("Party member");
    bo.press("Return");
    bo.await_title("floor 1");
    ada.focus();
    ada.xdotool("keydown d");
    table.await_hero(9, 2);
    ada.xdotool("keyup d");
    let follower =
        table.until(|_, game| game.view()?.allies().find(|it| it.x == 7).map(|it| it.id));

    ada.press("Left");
    table.await_hero(8, 2);
    // The window may not have seen its step yet, and then has nobody beside it.
    let taker = eventually(|| {
        ada.press("i v");
        let gift = table.before_a_lull(Duration::from_millis(500), |_, game| {
            game.view()?.events.iter().find_map(|event| match event {
                Event::Gave { to, .. } => Some(*to),
                _ => None,
            })
        });
        gift.ok_or("nothing was given".into())
    });
    assert_eq!(taker, follower);
}
