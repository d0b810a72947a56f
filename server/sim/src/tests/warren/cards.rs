//! The card table, and each card's rule.

use deepwarren_protocol::Card;

use super::*;

const COVER: Action = Action::Ability { slot: 1, at: None, dir: None };

fn knight(map: &str, card: &'static str) -> Game {
    stage(map).card(card).play("knight")
}

fn in_the_dark(map: &str, card: &'static str) -> Game {
    let mut game = stage(map).dark().card(card).play("knight");
    game.act(Action::Hood);
    game
}

#[test]
fn half_the_deck_carries_a_rule_and_each_rule_has_a_test_here() {
    let (pack, tests) = (Pack::warren(), include_str!("cards.rs"));
    let ruled: Vec<_> = pack.catalog().cards.iter().filter(|it| it.1.face.is_some()).collect();
    assert_eq!(ruled.len(), 26);
    for (id, _) in ruled {
        assert!(tests.contains(&format!("fn {id}_")), "{id}");
    }
}

#[test]
fn one_of_three_is_placed_and_a_run_keeps_the_rules_beneath_it() {
    let mut stage = stage("@");
    stage.0.experience = 10_000;
    let (mut game, mut kept, mut buried) = (stage.play("knight"), 0, 0);
    let rule_of = |card: Card| {
        let cards = pack().catalog().cards.clone();
        cards.into_iter().find(|it| it.1.face == Some(card)).map(|it| it.0)
    };
    while game.client(ADA).sheet.cards.draws > 0 {
        game.act(Draw);
        let table = game.client(ADA).sheet.cards.clone();
        let (stack, shown) = (&table.stacks[0], &table.shown);
        let nth =
            (0..3).max_by_key(|&it| (shown[it].runs_on(stack.top), rule_of(shown[it]))).unwrap();
        game.act(Action::Choose { card: nth as i64 + 1 });
        let events = game.act(Action::Place { stack: 1 });

        let is_run = shown[nth].runs_on(stack.top);
        let beneath = stack.alive.iter().map(|it| it.to_string());
        let alive: Vec<_> = beneath.filter(|_| is_run).chain(rule_of(shown[nth])).collect();
        let now = &game.client(ADA).sheet.cards;
        assert_eq!(now.stacks[0].alive, alive);
        assert_eq!(now.shown, [], "the other two go under the deck");
        kept += usize::from(is_run) * stack.alive.len();
        buried += events.iter().filter(|it| it.starts_with("buried")).count();
    }
    assert!(kept > 0 && buried > 0, "{kept} kept, {buried} buried");
}

#[test]
fn borrowed_eyes_aims_at_what_a_friend_has_called_out() {
    let mut game = stage("@.....D.@").dark().card("borrowed_eyes").play("ranger knight");
    game.round([(ADA, Action::Hood)]);
    game.round([(BO, Action::Hood)]);
    assert_eq!(game.refusal(ADA, ability(1, 6, 0)), Refusal::Unseen);
    let mut far = game.clone();
    far.round([(BO, call_out(6, 0))]);
    assert_eq!(far.statuses(0), ["glowing", "singled_out"]);
    game.round([(BO, go(W))]);
    game.round([(BO, call_out(6, 0))]);
    assert!(!game.sees(ADA, 0));
    game.act(ability(1, 6, 0));
    // Night shot's 6, on a foe that the friend has singled out.
    assert_eq!(game.lost(0), 10);
}

#[test]
fn last_candle_leaves_a_light_where_a_foe_fell() {
    let mut game = in_the_dark("@g...", "last_candle");
    assert!(game.act(go(E)).contains(&"triggered last_candle".to_owned()));
    assert!(game.floor().is_lit(at(3, 0)));
    game.repeat(9, Wait);
    assert!(!game.floor().is_lit(at(3, 0)));
}

