//! What each ground does to those on it, and what each element does to it.

use super::*;

const ELEMENTS: [&str; 6] = ["fire", "water", "frost", "noise", "light", "force"];

/// Throws an element at ground two steps away.
fn touched(ground: &'static str, element: &'static str) -> Game {
    let mut game =
        stage("....... @...... .......").ground(ground, 3, 1).item(element).play("knight");
    game.act(throw(element, at(3, 1)));
    game
}

#[test]
fn each_ground_meets_each_element_as_its_entry_says() {
    // In the order of `ELEMENTS`. A dash is no change, and a blank is nothing left.
    let table = [
        ("water", ["smoke", "-", "ice", "-", "-", "-"]),
        ("oil", ["fire", "water", "pitch", "-", "-", "-"]),
        ("pitch", ["fire", "-", "-", "-", "-", "-"]),
        ("ice", ["water", "-", "-", "shards", "-", "-"]),
        ("fire", ["-", "smoke", "", "-", "-", "-"]),
        ("glowcaps", ["gas", "-", "", "", "-", "-"]),
        ("shards", ["-", "water", "-", "-", "-", "-"]),
        ("smoke", ["-", "", "water", "-", "-", "-"]),
        ("gas", ["flare", "", "oil", "-", "flare", "-"]),
        ("keg", ["fire", "-", "-", "oil", "-", "oil"]),
        ("candle", ["-", "", "-", "-", "-", "-"]),
    ];
    for (ground, results) in table {
        for (element, result) in ELEMENTS.into_iter().zip(results) {
            let mut game = stage("@...").ground(ground, 1, 0).item(element).play("knight");
            game.act(throw(element, at(1, 0)));
            let result = if result == "-" { ground } else { result };
            assert_eq!(game.ground_at(1, 0).concat(), result, "{element} on {ground}");
        }
    }
}

#[test]
fn water_widens_ice_and_spreads_glowcaps() {
    assert_eq!(touched("ice", "water").cells_of("ice"), 9);
    assert_eq!(touched("glowcaps", "water").cells_of("glowcaps"), 9);
}

#[test]
fn a_flash_off_ice_and_a_noise_in_glowcaps_dazzle_those_beside_them() {
    for (map, element) in [("@..id", "light"), ("@..ud", "noise")] {
        let mut game = stage(map).item(element).play("knight");
        game.act(throw(element, at(3, 0)));
        assert_eq!(game.statuses(0), ["dazzled"]);
    }
}

#[test]
fn a_step_onto_ground_gives_its_status_and_makes_its_noise() {
    for (ground, statuses, loudness) in [
        ("water", &["soaked"][..], 5),
        ("oil", &["greased"], 2),
        ("pitch", &["pinned"], 2),
        ("ice", &[], 2),
        ("fire", &["burning"], 2),
        ("glowcaps", &["glowing"], 2),
        ("shards", &[], 11),
        ("smoke", &[], 2),
    ] {
        let mut game = stage("@.").ground(ground, 1, 0).play("knight");
        game.act(go(E));
        assert_eq!(game.own_statuses(ADA), statuses, "{ground}");
        assert_eq!(game.sounds(), [format!("1,0 {loudness}")], "{ground}");
    }
}

#[test]
fn a_monster_that_walks_onto_ground_gets_the_same() {
    for (map, status) in [("@wr", "soaked"), ("@lr", "greased"), ("@ur", "glowing")] {
        let mut game = stage(map).play("knight");
        game.act(Wait);
        assert_eq!(game.statuses(0), [status]);
    }
}

#[test]
fn fire_runs_along_oil_one_cell_a_round() {
    let mut game = stage("@.fllll").play("knight");
    let fires = [(); 3].map(|()| (game.act(Wait), game.cells_of("fire")).1);
    assert_eq!(fires, [2, 3, 4]);
}

#[test]
fn fire_lights_two_steps() {
    let game = stage("@......f...").dark().play("knight");
    assert_eq!([4, 5, 9, 10].map(|x| game.floor().is_lit(at(x, 0))), [false, true, true, false]);
}

#[test]
fn what_is_pushed_slides_to_the_end_of_the_ice() {
    let mut game = stage("@d.iiii..").play("knight");
    game.act(ability(2, 1, 0));
    assert_eq!(game.foe(0).pos(), at(7, 0));
}

#[test]
fn an_open_lamp_sets_gas_off_with_a_rounds_warning_and_a_hooded_one_does_not() {
    let mut game = stage("@y").play("knight");
    game.act(go(E));
    assert_eq!(
        (game.picture(), game.view(ADA).hazards.len(), game.health(ADA)),
        (vec![".@".to_owned()], 1, 100)
    );
    let mut stayed = game.clone();
    stayed.act(Wait);
    game.act(go(W));
    assert_eq!((stayed.health(ADA), game.health(ADA)), (90, 100));
    assert!(game.sounds().contains(&"1,0 12".to_owned()));

    let mut hooded = stage("@y").play("knight");
    hooded.act(Action::Hood);
    hooded.act(go(E));
    assert_eq!((hooded.ground_at(1, 0), hooded.own_statuses(ADA)), (vec!["gas"], vec!["coughing"]));
}

#[test]
fn a_flare_sets_off_the_gas_beside_it() {
    let mut game = stage("@.yyy").item("fire").play("knight");
    game.act(throw("fire", at(2, 0)));
    game.repeat(5, Wait);
    assert_eq!(game.floor().grounds().count(), 0);
}

#[test]
fn smoke_thins_away_and_pitch_softens_to_oil() {
    let mut game = stage("@z.").ground("pitch", 2, 0).play("knight");
    game.repeat(5, Wait);
    assert_eq!([1, 2].map(|x| game.ground_at(x, 0)), [vec![], vec!["oil"]]);
}

#[test]
fn an_allys_ground_does_nothing_to_a_hero() {
    let mut game = stage("@.... ..@..").item("oil_flask").item("firebomb").play("knight wizard");
    game.round([(ADA, throw("oil_flask", at(3, 0))), (BO, Wait)]);
    assert!(game.view(BO).grounds.iter().all(|it| it.harmless));
    game.round([(ADA, throw("firebomb", at(3, 0))), (BO, go(E))]);
    game.round([(BO, Wait)]);
    assert_eq!(
        (game.ground_at(3, 1), game.health(BO), game.own_statuses(BO)),
        (vec!["fire"], 100, vec![])
    );
}
