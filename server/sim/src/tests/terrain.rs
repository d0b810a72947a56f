//! Grass, doors, water, rubble and fire, and what a hero remembers of them.

use super::prelude::*;

#[test]
fn tall_grass_hides_a_hero_until_it_is_trampled() {
    let mut game = Game::new("@&.g");
    assert_eq!(game.act(Wait), NOTHING);
    assert_eq!(game.picture(), ["@&"]);
    assert_eq!(game.act(go(E))[0], "goblin noticed");
    assert_eq!(game.client(ADA).map[at(1, 0)], ';');
}

#[test]
fn a_door_opens_when_entered_and_breaks_sight_when_shut() {
    let mut game = Game::new("@+.G");
    assert_eq!(game.picture(), ["@+"]);
    game.act(go(E));
    game.act(go(W));
    assert_eq!(game.picture(), ["@/.g"]);
    game.act(Action::Close { dir: E });
    assert_eq!(game.picture(), ["@+"]);
}

#[test]
fn a_hunter_opens_a_door_that_was_shut_on_it() {
    let mut game = Game::new("@/..g");
    game.act(Wait);
    game.act(Action::Close { dir: E });
    assert_eq!(game.repeat(2, Wait), ["goblin hits Ada 2"]);
}

#[test]
fn nobody_dodges_in_water() {
    let misses = |map| {
        let mut game = Game::ruled(map, "hero.dodge = 50");
        game.act(go(E));
        game.repeat(30, Wait).iter().filter(|event| event.contains("misses")).count()
    };
    assert!((8..=22).contains(&misses("@.g")));
    assert_eq!(misses("@~g"), 0);
}

fn bombed(map: &str, target: Pos) -> Game {
    let mut game = Game::carrying(map, &["firebomb", "healing_draught"]);
    game.act(throw("firebomb", target));
    game
}

#[test]
fn fire_crosses_a_little_short_grass_and_dies_out() {
    let mut game = bombed("@...;;;;", at(2, 0));
    assert_eq!(game.picture(), ["@!!!;;;;"]);
    game.repeat(3, Wait);
    assert_eq!(game.picture(), ["@!!!!!;;"]);
    game.repeat(3, Wait);
    assert_eq!(game.picture(), ["@...,,;;"]);
}

#[test]
fn fire_runs_through_tall_grass_and_stops_at_water() {
    let mut game = bombed("@.&&&&&~&", at(2, 0));
    game.repeat(10, Wait);
    assert_eq!(game.picture(), ["@.,,,,,~&"]);
    assert_eq!(bombed("@.~.", at(2, 0)).picture(), ["@!~!"]);
}

#[test]
fn flames_cling_for_a_while_unless_water_or_a_draught_puts_them_out() {
    let burned = "Ada burned 3";
    let mut game = bombed("..@.", at(3, 0));
    assert_eq!(game.events(ADA), ["missile firebomb", burned]);
    assert_eq!(game.act(go(W)), [burned]);
    assert_eq!(game.clone().repeat(3, Wait), [burned]);
    assert_eq!(game.act(drink()), ["Ada used healing_draught", "Ada healed 6"]);
    assert_eq!(bombed("~@.", at(2, 0)).act(go(W)), NOTHING);
}

#[test]
fn monsters_will_not_walk_into_fire() {
    let mut game = bombed("@....g", at(2, 0));
    game.repeat(3, Wait);
    assert_eq!(game.picture(), ["@!!!g."]);
}

#[test]
fn a_burning_monster_makes_for_water() {
    let mut game = bombed("@..g~", at(3, 0));
    assert_eq!(game.events(ADA), ["missile firebomb", "goblin noticed"]);
    assert_eq!(game.act(Wait), NOTHING);
}

#[test]
fn rubble_stops_a_knife() {
    let mut game = Game::carrying("@.:.G", &["knife"]);
    assert_eq!(game.act(throw("knife", at(4, 0))), ["missile knife"]);
    assert_eq!(game.view(ADA).loot[0].pos(), at(2, 0));
}

#[test]
fn a_hero_remembers_tiles_as_it_last_saw_them() {
    let mut game = Game::asking("@..+..@", |request| request.sight = Some(2));
    game.act(go(E));
    game.act(go(W));
    for _ in 0..3 {
        game.round([(BO, go(W))]);
    }
    let remembered = |name| game.client(name).map.iter().map(|it| *it.1).collect::<String>();
    assert_eq!([ADA, BO].map(remembered), ["...+   ", " ../..."]);
}
