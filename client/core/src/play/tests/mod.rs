//! Commands and messages in, actions and log lines out.

mod caution;
mod furniture;
mod pack;
mod party;
mod warren;

use deepwarren_sdk::protocol::{Action, ActorId, ClientMessage, Dir, Join, Pos, Say, limits};
use serde_json::{Value, json};

use super::fixture::{Fixture, goblin};
use super::{Failure, Playback, Screen, Stall, Tone};
use crate::input::Command::{self, *};

const EAST: Command = Move(Dir::E);
const STEP: Action = Action::Move { dir: Dir::E };

/// Holds the key for east, with `change` made to each view. Returns the column where the hero stops.
fn hold_east(mut fixture: Fixture, change: impl Fn(i32, &mut Value)) -> i32 {
    fixture.press([EAST]);
    let mut x = 1;
    while fixture.sent() == [STEP] {
        x += 1;
        change(x, &mut fixture.view);
        fixture.answer(x);
        fixture.pass(300);
    }
    x
}

#[test]
fn a_held_key_walks_up_to_the_wall() {
    assert_eq!(hold_east(Fixture::new(), |_, _| {}), 14);
}

#[test]
fn a_held_key_has_one_step_in_flight_and_stops_when_released() {
    let mut fixture = Fixture::new();
    fixture.press([EAST]);
    fixture.pass(5000);
    assert_eq!(fixture.sent(), [STEP]);
    assert_eq!(fixture.play.next_tick(), None);
    fixture.play.release();
    fixture.answer(2);
    fixture.pass(5000);
    assert_eq!(fixture.sent(), []);
}

#[test]
fn a_held_key_stops_when_an_enemy_or_a_hazard_appears_or_the_hero_is_hurt() {
    for (field, news) in [
        ("/actors", json!([goblin(9, 12, 1)])),
        ("/hazards", json!([{"kind": "fire", "x": 12, "y": 1}])),
        ("/you/health", json!(90)),
    ] {
        let mut fixture = Fixture::new();
        fixture.view["hazards"] = json!([]);
        let stop = hold_east(fixture, |x, view| {
            if x == 4 {
                *view.pointer_mut(field).unwrap() = news.clone();
            }
        });
        assert_eq!(stop, 4, "{field}");
    }
}

#[test]
fn a_held_key_walks_towards_a_known_enemy_or_fire_but_never_into_it() {
    assert_eq!(hold_east(Fixture::with(json!([goblin(9, 7, 2)])), |_, _| {}), 6);
    let mut fixture = Fixture::new();
    fixture.view["hazards"] = json!([{"kind": "fire", "x": 7, "y": 2}]);
    fixture.show();
    assert_eq!(hold_east(fixture, |_, _| {}), 6);
}

#[test]
fn a_key_held_after_a_killing_blow_does_not_walk_on() {
    let mut fixture = Fixture::with(json!([goblin(9, 2, 2)]));
    fixture.press([EAST]);
    assert_eq!(fixture.sent(), [STEP]);
    fixture.view["actors"] = json!([]);
    fixture.answer(1);
    fixture.pass(1000);
    assert_eq!(fixture.sent(), []);
}

#[test]
fn keys_typed_ahead_go_one_at_a_time_and_are_dropped_when_an_enemy_appears() {
    let mut fixture = Fixture::new();
    fixture.press([EAST, Wait, EAST]);
    assert_eq!(fixture.sent(), [STEP]);
    fixture.answer(2);
    assert_eq!(fixture.sent(), [Action::Wait]);
    fixture.view["actors"] = json!([goblin(9, 3, 2)]);
    fixture.answer(2);
    assert_eq!(fixture.sent(), []);
}

#[test]
fn while_the_round_waits_a_key_replaces_the_pending_action_unless_it_is_refused() {
    let mut fixture = Fixture::new();
    fixture.press([Wait]);
    fixture.receive(json!({"type": "waiting", "for": ["Bo"], "ms": 9000}));
    fixture.press([PickUp]);
    assert_eq!(fixture.sent(), [Action::Wait, Action::PickUp]);
    fixture.receive(json!({"type": "rejected", "seq": 2, "code": "invalid", "message": "no loot"}));
    assert_eq!((fixture.play.pending(), fixture.last_line()), (Some(&Action::Wait), "No loot."));
    fixture.press([Back]);
    assert_eq!(fixture.play.outgoing(), [ClientMessage::Cancel]);
}

#[test]
fn a_throw_starts_on_the_nearest_enemy_and_follows_it() {
    let mut fixture = Fixture::with(json!([goblin(8, 6, 2), goblin(9, 4, 1)]));
    fixture.press([Apply("knife".into())]);
    fixture.view["actors"][1]["x"] = 3.into();
    fixture.show();
    fixture.press([Apply("knife".into())]);
    assert_eq!(fixture.sent(), [Action::Throw { item: "knife".into(), at: Pos::new(3, 1) }]);
}

