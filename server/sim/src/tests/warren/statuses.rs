//! Each status, on monsters and on heroes.

use super::*;
use crate::world::body::Affliction;

fn afflict(game: &mut Game, id: &str) {
    let status = pack().content.statuses.find(id).unwrap();
    game.dungeon.heroes[0].body.afflict(Affliction { status, rounds: 3, power: 5, maker: None });
    game.stage(|_, _| {});
}

#[test]
fn each_lasts_its_rounds() {
    for (status, rounds) in [
        ("burning", 3),
        ("soaked", 5),
        ("greased", 5),
        ("brittle", 4),
        ("coughing", 4),
        ("pinned", 2),
        ("reeling", 1),
        ("dazzled", 2),
        ("glowing", 8),
        ("deafened", 4),
        ("panicked", 3),
        ("shielded", 5),
    ] {
        let mut game = stage("@d").status(status).play("knight");
        let lasted = (1..20).find(|_| (game.act(Wait), !game.statuses(0).contains(&status)).1);
        assert_eq!(lasted, Some(rounds), "{status}");
    }
}

#[test]
fn the_burning_are_hurt_and_lit_until_water_or_frost_puts_them_out() {
    for element in ["water", "frost"] {
        let mut game = stage("@....d").dark().status("burning").item(element).play("knight");
        game.act(Action::Hood);
        game.act(Wait);
        assert!(game.sees(ADA, 0));
        game.act(throw(element, at(5, 0)));
        assert_eq!((game.lost(0), game.sees(ADA, 0)), (5, false));
    }
}

#[test]
fn the_soaked_cannot_burn_and_their_lamp_is_out() {
    let mut game = stage("@w").dark().play("knight");
    assert!(game.floor().is_lit(at(1, 0)));
    game.act(go(E));
    assert!(!game.floor().is_lit(at(1, 0)));

    let mut game = stage("@r").status("soaked").card("cinder_coat").play("knight");
    game.act(Wait);
    assert_eq!(game.statuses(0), ["soaked"]);
}

#[test]
fn frost_makes_the_soaked_brittle_and_fire_dries_them() {
    for (element, left) in [("frost", &["brittle"][..]), ("fire", &[])] {
        let mut game = stage("@.d").status("soaked").item(element).play("knight");
        game.act(throw(element, at(2, 0)));
        assert_eq!(game.statuses(0), left);
    }
}

#[test]
fn the_greased_are_pushed_twice_as_far_and_catch_from_a_step_away_and_burn_double() {
    let mut game = stage("@d......").status("greased").play("knight");
    game.act(ability(2, 1, 0));
    assert_eq!(game.foe(0).pos(), at(5, 0));

    let mut game = stage("@.df").status("greased").play("knight");
    game.repeat(2, Wait);
    assert_eq!((game.statuses(0), game.lost(0)), (vec!["burning", "greased"], 10));
}

#[test]
fn the_brittle_shatter_once_at_a_collision_or_a_loud_noise() {
    let mut game = stage("@d#").status("brittle").play("knight");
    game.act(ability(2, 1, 0));
    assert_eq!((game.lost(0), game.statuses(0)), (18, vec!["steady"]));

    // A plain blow has noise 5, and a pick's has 6.
    for (class, lost) in [("knight", 5), ("dwarf", 15)] {
        let mut game = stage("@d").status("brittle").play(class);
        game.act(Wait);
        game.act(go(E));
        assert_eq!(game.lost(0), lost);
    }
}

#[test]
fn the_coughing_are_heard_in_the_dark() {
    let mut game = stage("@...D").dark().status("coughing").play("knight");
    game.act(Action::Hood);
    game.act(Wait);
    assert_eq!((game.sees(ADA, 0), game.sounds()), (false, vec!["4,0 5".to_owned()]));
}

#[test]
fn the_pinned_cannot_step_but_can_strike() {
    let mut game = stage("r.@r").status("pinned").play("knight");
    game.repeat(2, Wait);
    assert_eq!((game.foe(0).pos(), game.health(ADA)), (at(0, 0), 92));
    afflict(&mut game, "pinned");
    assert_eq!(game.refusal(ADA, go(W)), Refusal::Rooted);
    game.act(go(E));
    assert_eq!(game.lost(1), 5);
}

#[test]
fn reeling_cancels_a_mark_and_cannot_be_repeated_at_once() {
    let mut game = stage("@b#").item("flash_powder").item("flash_powder").play("ranger");
    game.act(Wait);
    assert!(!game.view(ADA).hazards.is_empty());
    game.act(throw("flash_powder", at(1, 0)));
    assert_eq!((game.view(ADA).hazards.len(), game.health(ADA)), (0, 100));
    game.act(throw("flash_powder", at(1, 0)));
    assert!(!game.view(ADA).hazards.is_empty());
}

#[test]
fn the_dazzled_can_aim_only_at_their_neighbours() {
    let mut game = stage("@....a").status("dazzled").play("ranger");
    game.act(Wait);
    assert_eq!((game.health(ADA), game.foe(0).pos()), (100, at(4, 0)));
    assert!(game.dungeon.check(game.id(ADA), &game.hit(0)).is_ok());
    afflict(&mut game, "dazzled");
    assert!(game.dungeon.check(game.id(ADA), &game.hit(0)).is_err());
}

#[test]
fn the_glowing_are_seen_from_afar_in_the_dark() {
    let seen = |stage: Stage| {
        let mut game = stage.dark().play("knight");
        game.act(Action::Hood);
        game.sees(ADA, 0)
    };
    assert_eq!([stage("@.....D"), stage("@.....D").status("glowing")].map(seen), [false, true]);
}

#[test]
fn the_deafened_hear_no_noise_and_no_call_out() {
    let mut game = stage("@.@.").play("knight wizard");
    afflict(&mut game, "deafened");
    game.round([(BO, call_out(3, 0))]);
    game.round([(BO, go(E))]);
    assert_eq!(game.view(ADA).echoes, []);

    let mut game = stage("@...... ######. ######. #####R.").status("deafened").play("ranger");
    game.act(ability(2, 6, 0));
    assert_eq!(game.states(), [Asleep]);
}

#[test]
fn the_panicked_run_and_shout() {
    let mut game = stage("@r.....").status("panicked").play("knight");
    game.repeat(2, Wait);
    assert_eq!((game.foe(0).pos(), game.sounds()), (at(3, 0), vec!["3,0 4".to_owned()]));
}

#[test]
fn a_shield_takes_a_blow() {
    let mut game = stage("@d").status("shielded").play("knight");
    game.repeat(2, go(E));
    assert_eq!(game.lost(0), 5);
}
