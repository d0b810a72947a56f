//! How monsters notice, chase and lose heroes, and how they grow.

use super::prelude::*;
use crate::world::monster::Mind;

#[test]
fn a_goblin_that_sees_a_hero_comes_and_strikes() {
    let mut game = Game::new("@..g");
    assert_eq!(game.act(Wait), ["goblin noticed"]);
    assert_eq!(game.picture(), ["@.g."]);
    assert_eq!(game.repeat(2, Wait), ["goblin hits Ada 2"]);
    assert_eq!(
        game.repeat(2, go(E)),
        ["Ada hits goblin 4", "goblin hits Ada 2", "Ada hits goblin 4", "goblin died"]
    );
}

#[test]
fn a_goblin_behind_a_pillar_or_beyond_the_radius_notices_nothing_and_is_not_sent() {
    for map in ["@.#g", "@........g"] {
        let mut game = Game::new(map);
        assert_eq!(game.view(ADA).actors, []);
        assert_eq!(game.act(Wait), NOTHING);
        assert_eq!(game.states(), [Wandering]);
    }
}

#[test]
fn actors_are_numbered_as_they_are_first_seen() {
    let mut game = Game::new("G+.@..A");
    assert_eq!((game.monster("archer").id, game.monster("goblin").id), (Some(ActorId(2)), None));
    game.repeat(2, go(W));
    assert_eq!(game.monster("goblin").id, Some(ActorId(3)));
}

const CORNER: &str = "g....@.
                      ######.
                      ######.
                      ######.";

#[test]
fn a_goblin_follows_round_a_corner() {
    let mut game = Game::new(CORNER);
    game.act(go(E));
    game.repeat(3, go(S));
    assert_eq!(game.view(ADA).actors, []);
    assert_eq!(game.repeat(5, Wait), ["goblin hits Ada 2"]);
}

#[test]
fn a_goblin_gives_up_where_it_last_saw_the_hero() {
    let mut game = Game::slipping_away("g...@.....", at(8, 0), E);
    assert_eq!(game.monster("goblin").mind, Mind::Hunting { quarry: at(4, 0) });
    game.act(Wait);
    assert_eq!((game.monster("goblin").pos(), game.states()), (at(4, 0), vec![Wandering]));
}

#[test]
fn a_shout_goes_round_corners_but_not_through_doors_or_beyond_earshot() {
    let mut game = Game::new(
        "@...g.+G
         #####.##
         G..G..##
         .#######
         G#######",
    );
    game.act(Wait);
    assert_eq!(game.states(), [Hunting, Asleep, Hunting, Hunting, Hunting]);
    let mut game = Game::new("@.g......GG");
    game.act(Wait);
    assert_eq!(game.states(), [Hunting, Hunting, Asleep]);
}

#[test]
fn a_sleeper_that_is_struck_loses_a_turn() {
    let mut game = Game::new("@G");
    assert_eq!(game.repeat(5, Wait), NOTHING);
    assert_eq!(game.act(go(E)), ["Ada hits goblin 4", "goblin noticed"]);
    assert_eq!(game.act(Wait), ["goblin hits Ada 2"]);
}

#[test]
fn a_sleeper_wakes_only_to_a_hero_in_sight_and_that_takes_its_turn() {
    let mut game = Game::ruled("G#@G", "tribe.wake = 100");
    assert_eq!(game.act(Wait), ["goblin noticed"]);
    assert_eq!(game.act(Wait), ["goblin hits Ada 2"]);
    assert_eq!(game.states(), [Asleep, Hunting]);
}

#[test]
fn monsters_beyond_twice_the_radius_stand_still() {
    let mut game = Game::asking("@#..g#g....", |request| request.sight = Some(2));
    let before = game.floor().monsters.clone();
    game.repeat(10, Wait);
    assert_ne!(game.floor().monsters[0], before[0]);
    assert_eq!(game.floor().monsters[1], before[1]);
}

fn strength(game: &Game) -> (i32, i32, i32) {
    let goblin = game.view(ADA).enemies().next().unwrap();
    (goblin.max_health, goblin.stats.unwrap().attack, goblin.stats.unwrap().defense)
}

#[test]
fn monsters_grow_with_depth() {
    let on_floor = |depth| strength(&Game::asking("@.G", |request| request.depth = Some(depth)));
    assert_eq!([1, 2, 3].map(on_floor), [(8, 2, 0), (16, 3, 1), (24, 4, 2)]);
}

#[test]
fn monsters_grow_with_the_party_once_unless_a_player_drew_them() {
    for (drawn, expected) in [(false, (16, 4, 0)), (true, (8, 2, 0))] {
        let mut game = Game::new("G.+@@@");
        game.stage(|_, floor| floor.custom = drawn);
        game.repeat(2, go(W));
        assert_eq!(strength(&game), expected);
    }
}