#[test]
fn a_throw_out_of_range_is_not_sent_and_the_aim_stays() {
    let mut fixture = Fixture::with(json!([goblin(8, 3, 2), goblin(9, 8, 2)]));
    fixture.press([Apply("knife".into()), NextTarget, Confirm]);
    assert_eq!((fixture.sent(), fixture.last_line()), (vec![], "That is out of range."));
    fixture.press([Move(Dir::W), Confirm]);
    assert_eq!(fixture.sent(), [Action::Throw { item: "knife".into(), at: Pos::new(7, 2) }]);
}

#[test]
fn a_firebomb_is_shown_to_burst_where_rubble_stops_it() {
    let mut fixture = Fixture::with(json!([goblin(9, 7, 3)]));
    fixture.press([Apply("firebomb".into())]);
    let Screen::Aim(aim) = &fixture.play.screen else { panic!("no aim") };
    assert_eq!(aim.line(&fixture.play.game).last(), Some(&Pos::new(5, 3)));
    let area = aim.area(&fixture.play.game);
    assert_eq!((area.len(), area[0], area[8]), (9, Pos::new(4, 2), Pos::new(6, 4)));
}

#[test]
fn a_spear_strikes_a_lone_enemy_at_once_and_asks_which_of_two() {
    let mut fixture = Fixture::with(json!([goblin(8, 3, 2), goblin(9, 4, 2)]));
    fixture.press([Strike]);
    assert_eq!(fixture.sent(), [Action::Attack { target: ActorId(8) }]);
    fixture.answer(2);
    fixture.press([Strike, NextTarget, Strike]);
    assert_eq!(fixture.sent(), [Action::Attack { target: ActorId(9) }]);
}

#[test]
fn a_blow_whose_enemy_dies_or_steps_out_of_reach_turns_to_the_next() {
    for actors in [json!([goblin(9, 3, 1)]), json!([goblin(8, 9, 2), goblin(9, 3, 1)])] {
        let mut fixture = Fixture::with(json!([goblin(8, 2, 2), goblin(9, 3, 1)]));
        fixture.press([Strike]);
        fixture.view["actors"] = actors;
        fixture.show();
        fixture.press([Strike]);
        assert_eq!(fixture.sent(), [Action::Attack { target: ActorId(9) }]);
    }
}

#[test]
fn a_blow_with_nobody_left_to_hit_is_no_longer_aimed() {
    let mut fixture = Fixture::with(json!([goblin(8, 2, 2), goblin(9, 3, 1)]));
    fixture.press([Strike]);
    assert!(matches!(fixture.play.screen, Screen::Aim(_)));
    fixture.view["actors"] = json!([]);
    fixture.show();
    assert_eq!(fixture.play.screen, Screen::Floor);
}

#[test]
fn a_knife_is_not_spent_on_the_cell_where_its_enemy_died() {
    let knife = || Apply("knife".into());
    let at_the_other = Action::Throw { item: "knife".into(), at: Pos::new(6, 2) };
    for (left, thrown) in [(json!([goblin(8, 6, 2)]), vec![at_the_other]), (json!([]), vec![])] {
        let mut fixture = Fixture::with(json!([goblin(8, 6, 2), goblin(9, 4, 1)]));
        fixture.press([knife()]);
        fixture.view["actors"] = left;
        fixture.show();
        fixture.press([knife()]);
        assert_eq!(fixture.sent(), thrown);
    }
}

#[test]
fn the_door_key_finds_the_open_door_beside_the_hero() {
    let mut fixture = Fixture::new();
    fixture.press([CloseDoor]);
    assert_eq!(fixture.last_line(), "No open door is beside you.");
    fixture.view["you"]["y"] = 1.into();
    fixture.answer(3);
    fixture.press([CloseDoor]);
    assert_eq!(fixture.sent(), [Action::Close { dir: Dir::NE }]);
}

#[test]
fn the_pack_equips_drops_and_enchants() {
    let (up, down) = (Move(Dir::N), Move(Dir::S));
    let on = Some("mail_armour".into());
    for (commands, action) in [
        (vec![Inventory, Confirm], Action::Equip { item: "spear".into() }),
        (vec![Inventory, down, Drop], Action::Drop { item: "mail_armour".into() }),
        (
            vec![Inventory, up.clone(), Confirm, up, Confirm],
            Action::Use { item: "enchant_scroll".into(), at: None, on },
        ),
    ] {
        let mut fixture = Fixture::new();
        fixture.press(commands);
        assert_eq!((fixture.sent(), &fixture.play.screen), (vec![action], &Screen::Floor));
    }
}

