//! The question that each monster asks.

use super::*;

const ROOM: &str = ".........  .........  ..@......  .........  .........";

fn meet(kind: &'static str, x: i32, y: i32) -> Game {
    stage(ROOM).monster(kind, x, y).health(100).play("knight")
}

#[test]
fn a_pot_lid_blocks_the_side_that_it_was_struck_from_until_it_moves() {
    let mut game = stage("@.@").monster("pot_lid", 1, 0).health(100).play("knight knight");
    game.act(Wait);
    let mut blow = |by: &str| {
        let before = game.lost(0);
        game.round([(by, game.hit(0))]);
        game.lost(0) - before
    };
    assert_eq!([ADA, ADA, BO, ADA].map(&mut blow), [5, 1, 5, 5]);
    assert_eq!(game.view(ADA).enemies().next().unwrap().facing, Some(W));

    let mut game = meet("pot_lid", 3, 2);
    game.act(Wait);
    game.act(game.hit(0));
    game.act(go(W));
    game.act(game.hit(0));
    assert_eq!(game.lost(0), 10);
}

#[test]
fn a_bagsnatch_runs_off_with_a_supply_and_drops_it_for_its_owner() {
    let mut game =
        stage("@..........").monster("bagsnatch", 1, 0).item("healing_draught").play("ranger");
    let supplies = |game: &Game| game.count(ADA, "knife") + game.count(ADA, "healing_draught");
    game.repeat(2, Wait);
    assert_eq!(supplies(&game), 1);
    game.repeat(2, Wait);
    assert!(game.foe(0).pos().x > 1);
    while game.foe(0).is_alive() {
        game.act(if game.foe(0).pos().steps_to(game.pos(ADA)) > 3 { go(E) } else { game.hit(0) });
    }
    while game.pos(ADA) != game.foe(0).pos() {
        game.act(go(E));
    }
    assert_eq!((supplies(&game), game.count(ADA, "coin")), (2, 1));
}

#[test]
fn a_shover_butts_a_hero_into_what_is_behind_it() {
    let mut game = meet("shover", 3, 2);
    game.act(Wait);
    assert_eq!((game.pos(ADA), game.health(ADA)), (at(0, 2), 98));
    let mut cornered = stage("@.").monster("shover", 1, 0).play("knight");
    cornered.act(Wait);
    assert_eq!(cornered.health(ADA), 96);
}

#[test]
fn a_pikeman_strikes_over_its_fellow_at_whoever_is_lit() {
    let mut game = stage("@d.").monster("pikeman", 2, 0).dark().play("knight");
    game.act(Wait);
    assert_eq!(game.health(ADA), 97);
    game.act(Action::Hood);
    game.act(Wait);
    assert_eq!(game.health(ADA), 97);
}

#[test]
fn an_archer_cannot_aim_at_a_hooded_hero_until_a_lamp_lugger_lights_it() {
    let hidden = |stage: Stage| {
        let mut game = stage.monster("archer", 3, 0).status("pinned").dark().play("knight");
        game.act(Action::Hood);
        game.repeat(2, Wait);
        game.health(ADA)
    };
    assert_eq!(hidden(stage("@...  ....")), 100);
    assert!(hidden(stage("@...  ....").monster("lamp_lugger", 2, 1)) < 100);
}

#[test]
fn a_wick_pincher_puts_out_a_lamp_or_a_brazier_and_then_stabs_from_the_dark() {
    let mut game = stage(ROOM).monster("wick_pincher", 3, 2).dark().play("knight");
    game.act(Wait);
    assert_eq!((game.own_statuses(ADA), game.health(ADA)), (vec!["snuffed"], 100));
    game.act(Wait);
    assert_eq!(game.health(ADA), 94);

    let mut game = stage(ROOM).monster("wick_pincher", 8, 4).ground("brazier", 7, 1).play("knight");
    game.repeat(3, Wait);
    assert_eq!(game.ground_at(7, 1), ["cold_brazier"]);
}

#[test]
fn a_slop_boy_greases_a_hero_and_the_floor_around_it() {
    let mut game = meet("slop_boy", 5, 2);
    game.act(Wait);
    assert_eq!((game.own_statuses(ADA), game.cells_of("oil")), (vec!["greased"], 5));
}

#[test]
fn a_toad_bursts_into_gas_which_only_an_open_lamp_lights() {
    for (hoods, left) in [(false, "flare"), (true, "gas")] {
        let mut game = stage(ROOM).monster("bellows_toad", 3, 2).health(1).play("knight");
        if hoods {
            game.act(Action::Hood);
        }
        game.act(game.hit(0));
        assert_eq!(game.ground_at(2, 2), [left]);
    }
}

#[test]
fn a_gaffer_hooks_the_farthest_hero_who_does_not_step_off_its_line() {
    let mut game = stage("@.....  ...@..  ......").monster("gaffer", 5, 0).play("knight wizard");
    game.act(Wait);
    assert!(game.marked().contains(&(0, 0)) && !game.marked().contains(&(3, 1)));
    game.act(Wait);
    assert_eq!((game.pos(ADA), game.health(ADA)), (at(4, 0), 96));
}

#[test]
fn a_netter_pins_from_afar() {
    let mut game = meet("netter", 5, 2);
    game.act(Wait);
    assert_eq!(game.refusal(ADA, go(W)), Refusal::Rooted);
}

