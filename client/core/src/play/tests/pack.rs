//! A pack's catalog: how it is fetched, and what the log and the belt make of it.

use crate::KeyCode;
use deepwarren_sdk::protocol::{Action, CatalogRequest, ClientMessage, Pos};
use serde_json::{Value, json};

use crate::input::{Bindings, Command};
use crate::play::fixture::{Fixture, item, rat};
use crate::play::{Log, Picture, Playback, TIPS, belt};

fn request() -> ClientMessage {
    ClientMessage::Catalog(CatalogRequest::new(Some("mod".into())))
}

fn log(fixture: &Fixture) -> Vec<&str> {
    fixture.play.log.lines().map(|line| line.text.as_str()).collect()
}

/// The floor of a mod has come, and a rat has bitten, but the catalog has not.
fn awaiting_catalog() -> Fixture {
    let mut fixture = Fixture::new();
    (fixture.pack_hash, fixture.play.log) = ("mod", Log::default());
    fixture.view["actors"] = json!([rat(9, 2, 2)]);
    fixture.view["events"] = json!([{"kind": "noticed", "actor": 9}]);
    fixture.arrive();
    fixture
}

#[test]
fn a_server_from_before_packs_is_not_asked_for_a_catalog() {
    let mut fixture = Fixture::new();
    fixture.arrive();
    assert_eq!(fixture.play.outgoing(), []);
}

#[test]
fn a_mods_first_lines_wait_for_its_catalog_which_is_asked_for_once() {
    let mut fixture = awaiting_catalog();
    assert_eq!((fixture.play.outgoing(), log(&fixture)), (vec![request()], vec![]));
    fixture.receive(fixture.mod_catalog());
    assert_eq!(log(&fixture), ["Floor 1: sewers.", "The sewer rat is alerted."]);
    fixture.arrive();
    assert_eq!(fixture.play.outgoing(), []);
}

#[test]
fn a_request_that_went_with_its_socket_is_made_again_however_long_the_break() {
    let mut fixture = awaiting_catalog();
    fixture.play.outgoing();
    fixture.receive(json!({"type": "notice", "kind": "reconnecting", "text": "Lost."}));
    fixture.pass(60_000);
    fixture.receive(json!({"type": "notice", "kind": "reconnected", "text": "Back."}));
    fixture.arrive();
    assert_eq!(fixture.play.outgoing(), [request()]);
    fixture.receive(fixture.mod_catalog());
    assert!(log(&fixture).iter().all(|line| !line.contains("The rat")));
    assert_eq!((fixture.last_line(), &fixture.play.stall), ("The sewer rat is alerted.", &None));
}

#[test]
fn the_game_goes_on_if_the_catalog_is_refused_or_overdue_and_takes_it_up_late() {
    let mut refused = awaiting_catalog();
    refused.receive(json!({"type": "error", "code": "not_found", "message": "no such pack"}));
    assert_eq!(log(&refused)[1..], ["The rat is alerted.", "No such pack."]);

    let mut late = awaiting_catalog();
    assert!(late.play.next_tick().is_some());
    late.pass(11_000);
    assert_eq!(late.last_line(), "The rat is alerted.");
    late.receive(late.mod_catalog());
    assert_eq!(late.play.looks.monster("rat", 0), Picture::Pack(0));
}

#[test]
fn a_replay_keeps_its_catalog_wherever_it_is_sought_to() {
    let mut fixture = Fixture::new();
    fixture.play.playback = Some(Playback::new(fixture.play.game.clone(), true));
    fixture.pack_hash = "mod";
    fixture.view["actors"] = json!([rat(9, 2, 2)]);
    fixture.view["events"] = json!([{"kind": "noticed", "actor": 9}]);
    fixture.arrive();
    (0..60).for_each(|_| fixture.show());
    fixture.arrive();
    assert_eq!(fixture.play.outgoing(), [request()]);
    fixture.receive(fixture.mod_catalog());
    for percent in [80, 0, 100] {
        fixture.press([Command::Seek(percent)]);
        assert_eq!(fixture.last_line(), "The sewer rat is alerted.");
        assert!(log(&fixture).iter().all(|line| !line.contains("The rat")));
    }
}

