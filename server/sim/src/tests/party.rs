//! Heroes going away, falling, rising, joining late and descending.

use super::prelude::*;
use crate::content::names::Name;

fn status(game: &Game, name: &str) -> Status {
    game.client(name).sheet.status
}

fn depth(game: &Game, name: &str) -> u32 {
    game.client(name).floor.depth
}

#[test]
fn an_away_hero_is_not_awaited_and_leaves_the_map_after_three_rounds() {
    let mut game = Game::new("@#@g");
    game.make(BO, Input::GoAway);
    assert_eq!(
        (status(&game, BO), &game.dungeon.groups()[0].playing[..]),
        (Status::Away, &[game.id(ADA)][..])
    );
    game.repeat(6, Wait);
    assert_eq!(game.health(BO), 94);
    assert_eq!(game.dungeon.groups()[0].members, [game.id(ADA)]);
}

#[test]
fn a_hero_comes_back_on_the_same_cell_or_the_nearest_free_one() {
    let mut game = Game::new("@@#.");
    game.make(BO, Input::GoAway);
    game.repeat(3, Wait);
    let mut same = game.clone();
    same.make(BO, Input::ComeBack);
    assert_eq!((same.pos(BO), status(&same, BO)), (at(1, 0), Status::Standing));
    game.act(go(E));
    game.make(BO, Input::ComeBack);
    assert_eq!(game.pos(BO), at(0, 0));
}

#[test]
fn an_away_hero_far_from_the_rest_leaves_the_map_as_they_play() {
    let mut game = Game::asking("@.....@", |request| request.sight = Some(2));
    game.make(BO, Input::GoAway);
    game.repeat(3, Wait);
    assert_eq!(game.dungeon.groups().len(), 1);
}

fn bo_downed() -> Game {
    let mut game = Game::new(">@@c");
    game.set_health(BO, 2);
    let has_run = (Name::new("monsters.scout.run"), 1);
    game.stage(|_, floor| floor.monsters[0].body.cooldowns.uses.extend([has_run]));
    assert_eq!(game.act(Wait), ["scout noticed", "scout hits Bo 2", "Bo downed"]);
    game
}

#[test]
fn a_downed_hero_is_left_alone_and_is_revived_with_a_share_of_an_allys_health() {
    let mut game = bo_downed();
    assert_eq!(game.dungeon.groups()[0].playing, [game.id(ADA)]);
    assert_eq!(game.repeat(9, Wait), NOTHING);
    assert_eq!((status(&game, BO), game.view(BO).you.revivable), (Status::Downed, Some(1)));
    assert_eq!(game.act(go(E)), ["Bo revived"], "nothing strikes it before it can act");
    assert_eq!([ADA, BO].map(|name| game.health(name)), [75, 25]);
    assert_eq!(game.act(Wait), ["scout hits Bo 2"]);
}

#[test]
fn a_hero_revived_in_a_fire_has_a_round_to_leave_it() {
    let mut game = Game::carrying("@@.. ###.", &["firebomb"]);
    game.round([(BO, throw("firebomb", at(2, 0)))]);
    game.set_health(BO, 1);
    assert_eq!(game.act(Wait), ["Bo burned 3", "Bo downed"]);
    assert_eq!(game.act(go(E)), ["Bo revived"]);
}

#[test]
fn after_ten_rounds_a_downed_hero_has_fallen_and_returns_when_an_ally_descends() {
    let mut game = bo_downed();
    game.repeat(10, Wait);
    assert_eq!(status(&game, BO), Status::Fallen);
    assert_eq!(game.view(ADA).allies().count(), 0);
    game.act(go(W));
    game.act(Descend);
    assert_eq!(game.events(BO), ["Bo revived", "Bo healed 30"]);
    assert_eq!((depth(&game, BO), status(&game, BO)), (2, Status::Standing));
    assert_eq!(game.pos(ADA).steps_to(game.pos(BO)), 1);
}

#[test]
fn a_descent_does_not_pull_a_fallen_ally_up_from_below() {
    let mut game = Game::new("@>@");
    game.round([(BO, go(W))]);
    game.round([(BO, Descend)]);
    let mut below = game.dungeon.floors[&2].clone();
    below.depth = 3;
    game.dungeon.floors.insert(3, below);
    game.stage(|heroes, _| heroes[1].depth = 3);
    game.set_health(BO, 0);
    game.act(go(E));
    game.act(Descend);
    assert_eq!((depth(&game, BO), status(&game, BO)), (3, Status::Downed));
}

#[test]
fn descending_heals_and_leaves_those_who_stand_where_they_are() {
    let mut game = Game::new("@>@");
    game.set_health(ADA, 40);
    game.act(go(E));
    assert_eq!(game.act(Descend), ["Ada descended", "Ada healed 30"]);
    assert_eq!(game.events(BO), ["Ada descended"]);
    assert_eq!([ADA, BO].map(|name| depth(&game, name)), [2, 1]);
    assert_eq!(game.dungeon.groups().len(), 2);
}

#[test]
fn an_away_hero_who_descends_does_not_lose_the_run() {
    let mut game = Game::new("@>");
    game.act(go(E));
    game.make(ADA, Input::GoAway);
    game.act(Descend);
    assert!(!game.dungeon.is_over());
}

#[test]
fn a_late_joiner_arrives_beside_the_party_with_its_level_and_gear() {
    let mut game = Game::asking("@>", |request| {
        (request.experience, request.items) = (30, vec!["axe".into(), "enchant_scroll".into()]);
    });
    for action in [equip("axe"), enchant("axe"), go(E), Descend] {
        game.act(action);
    }
    game.apply(Input::Join(BO.into())).unwrap();
    assert_eq!((depth(&game, BO), game.pos(BO).steps_to(game.pos(ADA))), (2, 1));
    let sheet = &game.client(BO).sheet;
    assert_eq!((sheet.level, sheet.cards.draws, sheet.stats.attack), (3, 2, 7));
}

#[test]
fn an_arrival_is_not_struck_in_a_round_that_it_had_no_part_in() {
    let mut game = Game::new("@.g");
    game.apply(Input::Join(BO.into())).unwrap();
    let mut chose = game.clone();
    assert_eq!(game.act(Wait), ["goblin noticed"]);
    assert_eq!(game.act(Wait), ["goblin hits Bo 2"]);
    assert_eq!(
        chose.round([(BO, go(E))]),
        ["Bo hits goblin 4", "goblin noticed", "goblin hits Bo 2"]
    );
}
