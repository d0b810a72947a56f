//! In a new pack, no step of an ally brings a hero to harm.

use super::prelude::*;
use crate::world::monster::Windup;

/// The brute is about to smash these cells.
fn smashing(mut game: Game, cells: &[Pos]) -> Game {
    let mark = game.dungeon.content().marks.find("smash").unwrap();
    game.stage(|_, floor| floor.monsters[0].windup = Some(Windup { mark, cells: cells.to_vec() }));
    game
}

/// The game with each hero first in turn.
fn in_either_order(game: &Game) -> [Game; 2] {
    [0, 1].map(|rounds| {
        let mut game = game.clone();
        game.stage(|heroes, _| heroes[0].rounds = rounds);
        game
    })
}

#[test]
fn a_hero_under_a_mark_gets_the_cell_that_an_ally_chose_too() {
    let lost = |game: Game| {
        in_either_order(&smashing(game, &[at(1, 0)])).map(|mut game| {
            game.round([(ADA, go(E)), (BO, go(W))]);
            (100 - game.health(ADA), game.pos(ADA))
        })
    };
    assert_eq!(lost(Game::new_pack("b@.@")), [(0, at(2, 0)); 2]);
    assert!(lost(Game::new("b@.@"))[1].0 > 0, "classic is frozen");
}

#[test]
fn of_two_who_flee_to_one_cell_neither_is_hurt() {
    let game = smashing(Game::new_pack("#@# b#. #@#"), &[at(1, 0), at(1, 2)]);
    for mut game in in_either_order(&game) {
        game.round([(ADA, go(SE)), (BO, go(NE))]);
        assert_eq!([ADA, BO].map(|name| game.health(name)), [100, 100]);
    }
}

#[test]
fn a_swap_comes_after_the_allys_own_action() {
    for mut game in in_either_order(&Game::new_pack("@@g")) {
        let events = game.round([(BO, go(E)), (ADA, go(E))]);
        assert!(events[0].starts_with("Bo hits goblin"), "{events:?}");
    }
    for mut game in in_either_order(&Game::new_pack("@@@.")) {
        assert_eq!(game.round([(BO, go(E)), (ADA, go(E)), (CY, go(E))]), NOTHING);
        assert_eq!([ADA, BO, CY].map(|name| game.pos(name).x), [1, 2, 3]);
    }
    let mut game = Game::new_pack("@@");
    assert_eq!(game.round([(BO, go(W)), (ADA, go(E))]), NOTHING);
    assert_eq!((game.pos(ADA), game.pos(BO)), (at(1, 0), at(0, 0)));
}

#[test]
fn no_swap_takes_an_ally_towards_an_enemy_or_into_its_sight() {
    for (map, way) in [("g...@@", E), ("g..@ ###@", S)] {
        assert_eq!(Game::new_pack(map).refusal(ADA, go(way)), Refusal::SwapIntoHarm, "{map}");
    }
    Game::new_pack("@@...g").act(go(E));
}

#[test]
fn an_idle_hero_is_moved_one_step_at_most_and_steps_back() {
    let mut game = Game::new_pack("@@@..");
    game.round([(BO, go(E))]);
    assert_eq!((game.pos(CY), game.refusal(ADA, go(E))), (at(1, 0), Refusal::Dragging));
    game.round([(BO, go(E))]);
    assert_eq!(game.pos(CY), at(2, 0));
    game.repeat(2, go(E));
    assert_eq!((game.pos(ADA), game.pos(CY)), (at(2, 0), at(1, 0)));
}