#[test]
fn events_are_told_in_the_packs_words() {
    let mut fixture = Fixture::modded(|it| it["phrases"]["alarm"] = "squeaks!".into());
    fixture.view["actors"] = json!([rat(9, 2, 2)]);
    fixture.view["hazards"] = json!([{"kind": "smash", "id": "pounce", "x": 1, "y": 2}]);
    let hurt = |cause| json!({"kind": "hurt", "actor": 1, "damage": 2, "cause": cause});
    for (event, line) in [
        (json!({"kind": "wound_up", "actor": 9, "hazard": "smash"}), "The sewer rat crouches!"),
        (json!({"kind": "landed", "hazard": "smash", "cells": [{"x": 1, "y": 2}]}), "Teeth snap."),
        (json!({"kind": "afflicted", "actor": 1, "status": "sick"}), "You are poisoned."),
        (hurt("sick"), "You are hurt for 2 while poisoned."),
        (hurt("rat"), "You are hurt for 2 by a sewer rat."),
        (json!({"kind": "alarm", "actor": 9}), "The sewer rat squeaks!"),
        (json!({"kind": "alarm", "actor": 1}), "Ada squeaks!"),
        (
            json!({"kind": "picked_up", "actor": 1, "item": "cheese", "count": 2}),
            "You pick up 2 wedges of cheese.",
        ),
    ] {
        fixture.view["events"] = json!([event]);
        fixture.show();
        assert_eq!(fixture.last_line(), line);
    }
}

fn labels(fixture: &Fixture) -> Vec<String> {
    let slots = belt::slots(fixture.play.game.catalog());
    slots.iter().map(|slot| slot.as_ref().map(belt::Slot::label).unwrap_or_default()).collect()
}

#[test]
fn classics_items_keep_their_keys_and_a_mods_follow_them_or_fill_a_gap() {
    let classic =
        ["throw a knife", "drink to heal", "throw a firebomb", "blink away", "enchant gear"];
    assert_eq!(labels(&Fixture::new()), classic);
    let mut fixture = Fixture::modded(|_| {});
    assert_eq!(labels(&fixture), [&classic[..], &["use a wedge of cheese"]].concat());
    fixture.hero["items"] = json!([item("cheese", "use")]);
    fixture.show();
    fixture.press(
        [KeyCode::Digit7, KeyCode::Digit6].map(|key| Bindings::default().command(key).unwrap()),
    );
    assert_eq!(fixture.sent(), [Action::Use { item: "cheese".into(), at: None, on: None }]);

    let remove = |it: &mut Value| _ = it["items"].as_object_mut().unwrap().remove("firebomb");
    assert_eq!(
        labels(&Fixture::modded(remove))[2..],
        ["use a wedge of cheese", classic[3], classic[4]]
    );
}

#[test]
fn belt_keys_that_were_saved_before_there_were_packs_still_hold() {
    let keys: Bindings = toml::from_str("draught = 'KeyH'\nexplore = 'Digit6'").unwrap();
    assert_eq!(
        [KeyCode::KeyH, KeyCode::Digit6].map(|key| keys.command(key)),
        [Some(Command::Belt(1)), Some(Command::Explore)]
    );
}

#[test]
fn the_tip_for_wounds_names_whichever_remedy_is_carried() {
    let tip = TIPS.iter().find(|tip| tip.id == "heal").unwrap();
    let mut fixture = Fixture::modded(|_| {});
    fixture.view["you"]["health"] = 5.into();
    for (kind, advice) in [
        ("healing_draught", "2 to drink a healing draught"),
        ("cheese", "6 to use a wedge of cheese"),
    ] {
        fixture.hero["items"] = json!([item(kind, "use")]);
        fixture.show();
        assert!(tip.holds(&fixture.play.game));
        let text = tip.text(&fixture.play.game, &Bindings::default());
        assert_eq!(text, format!("You are badly hurt. Press {advice}."));
    }
}

#[test]
fn only_an_item_that_leaps_needs_a_free_cell() {
    let mut fixture = Fixture::modded(|it| it["items"]["wand"] = json!({"usage": "use_at"}));
    fixture.hero["items"] = json!([item("blink_scroll", "use_at"), item("wand", "use_at")]);
    fixture.view["actors"] = json!([rat(9, 3, 2)]);
    fixture.show();
    let at = Pos::new(3, 2);
    fixture.press([Command::Apply("blink_scroll".into()), Command::Click(at)]);
    assert_eq!(fixture.last_line(), "There is no room to stand there.");
    fixture.press([Command::Apply("wand".into()), Command::Confirm]);
    assert_eq!(fixture.sent(), [Action::Use { item: "wand".into(), at: Some(at), on: None }]);
}