#[test]
fn chat_is_cut_to_the_limit_and_holds_no_control_character() {
    let mut fixture = Fixture::new();
    fixture.press([Chat, Type("ж\u{7}x".into()), Erase, Type("!".repeat(999)), Confirm]);
    let text = format!("ж{}", "!".repeat(limits::CHAT_CHARS - 1));
    assert_eq!(fixture.play.outgoing(), [ClientMessage::Chat(Say::new(text))]);
}

#[test]
fn every_event_has_a_line_even_for_a_monster_that_has_left_the_view() {
    let mut fixture = Fixture::with(json!([goblin(9, 2, 2)]));
    fixture.view["actors"] = json!([]);
    let mut lines = Vec::new();
    for kind in
        "attack died downed revived fizzled missile wound_up landed burned healed shielded noticed \
        alarm summoned enraged picked_up dropped equipped used descended levelled drew placed"
            .split_whitespace()
    {
        fixture.view["events"] = json!([{"kind": "eclipse"}, {"kind": kind, "actor": 9, "attacker": 1,
            "target": 9, "result": "hit", "damage": 3, "amount": 4, "missile": "arrow",
            "from": {"x": 1, "y": 1}, "to": {"x": 5, "y": 1}, "hazard": "smash", "cells": [],
            "item": "knife", "count": 2, "level": 2, "cards": 3, "raises": "dodge", "gain": 4,
            "run": true, "card": {"rank": 12, "suit": "clubs"}}]);
        fixture.show();
        assert!(!lines.iter().any(|line| line == fixture.last_line()), "{kind} says nothing new");
        lines.push(fixture.last_line().to_owned());
    }
    assert_eq!(lines[..2], ["You hit the goblin for 3.", "The goblin dies."]);
    assert_eq!(lines[15], "The goblin picks up 2 knives.");
    assert_eq!(lines[22], "The Queen of clubs makes a run: +4% dodge.");
}

#[test]
fn a_new_run_starts_only_once_the_last_has_ended() {
    let mut fixture = Fixture::new();
    fixture.press([Restart]);
    assert_eq!(fixture.play.outgoing(), []);
    fixture.receive(json!({"type": "ended", "outcome": "died", "depth": 1, "rounds": 9, "kills": 0, "score": 5}));
    fixture.press([EAST, Restart, Restart]);
    assert_eq!(fixture.play.outgoing(), [ClientMessage::Join(Join::new(None))]);
    fixture.receive(json!({"type": "error", "code": "dungeon_full", "message": "den is full"}));
    assert_eq!(fixture.play.failure, Some(Failure::Outside("Den is full.".into())));
}

#[test]
fn a_hand_over_is_no_bad_news_and_keys_wait_until_the_floor_is_back() {
    let mut fixture = Fixture::new();
    fixture.press([Command::Wait]);
    assert_eq!(fixture.sent(), [Action::Wait]);
    fixture.receive(json!({"type": "notice", "kind": "reconnecting", "text": "Moving."}));
    fixture
        .receive(json!({"type": "rejected", "seq": 1, "code": "cancelled", "message": "it broke"}));
    assert_eq!(fixture.last_line(), "Your last action may not have counted.");
    fixture.receive(json!({"type": "notice", "kind": "reconnected", "text": "Back."}));
    fixture.press([Command::Wait]);
    assert_eq!((fixture.sent(), &fixture.play.stall), (vec![], &Some(Stall::Reconnecting)));

    fixture.arrive();
    fixture.press([Command::Wait]);
    assert_eq!((fixture.sent(), &fixture.play.stall), (vec![Action::Wait], &None));
    assert!(fixture.play.log.lines().all(|line| line.tone != Tone::Bad));
}

#[test]
fn a_wait_of_many_tries_is_logged_once_and_ends_with_the_floor_for_players_and_spectators() {
    for is_watching in [false, true] {
        let mut fixture = Fixture::new();
        fixture.play.playback =
            is_watching.then(|| Playback::new(fixture.play.game.clone(), false));
        let before = fixture.play.log.lines().count();
        for _ in 0..3 {
            fixture.receive(json!({"type": "notice", "kind": "reconnecting", "text": "Lost."}));
            fixture.receive(json!({"type": "notice", "kind": "reconnected", "text": "Back."}));
        }
        assert_eq!(fixture.play.stall, Some(Stall::Reconnecting));
        fixture.press(is_watching.then_some(Command::Pause));
        fixture.arrive();
        let told = fixture.play.log.lines().skip(before).take(2);
        let told: Vec<_> = told.map(|line| (line.text.as_str(), line.times)).collect();
        assert_eq!((told, &fixture.play.stall), (vec![("Lost.", 1), ("Reconnected.", 1)], &None));
    }
}
