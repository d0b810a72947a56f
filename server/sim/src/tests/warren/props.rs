//! Props, and the special rooms that are made of them: alone, and with a friend.

use super::*;

#[test]
fn a_prop_fills_its_cell_until_it_is_used_up() {
    let mut game = stage("@.d..").ground("brazier", 1, 0).play("knight");
    assert!(game.view(ADA).tiles.cells().any(|cell| cell == (at(1, 0), 'o')));
    game.act(go(E));
    assert_eq!(
        (game.pos(ADA), game.cells_of("fire"), game.statuses(0)),
        (at(0, 0), 4, vec!["burning"])
    );
    assert!(game.floor().tile(at(1, 0)).is_walkable());
    let game = stage("@.").ground("throne", 1, 0).play("knight");
    assert_eq!(game.refusal(ADA, go(E)), Refusal::Obstacle("throne"));
}

#[test]
fn each_barrel_and_table_does_its_own_thing_to_the_cells_beyond() {
    for (prop, status) in [("oil_barrel", "greased"), ("water_butt", "soaked"), ("table", "steady")]
    {
        let mut game = stage("@.d....").ground(prop, 1, 0).play("knight");
        game.act(go(E));
        assert_eq!(game.statuses(0), [status], "{prop}");
    }
}

#[test]
fn a_body_or_an_arrow_sets_a_prop_off() {
    let mut game = stage("@d...  .....").ground("oil_barrel", 2, 0).play("knight");
    game.act(ability(2, 1, 0));
    assert_eq!(game.cells_of("oil"), 6);
    let mut game =
        stage("@.....  ....d.").ground("powder_keg", 4, 0).status("pinned").play("ranger");
    game.act(ability(1, 4, 0));
    assert_eq!(game.marked().len(), 6);
}

#[test]
fn a_wizard_borrows_a_braziers_flame_and_feels_bodies_beside_it() {
    let mut game = stage("@...d.  ......").ground("brazier", 2, 1).play("wizard");
    game.act(ability(1, 4, 0));
    assert_eq!((game.ground_at(2, 1), game.own_statuses(ADA)), (vec!["cold_brazier"], vec![]));
    let game = stage("@#.d").ground("brazier", 2, 0).play("wizard");
    assert_eq!(game.echoes(ADA, EchoKind::Body), ["3,0"]);
}

#[test]
fn a_lever_a_cage_and_a_chest_are_loud_for_one_and_silent_for_two() {
    for (prop, loudness) in [("lever", 12), ("cage", 12), ("chest", 6)] {
        for (classes, sounds) in
            [("knight", vec![format!("1,0 {loudness}")]), ("knight wizard", vec![])]
        {
            let mut game = stage("@.@  ...").ground(prop, 1, 0).ground("bars", 1, 1).play(classes);
            game.act(go(E));
            assert_eq!(
                game.sounds().into_iter().filter(|it| it.starts_with("1,0")).collect::<Vec<_>>(),
                sounds,
                "{prop}"
            );
            let is_open = game.floor().tile(at(1, i32::from(prop == "lever"))).is_walkable();
            assert!(is_open && (prop == "lever" || !game.view(ADA).loot.is_empty()), "{prop}");
        }
    }
}

#[test]
fn a_portcullis_lifts_for_a_friend_or_a_foe_on_the_plate_and_can_be_forced() {
    for (map, classes, health) in
        [("@.  @.", "knight wizard", 100), ("@.  d.", "knight", 100), ("@.  ..", "knight", 85)]
    {
        let mut game = stage(map).ground("portcullis", 1, 0).ground("plate", 0, 1).play(classes);
        game.act(go(E));
        assert!(game.floor().tile(at(1, 0)).is_walkable());
        assert_eq!(game.health(ADA), health, "{map}");
    }
}

#[test]
fn a_fountain_heals_all_who_are_beside_it_once() {
    let mut game = stage("@.@").ground("fountain", 1, 0).play("knight wizard");
    [ADA, BO].into_iter().for_each(|name| game.set_health(name, 10));
    game.act(go(E));
    assert_eq!([ADA, BO].map(|it| game.health(it)), [50, 50]);
    assert_eq!(game.refusal(ADA, go(E)), Refusal::Obstacle("dry_fountain"));
}

#[test]
fn a_ware_is_taken_only_on_purpose_and_for_its_price() {
    let stall = || stage("@.").ware("net", 1, 0, 2).item("coin");
    let mut poor = stall().play("knight");
    poor.act(go(E));
    assert_eq!((poor.view(ADA).loot.len(), poor.view(ADA).wares[0].price), (0, Some(2)));
    assert_eq!(poor.refusal(ADA, PickUp), Refusal::Price(2));

    let mut rich = stall().item("coin").item("coin").play("knight");
    rich.act(go(E));
    assert_eq!(rich.count(ADA, "net"), 0);
    rich.act(PickUp);
    assert_eq!([rich.count(ADA, "net"), rich.count(ADA, "coin")], [1, 1]);
}

#[test]
fn each_class_sees_only_its_own_pact_and_keeps_it() {
    let shrine = stage("@@").ware("pact_of_thorns", 0, 0, 0).ware("pact_of_night", 0, 0, 0);
    let mut game = shrine.play("knight ranger");
    let offers = [ADA, BO]
        .map(|it| game.view(it).wares.iter().map(|it| it.kind.to_string()).collect::<Vec<_>>());
    assert_eq!(offers, [["pact_of_thorns"], ["pact_of_night"]]);
    game.act(PickUp);
    game.repeat(30, Wait);
    assert_eq!((game.own_statuses(ADA), game.count(ADA, "pact_of_thorns")), (vec!["thorned"], 0));
}

/// A released bot asks for every kind of `loot` that it has none of.
#[test]
fn a_find_with_no_slot_for_it_is_not_among_the_loot() {
    let mut request = stage("@.").0;
    request.loot =
        vec![Placed::new("net", 1, 0), Placed::new("knife", 1, 0), Placed::new("coin", 1, 0)];
    let supplies = [
        "oil_flask",
        "water_skin",
        "frost_vial",
        "smoke_pot",
        "stink_pot",
        "spore_bag",
        "firebomb",
    ];
    request.items = supplies.map(Into::into).into();
    let mut game = Game::empty(Pack::warren(), &request);
    game.join(ADA);
    let kinds = |finds: &[deepwarren_protocol::Loot]| {
        finds.iter().map(|it| it.kind.to_string()).collect::<Vec<_>>()
    };
    assert_eq!(
        (kinds(&game.view(ADA).loot), kinds(&game.view(ADA).wares)),
        (vec!["knife".into(), "coin".into()], vec!["net".into()])
    );
}
