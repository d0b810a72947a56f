//! What stops a journey, and what is asked before a move.

use deepwarren_sdk::protocol::{Action, Dir, Pos};
use serde_json::{Value, json};

use crate::input::Command;
use crate::play::fixture::{Fixture, goblin};

const MOAT: [&str; 5] = [
    "################",
    "#......=........",
    "#......=........",
    "#......=........",
    "################",
];
const POOL: [&str; 5] = [
    "################",
    "#........~~.....",
    "#........~~.....",
    "#...............",
    "################",
];

fn monster(kind: &str, attack: i32, x: i32) -> Value {
    let mut monster = goblin(9, x, 2);
    (monster["kind"], monster["stats"]["attack"]) = (kind.into(), attack.into());
    monster
}

fn on(rows: [&str; 5], enemy: Value) -> Fixture {
    let mut fixture = Fixture::new();
    fixture.view["tiles"]["rows"] = json!(rows);
    fixture.view["actors"] = json!([enemy]);
    fixture.show();
    fixture
}

/// Whether a click three cells away is walked, and not just stepped towards.
fn travels(mut fixture: Fixture) -> bool {
    fixture.press([Command::Click(Pos::new(4, 2))]);
    let (_, is_automatic) = fixture.sent_marked()[0];
    fixture.answer(2);
    fixture.pass(100);
    is_automatic && fixture.sent().len() == 1
}

#[test]
fn an_enemy_that_cannot_get_at_the_hero_stops_no_journey() {
    assert!(travels(on(MOAT, monster("goblin", 2, 8))));
    assert!(travels(on(POOL, monster("eel", 4, 9))));
}

#[test]
fn one_that_can_walk_round_or_shoot_across_still_does() {
    assert!(!travels(on(POOL, monster("goblin", 2, 8))));
    assert!(!travels(on(MOAT, monster("archer", 2, 8))));
    assert!(!travels(on(MOAT, monster("something_new", 2, 8))));
}

#[test]
fn a_journey_ends_a_step_short_of_an_eels_reach() {
    let mut fixture = on(POOL, monster("eel", 4, 10));
    fixture.press([Command::Click(Pos::new(8, 2))]);
    for x in 2..=7 {
        assert_eq!(fixture.sent().len(), 1, "at {x}");
        fixture.answer(x);
        fixture.pass(100);
    }
    assert_eq!(fixture.sent(), []);
}

#[test]
fn only_a_harmful_fire_that_is_near_stops_a_journey() {
    for (x, harmless, goes_on) in [(3, true, true), (12, false, true), (3, false, false)] {
        let mut fixture = Fixture::new();
        fixture.view["hazards"] = json!([{"kind": "fire", "x": x, "y": 1, "harmless": harmless}]);
        fixture.show();
        assert_eq!(travels(fixture), goes_on, "{x} {harmless}");
    }
}

fn under_a_brute(health: i32) -> Fixture {
    let mut fixture = Fixture::with(json!([monster("brute", 13, 2)]));
    fixture.view["hazards"] = json!([{"kind": "smash", "x": 1, "y": 2}]);
    fixture.view["you"]["health"] = health.into();
    fixture.show();
    fixture
}

fn warning(fixture: &Fixture) -> Option<&str> {
    fixture.play.warnings.open(&fixture.play.game).map(|it| it.0)
}

#[test]
fn fighting_from_a_marked_cell_asks_once_and_a_hammered_key_is_no_answer() {
    let mut fixture = under_a_brute(100);
    for _ in 0..9 {
        fixture.press([Command::Strike]);
        fixture.pass(150);
    }
    assert_eq!(fixture.sent(), []);
    assert_eq!(warning(&fixture), Some("23-29 damage lands here next round."));
    fixture.pass(400);
    fixture.press([Command::Strike]);
    assert_eq!((fixture.sent().len(), warning(&fixture)), (1, None));
}

#[test]
fn a_move_by_hand_is_asked_about_only_if_the_mark_could_kill() {
    for (health, command, is_asked) in [
        (30, Command::Move(Dir::E), false),
        (29, Command::Move(Dir::E), true),
        (29, Command::Wait, true),
        (29, Command::Move(Dir::N), false),
    ] {
        let mut fixture = under_a_brute(health);
        fixture.press([command.clone()]);
        assert_eq!(fixture.sent().is_empty(), is_asked, "{health} {command:?}");
        fixture.press([Command::Back]);
        assert_eq!(warning(&fixture), None);
    }
}

#[test]
fn closing_on_an_archer_that_could_kill_first_is_asked_about_once_in_the_fight() {
    let step = [Action::Move { dir: Dir::E }];
    let mut fixture = Fixture::with(json!([monster("archer", 4, 7)]));
    fixture.press([Command::Strike]);
    assert_eq!(fixture.sent(), step);
    fixture.view["you"]["health"] = 11.into();
    fixture.answer(2);
    fixture.press([Command::Strike]);
    assert_eq!(warning(&fixture), Some("Closing in costs 4 a round, and you have 11!"));
    for (x, health) in [(3, 7), (4, 3)] {
        fixture.pass(400);
        fixture.press([Command::Strike]);
        assert_eq!(fixture.sent(), step);
        fixture.view["you"]["health"] = health.into();
        fixture.answer(x);
    }
}