#[test]
fn three_in_a_coat_falls_apart_when_it_is_pushed() {
    let mut game = meet("three_in_a_coat", 3, 2);
    game.act(game.hit(0));
    assert_eq!(game.seen(ADA), ["three_in_a_coat"]);
    game.act(ability(2, 3, 2));
    assert_eq!(game.seen(ADA), ["coatling"; 3]);
}

#[test]
fn a_rime_hag_soaks_the_dry_and_makes_the_soaked_brittle() {
    let mut game = meet("rime_hag", 6, 2);
    game.repeat(2, Wait);
    assert_eq!(game.own_statuses(ADA), ["soaked"]);
    game.act(Wait);
    assert!(game.own_statuses(ADA).contains(&"brittle"));
}

#[test]
fn an_ear_hound_leaps_at_a_noise_and_not_at_a_hero_who_keeps_still() {
    let mut game = stage(ROOM).monster("ear_hound", 6, 2).status("pinned").play("ranger");
    game.act(Wait);
    assert!(game.foe(0).is_unaware());
    game.act(ability(2, 6, 0));
    assert_eq!(game.marked(), [(6, 0), (6, 1)]);

    let mut game = stage(ROOM).monster("ear_hound", 7, 2).play("knight");
    game.act(go(E));
    game.act(Wait);
    assert_eq!((game.foe(0).pos(), game.health(ADA)), (at(4, 2), 95));
}

#[test]
fn a_pan_banger_brings_goblins_and_deafens() {
    let mut game = meet("pan_banger", 6, 2);
    game.act(Wait);
    assert_eq!((game.own_statuses(ADA), game.seen(ADA).len()), (vec!["deafened"], 3));
}

#[test]
fn a_mole_rider_comes_up_behind_a_hero_in_a_hallway() {
    let mut game = stage("....@...  ####.###").monster("mole_rider", 7, 0).play("knight");
    game.repeat(2, Wait);
    assert_eq!(game.foe(0).pos(), at(3, 0));
}

#[test]
fn a_lamp_moth_flies_at_light_and_leaves_the_hooded_alone() {
    let mut game = stage(ROOM).monster("lamp_moth", 7, 2).dark().play("knight");
    game.repeat(3, Wait);
    assert_eq!((game.health(ADA), game.own_statuses(ADA)), (98, vec!["dazzled"]));
    game.act(Action::Hood);
    game.repeat(3, Wait);
    assert_eq!(game.health(ADA), 98);
}

#[test]
fn a_sawbones_mends_a_hurt_fellow_and_a_taskmaster_whips_one_up() {
    let mut game = stage("@.d..").health(50).monster("sawbones", 4, 0).play("knight");
    game.act(Wait);
    assert_eq!(game.lost(0), 44);
    let mut game = stage("@r...").monster("taskmaster", 4, 0).play("knight");
    game.repeat(2, Wait);
    assert_eq!(game.health(ADA), 100 - 4 - 6);
    assert_eq!(game.view(ADA).actor_at(at(1, 0)).unwrap().stats.unwrap().attack, 6);
}

#[test]
fn a_mummer_passes_for_a_goblin_with_those_who_cannot_tell() {
    let mut game = stage("@.......  @.......").monster("mummer", 4, 0).play("wizard ranger");
    assert_eq!([ADA, BO].map(|it| game.seen(it)), [["goblin"], ["mummer"]]);
    let plain = stage("@.......  @.......").monster("goblin", 4, 0).play("wizard ranger");
    assert_eq!(game.view(ADA), plain.view(ADA));
    assert_eq!(
        game.dungeon.preview(game.id(ADA), &ability(1, 4, 0)),
        plain.dungeon.preview(game.id(ADA), &ability(1, 4, 0))
    );
    game.round([(BO, call_out(4, 0))]);
    assert_eq!(game.echoes(ADA, EchoKind::CallOut), ["4,0 mummer"]);
    game.repeat(4, Wait);
    // Triple its attack of 3, give or take the spread.
    assert!((8..=10).contains(&(200 - game.health(ADA) - game.health(BO))));
}

#[test]
fn long_ned_moves_only_in_the_dark_and_a_blow_on_him_gutters_the_lamp() {
    let mut game = stage("@......").monster("long_ned", 5, 0).health(100).dark().play("knight");
    game.repeat(5, Wait);
    assert_eq!((game.foe(0).pos(), game.health(ADA)), (at(1, 0), 100));
    game.act(game.hit(0));
    assert_eq!(game.health(ADA), 94);

    let mut watched =
        stage("@.@").monster("long_ned", 1, 0).health(100).dark().play("knight wizard");
    watched.act(watched.hit(0));
    assert_eq!(watched.health(ADA), 100);
}

#[test]
fn a_powder_monkey_blows_up_two_rounds_after_it_arrives_or_drops_a_bomb_if_it_does_not() {
    let mut game = meet("powder_monkey", 3, 2);
    game.act(Wait);
    assert!(
        !game.foe(0).is_alive()
            && game.marked().contains(&(2, 2))
            && game.view(ADA).loot.is_empty()
    );
    game.act(Wait);
    assert_eq!(game.health(ADA), 100);
    game.act(Wait);
    assert!(game.health(ADA) <= 84);

    let mut game = stage(ROOM).monster("powder_monkey", 3, 2).health(1).play("knight");
    game.act(game.hit(0));
    assert_eq!(game.view(ADA).loot[0].kind, "firebomb");
}
