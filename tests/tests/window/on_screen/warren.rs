//! A class is chosen in a real window, and its lamp, voice and abilities reach a real server.

use deepwarren_sdk::protocol::{Action, EchoKind, Event};
use serde_json::json;

use crate::desktop::Desktop;
use crate::game::Game;
use crate::table::Table;

#[test]
fn a_ranger_is_chosen_hoods_its_lamp_calls_out_and_shoots() {
    let map = ["##########", "#@.......#", "#.@......#", "#........#", "##########"];
    let brute = json!({"kind": "brute", "x": 8, "y": 2, "state": "asleep"});
    let practice = json!({"pack": "warren", "map": map, "monsters": [brute]});
    let (desktop, mut table) = (Desktop::start(), Table::set(practice));
    let game = Game::start(&desktop, &table.flags);
    game.await_title("Choose a class");
    game.press("Right Right Return");
    game.await_title("stage, floor 1");
    let class = table.until(|_, game| game.party().first()?.class.clone());
    assert_eq!(class, "ranger");

    game.press("F4 bracketleft Return");
    let called = table.until(|_, game| {
        let view = game.view().filter(|view| view.allies().any(|ally| ally.hooded))?;
        view.echoes.iter().find(|it| it.kind == EchoKind::CallOut)?.what.clone()
    });
    assert_eq!(called, "brute");

    game.press("f f");
    table.until(|_, game| game.waiting().map(drop));
    table.act(Action::Wait);
    let ability = table.until(|_, game| {
        game.view()?.events.iter().find_map(|event| match event {
            Event::Performed { ability, .. } => Some(ability.clone()),
            _ => None,
        })
    });
    assert_eq!(ability, "night_shot");
}

#[test]
fn a_key_closes_the_prologue_and_others_open_a_chest_and_buy_a_ware() {
    let map = ["##########", "#@.......#", "#.@......#", "#........#", "##########"];
    let practice = json!({"pack": "warren", "map": map, "items": ["coin", "coin"],
        "ground": [{"kind": "chest", "x": 3, "y": 2}],
        "loot": [{"kind": "net", "x": 2, "y": 3, "price": 2}]});
    let (desktop, mut table) = (Desktop::start(), Table::set(practice));
    let game = Game::start(&desktop, &format!("{} --class dwarf", table.flags));
    game.await_title("stage, floor 1");
    table.until(|_, game| game.view()?.allies().next().map(drop));

    game.press("Return Right");
    table.until(|_, game| game.view()?.grounds.is_empty().then_some(()));
    game.press("Down g");
    let bought = table.until(|_, game| {
        game.view()?.events.iter().find_map(|event| match event {
            Event::PickedUp { item, .. } => Some(item.clone()),
            _ => None,
        })
    });
    assert_eq!(bought, "net");
}
