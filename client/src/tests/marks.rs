//! What the game says that a marked cell will deal, against what the server then deals.

use deepwarren_sdk::protocol::{AttackResult, Dir, Event};

use super::rig::*;

const ROOM: [&str; 7] =
    ["#########", "#.......#", "#.......#", "#.@.....#", "#.......#", "#.......#", "#########"];

/// Waits on the spot, and returns whether a plain blow came of a mark.
fn is_foretold(app: &mut App) -> bool {
    for _ in 0..12 {
        let you = app.game().view().unwrap().you.clone();
        let foretold = harm::of_marks(app.game(), you.pos());
        app.pass_a_round();
        let dealt = app.game().view().unwrap().events.iter().find_map(|event| match *event {
            Event::Attack(ref it) if it.target == you.id => {
                Some(Some(it.damage).filter(|_| it.result == AttackResult::Hit))
            }
            Event::Hurt { actor, damage, .. } | Event::Burned { actor, damage }
                if actor == you.id =>
            {
                Some(Some(damage))
            }
            _ => None,
        });
        if let Some((foretold, dealt)) = foretold.zip(dealt.flatten()) {
            assert!((foretold.least..=foretold.most).contains(&dealt), "{dealt} is not {foretold}");
            return true;
        }
    }
    false
}

#[test]
fn each_kind_of_marked_blow_deals_what_was_said() {
    for (pack, kind, x) in [
        ("classic", "brute", 3),
        ("classic", "champion", 6),
        ("classic", "bomber", 6),
        ("warren", "brute", 3),
        ("warren", "gaffer", 6),
        ("warren", "rime_hag", 6),
        ("warren", "bomber", 6),
        ("warren", "mole_rider", 6),
    ] {
        let home = tempdir().unwrap();
        let monsters = json!([{"kind": kind, "x": x, "y": 3, "state": "wandering"}]);
        let mut fields =
            json!({"seed": "1", "depth": 2, "pack": pack, "map": ROOM, "monsters": monsters});
        fields["class"] = json!((pack == "warren").then_some("knight"));
        assert!(is_foretold(&mut practise(&home, fields)), "{pack} {kind}");
    }
}

#[test]
fn so_does_a_trap() {
    let home = tempdir().unwrap();
    let traps = json!([{"kind": "loose_roof", "x": 3, "y": 3}]);
    let mut app = practise(
        &home,
        json!({"depth": 3, "pack": "warren", "class": "knight", "map": ROOM, "traps": traps}),
    );
    app.give(Command::Move(Dir::E));
    app.until_game(|game| !game.view().unwrap().hazards.is_empty());
    assert!(is_foretold(&mut app));
}
