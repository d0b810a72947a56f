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