#[test]
fn night_supper_heals_for_a_kill_in_the_dark_and_halves_a_draught() {
    for (light, fed) in [("", 55), ("**", 50)] {
        let mut game =
            stage("@g").lit(light).card("night_supper").item("healing_draught").play("knight");
        game.set_health(ADA, 50);
        game.act(Action::Hood);
        game.act(go(E));
        assert_eq!(game.health(ADA), fed);
        game.act(drink());
        assert_eq!(game.health(ADA), fed + 15);
    }
}

#[test]
fn snuffers_knife_dazzles_only_from_the_dark() {
    for (mut game, statuses) in
        [(in_the_dark("@d", "snuffers_knife"), 1), (knight("@d", "snuffers_knife"), 0)]
    {
        game.act(go(E));
        assert_eq!(game.statuses(0), ["dazzled"][..statuses]);
    }
}

#[test]
fn jack_in_the_lamp_panics_neighbours_as_the_hood_opens() {
    let mut game = in_the_dark("@dd", "jack_in_the_lamp");
    game.act(Wait);
    game.act(Action::Hood);
    assert_eq!([0, 1].map(|it| game.statuses(it)), [vec!["panicked"], vec![]]);
}

#[test]
fn chimney_sweep_hides_a_hero_in_danger() {
    let mut game = knight("@...d", "chimney_sweep");
    game.act(Action::Hood);
    assert_eq!((game.ground_at(0, 0), game.sees(ADA, 0)), (vec!["smoke"], false));
    assert_eq!(in_the_dark("@...", "chimney_sweep").cells_of("smoke"), 0);
}

#[test]
fn thrown_voice_moves_the_sound_of_steps() {
    let mut game = knight("@.....", "thrown_voice");
    game.act(call_out(5, 0));
    game.act(go(E));
    assert_eq!(game.sounds(), ["5,0 5"]);
}

#[test]
fn held_breath_makes_one_blow_silent_and_pinning() {
    let mut game = knight("@d", "held_breath");
    game.act(Wait);
    game.act(go(E));
    assert_eq!((game.statuses(0), game.sounds()), (vec!["pinned"], vec![]));
    game.act(go(E));
    assert_eq!(game.sounds(), ["1,0 5"]);
}

#[test]
fn ringing_skull_readies_abilities_at_a_blast_and_deafens() {
    let mut game = stage("##### #@#.# #x### #####").card("ringing_skull").play("dwarf");
    game.act(ability(1, 2, 1));
    assert_eq!(game.ready_in(ADA), [4, 0]);
    game.act(go(S));
    assert_eq!((game.ready_in(ADA), game.own_statuses(ADA)), (vec![0, 0], vec!["deafened"]));
}

#[test]
fn town_crier_makes_a_noise_where_it_points() {
    let mut game = stage("@....d").status("brittle").card("town_crier").play("knight");
    game.act(call_out(5, 0));
    assert_eq!((game.sounds(), game.lost(0)), (vec!["0,0 3".to_owned(), "5,0 7".to_owned()], 10));
}

#[test]
fn cats_feet_creeps_up_and_doubles_the_blow() {
    let mut game = knight("@.D", "cats_feet");
    game.act(go(E));
    assert_eq!(game.sounds(), NOTHING);
    assert!(game.act(go(E))[0].starts_with("Ada ambushes dummy"));
    assert!(game.lost(0) > 8);
}

#[test]
fn skittles_passes_a_push_on() {
    let mut game = knight("@dd...", "skittles");
    game.act(ability(2, 1, 0));
    assert_eq!([0, 1].map(|it| game.foe(it).pos().x), [1, 4]);
}

#[test]
fn shoulder_first_pushes_with_a_plain_blow() {
    let mut game = knight("@d..", "shoulder_first");
    game.act(go(E));
    assert_eq!(game.foe(0).pos(), at(2, 0));
}

#[test]
fn elbow_room_clears_a_crowd_but_not_one_foe() {
    let mut game = knight("..d@d..", "elbow_room");
    game.act(Wait);
    assert_eq!([0, 1].map(|it| game.foe(it).pos().x), [0, 6]);
    let mut game = knight("@d..", "elbow_room");
    game.act(Wait);
    assert_eq!(game.foe(0).pos().x, 1);
}

