//! Finding traps, and what each does a round after it is set off.

use super::*;

const ROOM: &str = ".......  .......  ..@....  .......  .......  .......  .......";

#[test]
fn a_trap_shows_only_when_it_is_lit_and_within_two_steps() {
    let mut game = stage("@....").trap("noose", 3, 0).play("knight");
    assert!(game.view(ADA).traps.is_empty());
    game.act(go(E));
    game.act(go(W));
    assert_eq!(game.view(ADA).traps[0].pos(), at(3, 0));

    let mut dark = stage("@....").trap("noose", 3, 0).dark().play("knight");
    dark.act(Action::Hood);
    dark.repeat(2, go(E));
    assert!(dark.view(ADA).traps.is_empty());
    dark.act(Action::Hood);
    assert_eq!(dark.view(ADA).traps.len(), 1);
}

#[test]
fn a_trap_that_nobody_has_found_changes_nothing_that_is_sent() {
    let [mut bare, mut trapped] =
        [stage("@d......"), stage("@d......").trap("log", 3, 0)].map(|it| it.play("knight"));
    let (ada, ram) = (bare.id(ADA), ability(2, 1, 0));
    assert_eq!(bare.dungeon.preview(ada, &ram), trapped.dungeon.preview(ada, &ram));
    for action in [call_out(3, 0), Wait] {
        assert_eq!(bare.act(action.clone()), trapped.act(action));
        assert_eq!(bare.view(ADA), trapped.view(ADA));
    }
}

#[test]
fn a_dwarf_feels_traps_and_a_call_out_shows_one_to_friends() {
    let mut game = stage("@@......").trap("noose", 5, 0).play("knight dwarf");
    assert_eq!([ADA, BO].map(|it| game.echoes(it, EchoKind::Trap)), [vec![], vec!["5,0 noose"]]);
    game.round([(BO, call_out(5, 0))]);
    assert_eq!(game.view(ADA).traps[0].kind, "noose");
}

#[test]
fn every_trap_marks_first_and_one_step_gets_clear() {
    for trap in pack().content.traps.ids() {
        let mut game = stage(ROOM).trap(trap.name(), 3, 2).play("knight");
        game.act(go(E));
        assert!(game.marked().contains(&(3, 2)) && game.floor().traps.is_empty(), "{trap:?}");
        game.act(go(NE));
        let is_unharmed = game.own_statuses(ADA).is_empty() && game.health(ADA) == 100;
        assert!(is_unharmed && game.marked().is_empty(), "{trap:?}");
    }
}

#[test]
fn each_trap_has_its_own_effect_on_one_who_stays() {
    let outcomes: [(_, _, _, &[&str]); 6] = [
        ("pan_string", at(3, 2), 98, &[]),
        ("bucket", at(3, 2), 100, &["soaked"]),
        ("log", at(3, 5), 88, &[]),
        ("spore_sack", at(3, 2), 100, &["coughing", "glowing"]),
        ("noose", at(3, 2), 92, &["pinned"]),
        ("loose_roof", at(3, 2), 86, &[]),
    ];
    for (trap, pos, health, statuses) in outcomes {
        let mut game = stage(ROOM).trap(trap, 3, 2).play("knight");
        game.act(go(E));
        game.act(Wait);
        assert_eq!(
            (game.pos(ADA), game.health(ADA), &game.own_statuses(ADA)[..]),
            (pos, health, statuses),
            "{trap}"
        );
        assert_eq!(game.sounds().contains(&"3,2 12".to_owned()), trap == "pan_string");
    }
}

#[test]
fn a_trap_under_smoke_still_gives_its_round_of_warning() {
    let mut game = stage(ROOM).trap("noose", 3, 2).ground("smoke", 3, 2).play("knight");
    game.act(go(E));
    assert_eq!((game.marked(), game.health(ADA)), (vec![(3, 2)], 100));
}

#[test]
fn a_hunting_monster_is_caught_by_a_trap() {
    let mut game = stage("@...r").trap("noose", 3, 0).play("knight");
    game.repeat(2, Wait);
    assert_eq!((game.foe(0).pos(), game.lost(0)), (at(3, 0), 8));
}
