//! Giving, hurrying, sharing maps, and seeing what an ally has chosen.

use deepwarren_protocol::Choice;
use serde_json::{Value, json};

use super::game::modded;
use super::prelude::*;

#[test]
fn an_item_is_handed_to_a_neighbour_who_has_room() {
    let mut game = Game::carrying("@@@", &["axe", "firebomb"]);
    let (bo, cy) = (game.id(BO), game.id(CY));
    let before = game.count(BO, "firebomb");
    assert_eq!(game.act(give("firebomb", bo)), ["Ada gave firebomb 2"]);
    assert_eq!([ADA, BO].map(|name| game.count(name, "firebomb")), [before - 1, before + 1]);
    assert_eq!(game.refusal(ADA, give("axe", bo)), Refusal::AllyFull("axe"));
    for nobody in [cy, game.id(ADA), ActorId(99)] {
        assert_eq!(game.refusal(ADA, give("axe", nobody)), Refusal::NoAlly);
    }
}

#[test]
fn a_dropped_item_is_there_for_an_ally_to_take() {
    let mut game = Game::carrying(".@@", &["firebomb"]);
    let before = game.count(BO, "firebomb");
    game.act(put_down("firebomb"));
    assert_eq!(
        (game.events(BO), game.view(BO).loot.len()),
        (vec!["Ada dropped firebomb".into()], 1)
    );
    game.act(go(W));
    game.round([(BO, go(W))]);
    assert_eq!((game.count(BO, "firebomb"), game.view(ADA).loot.len()), (2 * before, 0));
}

#[test]
fn enchantments_can_be_neither_given_nor_left_for_an_ally() {
    let mut game = Game::carrying("@@", &["axe", "enchant_scroll", "enchant_scroll"]);
    game.act(enchant("axe"));
    for item in ["axe", "enchant_scroll"] {
        assert_eq!(game.refusal(ADA, give(item, game.id(BO))), Refusal::Bound(item));
        game.act(put_down(item));
        assert!(game.events(BO).is_empty() && game.view(BO).loot.is_empty());
    }
}

fn hurry() -> Action {
    Action::Hurry { steps: vec![E; 3] }
}

#[test]
fn a_hero_who_sees_no_danger_catches_up_with_a_fight_in_a_third_of_the_rounds() {
    let map = format!("@{}@G", ".".repeat(15));
    let mut game = Game::of_pack(&map, modded("tribe.wake = 0"), |_| {});
    game.repeat(3, hurry());
    assert_eq!((game.pos(ADA).x, game.view(ADA).enemies().count()), (9, 1));
    assert_eq!(game.refusal(ADA, hurry()), Refusal::HurryInDanger);
    assert_eq!(Game::new(&map).refusal(ADA, hurry()), Refusal::NoStride);
}

#[test]
fn a_hurry_stops_at_danger_or_an_obstacle_and_is_one_step_when_nobody_fights() {
    for (map, column) in [("@.+.g.@", 2), ("@.#.@g", 1), ("@.....@", 1)] {
        let mut game = Game::new_pack(map);
        game.act(hurry());
        assert_eq!(game.pos(ADA).x, column, "{map}");
    }
    for steps in [vec![], vec![E; 4]] {
        assert_eq!(Game::new_pack("@.").refusal(ADA, Action::Hurry { steps }), Refusal::Stride(3));
    }
}

#[test]
fn friends_who_meet_in_a_new_pack_share_what_they_have_mapped() {
    for (mut game, far_end) in
        [(Game::new_pack("@+.......@.....>"), '>'), (Game::new("@+.......@.....>"), ' ')]
    {
        assert_eq!(game.client(ADA).map[at(15, 0)], ' ');
        game.act(go(E));
        assert_eq!(game.client(ADA).map[at(15, 0)], far_end);
    }
}

/// What Ada is shown of Bo's action.
fn shown(game: &Game, action: Action) -> Value {
    let choices = game.dungeon.choices(&[game.id(ADA)], &[(game.id(BO), &action)]);
    let [choice]: &[Choice; 1] = choices[0].heroes[..].try_into().unwrap();
    serde_json::to_value(choice).unwrap()
}

#[test]
fn an_allys_step_target_and_burst_are_shown() {
    let game = Game::carrying("@.@g..", &["firebomb"]);
    let (cell, goblin) = (|x| json!({"x": x, "y": 0}), game.monster("goblin").id);
    let id = game.id(BO);
    assert_eq!(shown(&game, go(W)), json!({"id": id, "kind": "move", "path": [cell(1)]}));
    assert_eq!(shown(&game, go(E)), json!({"id": id, "kind": "attack", "target": goblin}));
    let burst = json!({
        "id": id, "kind": "throw", "item": "firebomb", "path": [cell(3)], "target": goblin,
        "area": [cell(2), cell(3), cell(4)],
    });
    assert_eq!(shown(&game, throw("firebomb", at(5, 0))), burst);
}

#[test]
fn only_the_part_of_a_choice_that_is_in_sight_is_shown() {
    let game =
        Game::asking("@...@.g", |it| (it.sight, it.items) = (Some(3), vec!["firebomb".into()]));
    let id = game.id(BO);
    assert_eq!(shown(&game, throw("firebomb", at(6, 0))), json!({"id": id}));
    assert_eq!(shown(&game, go(W)), json!({"id": id, "path": [{"x": 3, "y": 0}]}));
}
