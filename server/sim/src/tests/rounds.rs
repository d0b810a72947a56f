//! Groups, the order of turns, fizzles and swaps.

use super::prelude::*;

fn short_sighted(map: &str) -> Game {
    Game::asking(map, |request| request.sight = Some(2))
}

fn group_sizes(game: &Game) -> Vec<usize> {
    game.dungeon.groups().iter().map(|group| group.members.len()).collect()
}

#[test]
fn heroes_within_twice_the_radius_are_grouped_directly_or_through_others() {
    let mut game = short_sighted(".@.#.@...@");
    assert_eq!(group_sizes(&game), [3]);
    game.act(go(W));
    assert_eq!(group_sizes(&game), [1, 2]);
    game.act(go(E));
    assert_eq!(group_sizes(&game), [3]);
}

#[test]
fn a_group_is_in_danger_when_a_member_sees_an_enemy_or_a_hazard() {
    let danger = |game: &Game| game.dungeon.groups()[0].in_danger;
    assert!(danger(&Game::new("@#@.G")));
    let mut game = Game::carrying("@...#G", &["firebomb"]);
    assert!(!danger(&game));
    game.act(throw("firebomb", at(3, 0)));
    assert!(danger(&game));
}

#[test]
fn another_groups_rounds_move_nothing_and_send_no_view() {
    let mut game = short_sighted("@.....g.@");
    let deliveries = game.apply(Input::Round(vec![(game.id(ADA), Wait)])).unwrap();
    assert!(deliveries.iter().all(|it| it.to == game.id(ADA)));
    assert_eq!((game.view(BO).round, game.states()), (0, vec![Wandering]));
    assert_eq!(game.round([(BO, Wait)]), ["goblin noticed"]);
}

#[test]
fn members_who_did_not_choose_wait_and_live_the_round() {
    let mut game = Game::new("@#@g");
    game.act(Wait);
    assert_eq!(game.events(BO), ["goblin noticed", "goblin hits Bo 2"]);
    assert_eq!(game.view(BO).round, 1);
}

#[test]
fn the_order_of_turns_rotates() {
    let mut game = Game::carrying("@@@", &["axe", "spear"]);
    let mut order = |item| -> Vec<_> {
        let events = game.round([CY, ADA, BO].map(|name| (name, equip(item))));
        events.iter().map(|event| event.split(' ').next().unwrap().to_owned()).collect()
    };
    assert_eq!(order("axe"), [ADA, BO, CY]);
    assert_eq!(order("spear"), [BO, CY, ADA]);
    assert_eq!(order("axe"), [CY, ADA, BO]);
}

#[test]
fn an_attack_whose_target_has_died_fizzles_and_is_no_step_or_lost_knife() {
    for action in [go(W), throw("knife", at(1, 0)), Action::Attack { target: ActorId(2) }] {
        let mut game = Game::carrying("@C@", &["knife"]);
        assert_eq!(
            game.round([(BO, action), (ADA, go(E))]),
            ["Ada hits scout 4", "scout died", "fizzled"]
        );
        assert_eq!((game.pos(BO), game.count(BO, "knife")), (at(2, 0), 1));
    }
}

#[test]
fn a_step_onto_a_cell_just_taken_fizzles_and_is_no_swap() {
    let mut game = Game::new("@.@");
    assert_eq!(game.round([(BO, go(W)), (ADA, go(E))]), ["fizzled"]);
    assert_eq!([ADA, BO].map(|name| game.pos(name).x), [1, 2]);
}

#[test]
fn moving_into_an_ally_swaps_places_and_the_allys_action_fizzles() {
    let mut game = Game::new("@@.");
    assert_eq!(game.round([(BO, go(E)), (ADA, go(E))]), ["fizzled"]);
    assert_eq!([ADA, BO].map(|name| game.pos(name).x), [1, 0]);
}

#[test]
fn a_hero_can_follow_an_ally_who_has_moved_on() {
    let mut game = Game::new(".@@");
    assert_eq!(game.round([(BO, go(W)), (ADA, go(W))]), NOTHING);
    assert_eq!(game.picture(), ["@@."]);
}

#[test]
fn a_swap_never_puts_an_ally_beside_an_enemy_or_into_a_hazard() {
    let mut game = Game::new("G@@");
    assert_eq!(game.refusal(ADA, go(E)), Refusal::SwapIntoHarm);
    game.round([(BO, go(W))]);
    assert_eq!(game.pos(BO), at(1, 0), "a hero may take an ally's place in the fight");

    let mut game = Game::new("@@# ..# ..o");
    game.act(Wait);
    assert_eq!(game.refusal(BO, go(W)), Refusal::SwapIntoHarm);
}

#[test]
fn a_heros_fire_spares_allies_however_it_spreads() {
    let mut game = Game::carrying("@.@;;", &["firebomb"]);
    game.act(throw("firebomb", at(2, 0)));
    for _ in 0..2 {
        game.round([(BO, go(E))]);
    }
    assert!(game.floor().coats.get(game.pos(BO)).is_some());
    assert!(game.view(ADA).is_harmful(game.pos(BO)) && !game.view(BO).is_harmful(game.pos(BO)));
    assert_eq!(game.health(BO), 100);
}

#[test]
fn a_second_firebomb_does_not_take_over_a_fire() {
    let mut game = Game::carrying("@...@", &["firebomb"]);
    game.round([(ADA, throw("firebomb", at(2, 0))), (BO, throw("firebomb", at(2, 0)))]);
    assert_eq!(game.round([(BO, go(W))]), NOTHING);
}