#[test]
fn matador_throws_back_a_foe_that_misses() {
    let mut game = stage("@r..").card("matador").item("felt_boots").play("wizard");
    game.act(equip("felt_boots"));
    let missed = |events: Vec<String>| events.contains(&"bruiser misses Ada 0".to_owned());
    assert!((0..20).any(|_| missed(game.act(Wait))));
    assert_eq!((game.foe(0).pos(), game.statuses(0)), (at(2, 0), vec!["pinned"]));
}

#[test]
fn cold_heels_leaves_ice_only_in_danger() {
    for (map, ice) in [(".@..d", 1), (".@...", 0)] {
        let mut game = knight(map, "cold_heels");
        game.act(go(W));
        assert_eq!(game.ground_at(1, 0), ["ice"][..ice]);
    }
}

#[test]
fn cinder_coat_burns_attackers_and_fears_water() {
    let mut game = knight("@r", "cinder_coat");
    game.act(Wait);
    assert_eq!((game.statuses(0), game.lost(0)), (vec!["burning"], 2));
    let mut game = knight("@w", "cinder_coat");
    game.act(go(E));
    assert_eq!(game.health(ADA), 99);
}

#[test]
fn butter_fingers_greases() {
    let mut game = knight("@d", "butter_fingers");
    game.act(go(E));
    assert_eq!(game.statuses(0), ["greased"]);
}

#[test]
fn wet_blanket_soaks_the_foes_around_a_kill() {
    let mut game = knight("@gdd", "wet_blanket");
    game.act(go(E));
    assert_eq!([1, 2].map(|it| game.statuses(it)), [vec!["soaked"], vec![]]);
    assert_eq!(game.own_statuses(ADA), ["soaked"]);
}

#[test]
fn first_frost_freezes_with_one_blow_and_shatters_with_the_next() {
    let mut game = stage("@d").status("soaked").card("first_frost").play("knight");
    game.act(go(E));
    assert_eq!((game.statuses(0), game.lost(0)), (vec!["brittle"], 5));
    game.act(go(E));
    assert_eq!((game.statuses(0), game.lost(0)), (vec![], 20));
}

#[test]
fn wildfire_spreads_from_a_burning_foe() {
    let mut stage = stage("@d dd").card("wildfire");
    stage.0.monsters[0].statuses.push("burning".into());
    let mut game = stage.play("knight");
    game.act(go(E));
    assert_eq!([1, 2].map(|it| game.statuses(it)), [["burning"]; 2]);
    assert_eq!(game.own_statuses(ADA), NOTHING);
}

#[test]
fn second_knock_strikes_the_cell_again_next_round() {
    let mut game = knight("@d", "second_knock");
    game.act(go(E));
    assert_eq!(game.lost(0), 5);
    game.act(Wait);
    assert_eq!(game.lost(0), 8);
}

#[test]
fn forged_orders_moves_a_smash_off_the_hero() {
    let mut game = knight("... .@b ...", "forged_orders");
    game.act(Wait);
    game.act(call_out(1, 1));
    game.act(Wait);
    assert_eq!(game.health(ADA), 100);
}

#[test]
fn changing_guard_strikes_as_it_swaps() {
    let mut game = stage("@@d").card("changing_guard").play("knight wizard");
    game.round([(ADA, go(E)), (BO, Wait)]);
    assert_eq!((game.pos(ADA), game.lost(0)), (at(1, 0), 5));
}

#[test]
fn encore_readies_abilities_on_a_kill() {
    let mut game = knight("@g", "encore");
    game.act(COVER);
    game.act(go(E));
    assert_eq!(game.ready_in(ADA), [0, 0]);
}

#[test]
fn flourish_shields_a_hero_that_uses_an_ability() {
    let mut game = knight("@.d", "flourish");
    game.act(COVER);
    assert_eq!(game.view(ADA).you.shield, 2);
}
