//! What two classes can do only together. Each works whichever of the two joined first.

use super::*;

/// Plays a map once for each order of turns. The heroes are Ada and Bo both times.
fn in_both_orders(stage: Stage, classes: &str, check: impl Fn(&mut Game)) {
    for rounds_lived in [0, 1] {
        let mut game = stage.play(classes);
        game.stage(|heroes, _| heroes[0].rounds = rounds_lived);
        check(&mut game);
    }
}

#[test]
fn the_knights_lamp_doubles_the_hooded_rangers_night_shot() {
    in_both_orders(stage("@.....d@").dark(), "ranger knight", |game| {
        game.act(Action::Hood);
        game.round([(ADA, ability(1, 6, 0)), (BO, Wait)]);
        assert!(game.lost(0) >= 10);
        game.round([(BO, Action::Hood)]);
        assert!(!game.sees(ADA, 0));
    });
}

#[test]
fn a_foe_that_is_rimed_and_rammed_slides_and_shatters_against_its_pack() {
    in_both_orders(stage("@@d..d."), "wizard knight", |game| {
        game.round([(BO, ability(2, 2, 0)), (ADA, ability(2, 4, 0))]);
        assert_eq!(game.foe(0).pos(), at(4, 0));
        // Frost 2, the blow 5, the collision 3 and shattering 10.
        assert_eq!([0, 1].map(|it| game.lost(it)), [20, 3]);
        assert_eq!([ADA, BO].map(|it| game.health(it)), [100, 100]);
    });
}

#[test]
fn a_rammed_keg_greases_a_whole_squad_and_no_ally() {
    in_both_orders(stage("..@.d @..d. ....d"), "knight dwarf", |game| {
        game.round([(ADA, ability(2, 2, 1)), (BO, ability(2, 3, 1))]);
        assert_eq!([0, 1, 2].map(|it| game.statuses(it)[0]), ["greased"; 3]);
        assert_eq!(game.own_statuses(BO), NOTHING);
    });
}

#[test]
fn the_kegs_trail_is_a_fuse_for_the_wizards_flame() {
    in_both_orders(stage("@####### @......d"), "wizard dwarf", |game| {
        game.round([(ADA, Wait), (BO, go(E))]);
        game.round([(ADA, go(S)), (BO, Wait)]);
        game.round([(ADA, ability(1, 3, 1)), (BO, ability(2, 6, 1))]);
        assert_eq!(game.lost(0), 0);
        game.repeat(3, Wait);
        assert_eq!((game.cells_of("keg"), game.statuses(0)), (0, vec!["burning"]));
        assert_eq!(game.health(BO), 100);
    });
}

#[test]
fn one_whistler_shatters_a_whole_rimed_line() {
    in_both_orders(stage("@dddd ..@.."), "wizard ranger", |game| {
        game.round([(BO, ability(2, 2, 0)), (ADA, ability(2, 4, 0))]);
        assert_eq!([0, 1, 2, 3].map(|it| game.lost(it)), [12, 15, 12, 12]);
    });
}

#[test]
fn the_ranger_calls_out_a_foe_behind_a_wall_and_breach_buries_it() {
    // The door is shut, so only the ranger hears the bruiser.
    in_both_orders(stage("###### #@+.## #@#r## ######"), "ranger dwarf", |game| {
        let steps =
            |game: &Game| game.view(ADA).echoes.iter().find(|it| it.what.is_some()).cloned();
        let heard = (0..30).find_map(|_| (game.act(Wait), steps(game)).1).unwrap();
        assert_eq!(game.echoes(BO, EchoKind::Footsteps), NOTHING);
        game.act(call_out(heard.x, heard.y));
        assert_eq!(game.echoes(BO, EchoKind::CallOut), [format!("3,{} bruiser", heard.y)]);
        game.round([(BO, ability(1, 2, 2))]);
        assert_eq!((game.lost(0), game.statuses(0)), (15, vec!["pinned"]));
    });
}
