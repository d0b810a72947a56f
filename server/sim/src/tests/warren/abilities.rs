//! Each class's two abilities.

use super::*;
use crate::terrain::tile::Tile;

const COVER: Action = Action::Ability { slot: 1, at: None, dir: None };

#[test]
fn an_ability_rests_four_rounds_and_the_other_does_not() {
    let mut game = stage("@.").play("knight");
    game.act(COVER);
    assert_eq!((game.ready_in(ADA), game.refusal(ADA, COVER)), (vec![4, 0], Refusal::Resting(4)));
    game.repeat(4, Wait);
    assert_eq!(game.act(COVER)[0], "Ada performed cover");
}

#[test]
fn an_ability_that_cannot_work_is_refused_and_costs_nothing() {
    let game = stage("@.# ... ...").play("dwarf");
    assert_eq!(game.refusal(ADA, ability(1, 1, 0)), Refusal::NoWall);
    assert_eq!(game.refusal(ADA, ability(3, 1, 0)), Refusal::NoAbility(3));
    assert_eq!(game.refusal(ADA, ability(2, i32::MAX, i32::MIN)), Refusal::Unseen);
    assert_eq!(game.refusal(ADA, COVER), Refusal::NotAimed);
    assert_eq!(Game::new("@.").refusal(ADA, COVER), Refusal::NoAbility(1));
}

#[test]
fn cover_takes_half_of_a_neighbours_blows_for_two_rounds() {
    let mut game = stage("@@r").play("knight wizard");
    game.round([(BO, Wait), (ADA, COVER)]);
    game.act(Wait);
    assert_eq!([ADA, BO].map(|it| game.health(it)), [96, 100]);
    game.act(Wait);
    assert_eq!([ADA, BO].map(|it| game.health(it)), [96, 96]);
}

#[test]
fn ram_pushes_two_steps() {
    let mut game = stage("@d...").play("knight");
    game.act(Action::Ability { slot: 2, at: None, dir: Some(E) });
    assert_eq!((game.foe(0).pos(), game.lost(0)), (at(3, 0), 5));
}

#[test]
fn both_sides_of_a_rams_collision_are_hurt_and_lose_their_turn() {
    let mut game = stage("@r.r.").play("knight");
    game.act(ability(2, 1, 0));
    assert_eq!([0, 1].map(|it| game.foe(it).pos().x), [2, 3]);
    assert_eq!([0, 1].map(|it| game.lost(it)), [8, 3]);
    assert_eq!([0, 1].map(|it| game.statuses(it)), [["steady"], ["steady"]]);
}

#[test]
fn borrow_flame_takes_a_fire_in_sight_and_throws_it() {
    let mut game = stage("@...... ....d.. f......").play("wizard");
    game.act(ability(1, 4, 1));
    assert_eq!((game.ground_at(0, 2), game.cells_of("fire")), (vec![], 5));
    assert_eq!((game.lost(0), game.own_statuses(ADA)), (3, vec![]));
}

#[test]
fn with_no_fire_borrow_flame_puts_out_the_wizards_lamp() {
    let mut game = stage("@......").lit("....*").play("wizard");
    game.act(ability(1, 4, 0));
    assert_eq!(game.own_statuses(ADA), ["snuffed"]);
    assert!(!game.floor().is_lit(at(0, 0)));
    game.repeat(3, Wait);
    assert!(game.floor().is_lit(at(0, 0)));

    let mut hooded = stage("@...").play("wizard");
    hooded.act(Action::Hood);
    assert_eq!(hooded.refusal(ADA, ability(1, 2, 0)), Refusal::NoFlame);
}

#[test]
fn rime_lays_four_cells_of_ice_and_makes_those_on_them_brittle() {
    let mut game = stage("@.d.dd").play("wizard");
    game.act(ability(2, 2, 0));
    assert_eq!(game.cells_of("ice"), 4);
    assert_eq!([0, 1, 2].map(|it| game.statuses(it)), [vec!["brittle"], vec!["brittle"], vec![]]);
}

#[test]
fn night_shot_is_doubled_only_from_the_dark_at_what_is_lit() {
    let harm = |light, is_hooded| {
        let mut game = stage("@..d").lit(light).play("ranger");
        if is_hooded {
            game.act(Action::Hood);
        }
        let preview = game.dungeon.preview(game.id(ADA), &ability(1, 3, 0)).unwrap();
        game.act(ability(1, 3, 0));
        assert!((preview.caught[0].least..=preview.caught[0].most).contains(&game.lost(0)));
        (preview.caught[0].least + preview.caught[0].most) / 2
    };
    assert_eq!([harm("...*", true), harm("...*", false), harm("", true)], [12, 6, 6]);
}

#[test]
fn a_whistler_draws_a_sleeper_from_behind_a_corner() {
    let mut game = stage("@...... ######. ######. #####R.").play("ranger");
    game.act(ability(2, 6, 0));
    assert_eq!((game.sounds(), game.states()), (vec!["6,0 6".to_owned()], vec![Hunting]));
}

#[test]
fn breach_digs_through_two_walls_and_buries_what_is_beyond() {
    let mut game = stage("####### #.##D.# #@##..# #######").play("dwarf");
    game.act(ability(1, 2, 2));
    assert_eq!(
        [2, 3, 4].map(|x| game.floor().tile(at(x, 2))),
        [Tile::Dirt, Tile::Dirt, Tile::Rubble]
    );
    assert_eq!((game.lost(0), game.statuses(0)), (15, vec!["pinned"]));
    assert_eq!(game.sounds(), ["2,2 10"]);
}

#[test]
fn a_keg_rolls_until_it_meets_somebody_and_trails_oil() {
    let mut game = stage("@...d.").play("dwarf");
    game.act(ability(2, 5, 0));
    assert_eq!(
        [1, 2, 3, 4].map(|x| game.ground_at(x, 0)),
        [vec!["oil"], vec!["oil"], vec!["keg"], vec![]]
    );
}
