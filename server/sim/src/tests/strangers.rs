//! What others can and cannot do to a party by coming and going.

use deepwarren_protocol::{Practice, ServerMessage};

use super::game::pinned_rules;
use super::prelude::*;
use crate::Dungeon;

/// All that Ada and Bo would be told on coming back.
fn briefings(game: &Game) -> Vec<ServerMessage> {
    [ADA, BO].iter().flat_map(|name| game.dungeon.briefing(game.id(name))).collect()
}

/// Ada and Bo have logged off, and Cy has joined.
fn visited(map: &str, rules: &str) -> (Game, Game) {
    let mut game = Game::ruled(map, rules);
    game.make(ADA, Input::GoAway);
    game.make(BO, Input::GoAway);
    let left = game.clone();
    game.join(CY);
    (game, left)
}

fn assert_as_left(game: &Game, left: &Game) {
    assert_eq!(briefings(game), briefings(left));
    assert!(game.dungeon.floors == left.dungeon.floors && !game.dungeon.is_over());
    let ended = game.ended(CY).unwrap();
    assert_eq!((ended.undone, &ended.seed), (true, &None));
}

#[test]
fn a_newcomers_death_leaves_the_dungeon_as_the_party_left_it() {
    let (mut game, left) = visited("@@.gg", "");
    game.set_health(CY, 3);
    while game.ended(CY).is_none() {
        game.round([(CY, Wait)]);
    }
    assert_eq!(game.ended(CY).unwrap().outcome, Outcome::Died);
    assert_as_left(&game, &left);
    game.join("Dee");
    assert_eq!(game.health("Dee"), 100);
}

#[test]
fn a_newcomer_who_takes_the_stairs_or_the_crown_takes_nothing_from_the_party() {
    let (mut game, left) = visited("@@.>", "");
    game.round([(CY, go(E))]);
    game.round([(CY, Descend)]);
    let mut back = game.clone();
    back.make(ADA, Input::ComeBack);
    assert_eq!((back.client(ADA).floor.depth, back.pos(ADA)), (1, at(0, 0)));
    game.make(CY, Input::Abandon);
    assert_as_left(&game, &left);

    let (mut game, left) = visited("@@.k", "hero.attack = 99");
    game.round([(CY, go(E))]);
    game.round([(CY, go(E))]);
    assert_eq!(game.ended(CY).unwrap().outcome, Outcome::Won);
    assert_as_left(&game, &left);
}

#[test]
fn a_hero_who_logged_off_in_a_fight_is_not_struck_in_a_newcomers_rounds() {
    let (mut game, _) = visited("g@@.", "");
    (0..2).for_each(|_| _ = game.round([(CY, Wait)]));
    game.make(ADA, Input::ComeBack);
    assert_eq!(game.health(ADA), 100);
}

#[test]
fn what_a_newcomer_did_stands_once_one_of_the_party_comes_back() {
    let (mut game, _) = visited("@@.G", "hero.attack = 99");
    game.round([(CY, go(E))]);
    game.make(ADA, Input::ComeBack);
    game.make(CY, Input::Abandon);
    assert!(game.states().is_empty() && !game.ended(CY).unwrap().undone);
}

#[test]
fn a_stranger_who_waits_for_the_party_to_leave_is_a_newcomer_too() {
    let mut game = Game::ruled("G@.K", "hero.attack = 99\ntribe.wake = 0");
    game.act(go(W));
    game.repeat(50, Wait);
    game.join(CY);
    game.make(ADA, Input::GoAway);
    while game.ended(CY).is_none() {
        let step = [go(E), Wait].into_iter().find(|it| game.dungeon.check(game.id(CY), it).is_ok());
        game.round([(CY, step.unwrap())]);
    }
    assert_eq!((game.ended(CY).unwrap().outcome, game.ended(ADA)), (Outcome::Won, None));
    assert!(game.monster("king").is_alive());
}

#[test]
fn a_fallen_hero_who_has_logged_off_outlasts_the_death_of_the_last_on_the_map() {
    let mut game = Game::carrying(".@#@#@", &["firebomb"]);
    game.set_health(CY, 0);
    game.make(BO, Input::GoAway);
    game.make(CY, Input::GoAway);
    game.repeat(11, Wait);
    game.set_health(ADA, 1);
    game.act(throw("firebomb", at(0, 0)));
    assert_eq!([ADA, BO, CY].map(|name| game.ended(name).is_some()), [true, false, false]);
}

