//! The chief, the champion and the Goblin King.

use super::prelude::*;

#[test]
fn nobody_descends_in_a_leaders_sight() {
    let mut game = Game::new("@>h");
    game.act(go(E));
    assert_eq!(game.refusal(ADA, Descend), Refusal::Guarded("chief"));
    game.repeat(2, go(E));
    assert_eq!(game.act(Descend), ["Ada descended", "Ada healed 4"]);
}

#[test]
fn a_leader_keeps_its_post_when_the_tribe_shouts() {
    let mut game = Game::new("@g.# ##.# ##.h");
    game.repeat(3, Wait);
    assert_eq!((game.monster("chief").pos(), game.states()), (at(3, 2), vec![Hunting, Wandering]));
}

#[test]
fn a_leader_that_loses_the_hero_goes_back_to_its_post() {
    let mut game = Game::slipping_away("h...@.....", at(8, 0), E);
    game.act(Wait);
    assert_eq!(game.monster("chief").pos(), at(4, 0));
    game.repeat(6, Wait);
    assert_eq!(game.monster("chief").pos(), at(0, 0));
}

#[test]
fn the_champion_charges_down_a_marked_lane() {
    let mut game = Game::new("........ ...@...m ........");
    assert_eq!(game.act(Wait), ["champion noticed", "champion wound_up charge"]);
    assert_eq!(game.picture(), ["........", ".!!@!!!m", "........"]);

    let mut stayed = game.clone();
    assert_eq!(stayed.act(Wait), ["landed charge", "champion hits Ada 6"]);
    assert_eq!(stayed.picture()[1], "...@m...");
    assert_eq!(game.act(go(N)), ["landed charge"]);
    assert_eq!(game.picture(), ["...@....", ".m......", "........"]);
}

#[test]
fn the_champion_whirls_at_a_hero_beside_it_and_then_must_rest() {
    let mut game = Game::new("..... .@m.. .....");
    game.act(Wait);
    assert_eq!(game.picture(), [".!!!.", ".@m!.", ".!!!."]);
    let blow = "champion hits Ada 2";
    assert_eq!(
        game.repeat(4, Wait),
        ["landed smash", "champion hits Ada 6", blow, blow, "champion wound_up smash"]
    );
}

const HALL: &str = ".......
                    .......
                    ..@k...
                    .......
                    .......";

#[test]
fn the_king_calls_guards_three_times_and_they_earn_nothing() {
    let mut game = Game::ruled(HALL, "hero.health = 1000");
    assert_eq!(game.act(Wait), ["king noticed", "goblin summoned", "goblin summoned"]);
    let mut later = game.clone().repeat(30, Wait);
    later.retain(|event| event.ends_with("summoned"));
    assert_eq!(later, ["goblin summoned", "archer summoned", "brute summoned", "shaman summoned"]);

    game.act(game.attack("goblin"));
    assert!(game.act(game.attack("goblin")).contains(&"goblin died".into()));
    assert_eq!(game.client(ADA).sheet.experience, 0);
}

fn without_guards() -> Game {
    Game::ruled(HALL, "tactics.king_calls = 0")
}

#[test]
fn at_half_health_the_king_brings_the_roof_down_as_rubble() {
    let mut game = without_guards();
    assert_eq!(game.act(go(E)), ["Ada hits king 4", "king noticed", "king hits Ada 2"]);
    assert_eq!(game.act(go(E)), ["Ada hits king 4", "king enraged", "king wound_up cave_in"]);
    let marked = game.view(ADA).hazards.clone();
    assert_eq!(game.act(Wait), ["landed cave_in", "king hits Ada 6", "king hits Ada 2"]);
    assert!(marked.len() > 5 && marked.iter().all(|it| game.client(ADA).map[it.pos()] == ':'));
}

#[test]
fn the_king_drops_the_crown_and_taking_it_wins() {
    let mut game = without_guards();
    game.repeat(4, go(E));
    assert_eq!(game.view(ADA).loot[0].kind, "crown");
    assert!(!game.dungeon.is_over());
    assert_eq!(game.act(go(E)), ["Ada picked_up 1 crown"]);
    assert_eq!(game.client(ADA).ended.as_ref().unwrap().outcome, Outcome::Won);
}
