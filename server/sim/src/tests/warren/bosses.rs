//! The three bosses and their phases.

use super::*;

const HALL: &str =
    "...........  ...........  ...........  @..........  ...........  ...........  ...........";

#[test]
fn mother_tallow_mends_at_a_lit_stove_and_not_at_one_that_is_damped() {
    let kitchen = |stove| {
        stage(HALL).monster("mother_tallow", 7, 3).health(60).ground(stove, 8, 3).play("knight")
    };
    for (stove, lost) in [("stove", 24), ("cold_stove", 40)] {
        let mut game = kitchen(stove);
        game.act(Wait);
        assert_eq!(game.lost(0), lost);
    }
}

#[test]
fn at_half_health_mother_tallow_rakes_out_her_stoves_and_hurls_coals() {
    let hall = stage(HALL).monster("mother_tallow", 6, 3).health(50);
    let mut game = hall.ground("stove", 9, 1).ground("stove", 9, 5).play("knight");
    game.act(Wait);
    assert_eq!((game.cells_of("stove"), game.cells_of("cold_stove")), (0, 2));
    assert!(game.marked().contains(&(0, 3)));
    game.act(Wait);
    assert_eq!(game.ground_at(0, 3), ["fire"]);
}

#[test]
fn mother_tallow_cannot_rake_out_a_stove_through_a_wall() {
    let hall = stage("@....#..").monster("mother_tallow", 4, 0).health(50);
    let mut game = hall.ground("stove", 6, 0).play("knight");
    game.act(Wait);
    assert_eq!(game.ground_at(6, 0), ["stove"]);
}

#[test]
fn the_listeners_plates_turn_all_harm_until_a_gong_is_beaten() {
    let hall = || {
        stage(HALL).monster("old_listener", 1, 3).health(100).status("pinned").ground("gong", 0, 2)
    };
    let mut plated = hall().item("jar_of_glass").play("wizard");
    plated.act(Wait);
    plated.act(plated.hit(0));
    assert_eq!(plated.lost(0), 1);

    let mut rung = hall().play("wizard");
    rung.act(go(N));
    rung.act(rung.hit(0));
    assert_eq!(rung.lost(0), 5);
}

#[test]
fn the_listener_charges_a_gong_that_is_beaten_and_rings_its_own_plates_loose() {
    let mut game =
        stage(HALL).monster("old_listener", 7, 2).health(100).ground("gong", 1, 2).play("knight");
    game.act(go(NE));
    assert_eq!((game.marked().len(), game.statuses(0)), (5, vec![]));
    game.act(Wait);
    assert_eq!((game.foe(0).pos(), game.statuses(0)), (at(2, 2), vec!["exposed"]));
}

#[test]
fn at_half_health_the_listener_screams_the_gongs_to_shards() {
    let mut game =
        stage(HALL).monster("old_listener", 7, 3).health(50).ground("gong", 5, 1).play("knight");
    game.act(Wait);
    assert_eq!(game.ground_at(5, 1), ["shards"]);
    assert!(game.statuses(0).contains(&"shed") && game.seen(ADA).contains(&"ear_hound"));
}

fn court(seed: u64, classes: &str) -> Game {
    let mut hall = stage(
        "...........  ...........  @..........  @..........  @..........  ...........  ...........",
    );
    hall.0.seed = Some(seed.to_string());
    let mut game = hall.monster("king", 4, 3).play(classes);
    game.act(Wait);
    game
}

#[test]
fn each_class_sees_through_one_double_of_the_king_and_friends_tells_add_up() {
    let game = court(1, "knight wizard dwarf");
    for (name, tell) in [(ADA, "timid_double"), (BO, "wax_double"), (CY, "straw_double")] {
        let seen = game.seen(name);
        assert_eq!(
            seen.iter().filter(|&&it| it != "king").collect::<Vec<_>>(),
            [&tell],
            "{seen:?}"
        );
        assert_eq!(seen.len(), 5);
    }
}

#[test]
fn nothing_that_a_hero_is_sent_tells_which_of_the_kings_is_real() {
    let place_of = |game: &Game, kind| game.monster(kind).pos();
    let games: Vec<_> = (0..40).map(|seed| court(seed, "ranger")).collect();
    let real: std::collections::BTreeSet<_> = games.iter().map(|it| place_of(it, "king")).collect();
    assert_eq!(real.len(), 5);
    let alike = games
        .iter()
        .filter(|it| place_of(it, "padded_double") == place_of(&games[0], "padded_double"));
    let alike: Vec<_> = alike.collect();
    assert!(alike.iter().any(|it| place_of(it, "king") != place_of(alike[0], "king")));
    for game in &alike {
        assert_eq!(game.view(ADA), alike[0].view(ADA));
    }
}

#[test]
fn a_blow_bursts_a_double_and_the_wounded_king_hides_again_in_the_dark() {
    let mut game = stage(HALL).monster("straw_double", 1, 3).play("knight");
    while game.foe(0).is_alive() {
        game.act(game.hit(0));
    }
    assert!(game.view(ADA).round < 3 && game.own_statuses(ADA) == ["coughing"]);

    let mut game =
        stage(HALL).monster("king", 7, 3).health(40).ground("brazier", 9, 1).play("knight");
    game.repeat(3, Wait);
    assert_eq!(game.ground_at(9, 1), ["cold_brazier"]);
    assert!(
        game.floor().living().count() > 5
            && game.floor().living().all(|(_, it)| it.body.health.now() == 40)
    );
}

#[test]
fn a_leader_grows_with_the_heroes_who_are_in_its_fight() {
    let mut game = stage(&format!("@....{}@", ".".repeat(30)))
        .monster("chief", 4, 0)
        .status("pinned")
        .play("knight wizard");
    game.stage(|_, floor| floor.custom = false);
    game.act(Wait);
    let alone = game.foe(0).body.health.max();
    assert_eq!(alone, pack().catalog().monsters["chief"].health);
    game.stage(|heroes, _| heroes[1].body.pos = at(9, 0));
    game.round([(ADA, Wait), (BO, Wait)]);
    assert!(game.foe(0).body.health.max() > alone * 3 / 2);
}

#[test]
fn the_king_never_changes_places_with_a_double_that_he_did_not_make() {
    for seed in 0..20 {
        let mut hall = stage("@.......#.  ........#.  ........#.");
        hall.0.seed = Some(seed.to_string());
        let mut game = hall.monster("king", 4, 1).monster("wax_double", 9, 1).play("knight");
        game.act(Wait);
        assert!(game.monster("king").pos().x < 8);
    }
}