#[test]
fn whoever_joins_after_a_hero_has_given_up_has_what_that_hero_had() {
    for name in [BO, CY] {
        let mut game = Game::carrying("@@.", &["healing_draught"]);
        game.set_health(BO, 30);
        game.round([(BO, drink())]);
        let before = (game.health(BO), game.client(BO).sheet.clone());
        game.make(BO, Input::Abandon);
        game.join(name);
        let sheet = &game.client(name).sheet;
        assert_eq!(
            (game.health(name), &sheet.items, &sheet.cards),
            (before.0, &before.1.items, &before.1.cards)
        );
    }
}

#[test]
fn a_body_that_was_left_on_a_higher_floor_gets_what_the_stairs_give() {
    let mut game = Game::new("@@>");
    game.set_health(ADA, 0);
    game.make(ADA, Input::Abandon);
    let mut above = game.clone();
    above.join(CY);
    assert_eq!(above.client(CY).sheet.status, Status::Fallen);
    game.round([(BO, go(E))]);
    game.round([(BO, Descend)]);
    game.join(CY);
    assert_eq!((game.health(CY), game.client(CY).floor.depth), (30, 2));
}

#[test]
fn giving_up_is_no_way_out_of_a_fight() {
    let mut game = Game::new("@...#.@g");
    game.make(BO, Input::Abandon);
    game.join(CY);
    assert_eq!(game.pos(CY), at(6, 0));
}

#[test]
fn a_monster_matches_the_heroes_who_take_part_and_keeps_its_share_of_health() {
    let leaving: [fn(ActorId) -> Input; 2] = [Input::Abandon, Input::GoAway];
    for leave in leaving.into_iter().map(Some).chain([None]) {
        let mut game = Game::ruled("@...+H ......", "tribe.wake = 0\nsight = 1");
        game.stage(|_, floor| floor.custom = false);
        let alone = game.monster("chief").clone();
        let idlers: Vec<_> = (0..7).map(|nth| format!("Idler {nth}")).collect();
        idlers.iter().for_each(|name| game.join(name));
        game.stage(|heroes, _| heroes.iter_mut().for_each(|it| it.arriving = false));
        while game.monster("chief").id.is_none() {
            game.act(go(E));
        }
        let grown = game.monster("chief").body.health.max();
        assert!(grown > 4 * alone.body.health.max());
        game.stage(|_, floor| floor.monsters[0].body.health.lose(grown / 2));
        leave.iter().for_each(|&leave| idlers.iter().for_each(|name| drop(game.make(name, leave))));
        game.repeat(if leave.is_some() { 1 } else { 100 }, Wait);
        let (chief, max) = (game.monster("chief"), alone.body.health.max());
        assert_eq!((chief.body.health.max(), chief.prowess), (max, alone.prowess));
        assert!((2 * chief.body.health.now() - max).abs() <= 1);
    }
}

#[test]
fn a_hero_scores_for_what_was_earned_while_it_played() {
    let mut game = Game::ruled("G@k# #@@#", "hero.attack = 99\ntribe.wake = 0");
    game.act(go(W));
    let early = game.client(ADA).sheet.experience;
    game.round([(BO, Wait), (ADA, go(E))]);
    game.act(go(E));
    let all = game.client(ADA).sheet.experience;
    assert!(0 < early && early < all);
    let scores = [ADA, BO, CY].map(|name| game.ended(name).unwrap().score);
    assert_eq!(scores, [1100 + all, 1100 + all - early, 0]);
    assert_eq!(game.ended(ADA).unwrap().party, [BO]);
}

#[test]
fn an_upgraded_dungeon_keeps_its_game_and_is_safe_from_then_on() {
    let dungeon = Dungeon::new("old", "1", pinned_rules().into(), &Practice::default());
    let mut game = Game::around(dungeon.unwrap());
    [ADA, BO].into_iter().for_each(|name| game.join(name));
    let before = briefings(&game);
    assert!(game.dungeon.is_legacy() && game.apply(Input::Upgrade).unwrap().is_empty());
    assert_eq!((briefings(&game), game.dungeon.passers_by().len()), (before, 2));
    game.set_health(BO, 64);
    game.make(BO, Input::Abandon);
    game.join(BO);
    assert_eq!(game.health(BO), 64);
}
