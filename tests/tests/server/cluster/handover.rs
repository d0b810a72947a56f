//! A dungeon passes from a node that stops, dies or freezes to another.

use serde_json::json;

use super::{Database, STEADY, ask_for, await_nodes, redirect_to};
use crate::client::{Client, scene};
use crate::eventually;
use crate::process::Server;

/// Until the old owner counts as late, players are still sent to it.
fn take_over(node: &Server, player: &Client) -> (Client, serde_json::Value) {
    let mut player = node.again(player);
    let view = eventually("it was taken over", || {
        Some(ask_for(&mut player, "join", "friday")).filter(|it| it["type"] != "redirect")
    });
    (player, view)
}

#[test]
fn sigterm_hands_over_without_waiting_for_the_lease_and_the_last_node_just_stops() {
    let database = Database::start();
    let [a, b] = database.nodes([STEADY; 2]);
    let mut ada = a.guest();
    ada.join("friday");
    let last = scene(&ada.wait());
    let stopping = std::thread::spawn(|| a.stop());
    assert_eq!(ada.find(|it| it["type"] == "redirect" || it["type"] == "notice"), redirect_to(&b));
    assert_eq!(ada.close_code(), 1001);
    let mut ada = b.again(&ada);
    assert_eq!(ask_for(&mut ada, "join", "friday"), last);
    stopping.join().unwrap();
    assert_eq!(database.sql("SELECT max(first) FROM segments"), "2", "it left a checkpoint");

    b.stop();
    assert_eq!(ada.expect("notice")["kind"], "stopping");
    assert_eq!(database.sql("SELECT count(*) FROM leases"), "0");
}

#[test]
fn a_killed_nodes_dungeon_goes_on_from_the_last_view() {
    let database = Database::start();
    let [a, b] = database.nodes(["", STEADY]);
    let mut ada = a.guest();
    ada.join("friday");
    let last = scene(&ada.wait());
    a.kill();
    let (mut ada, view) = take_over(&b, &ada);
    assert_eq!(view, last);
    assert_eq!(ada.wait()["round"], 2);
}

#[test]
fn a_node_that_thaws_after_its_lease_shows_nothing_and_then_serves_again() {
    let database = Database::start();
    let [a, b] = database.nodes(["", STEADY]);
    let mut left_behind = a.player("Ada");
    left_behind.join("friday");
    let mut spectator = a.guest();
    spectator.enter("watch", json!({"dungeon": "friday"}));
    let mut latecomer = a.again(&left_behind);
    a.signal("STOP");
    let (mut ada, _) = take_over(&b, &left_behind);
    ada.wait();
    let moved_on = ada.wait();
    left_behind.choose(json!({"kind": "wait"}));
    latecomer.request("join", json!({"dungeon": "friday"}));
    a.signal("CONT");
    for client in [&mut left_behind, &mut spectator, &mut latecomer] {
        while let Ok(message) = client.next().inspect_err(|&code| assert_eq!(code, 1012)) {
            assert_ne!(message["type"], "view", "{message}");
            if message["type"] == "redirect" || message["code"] == "unavailable" {
                break;
            }
        }
    }
    assert_eq!(ada.join("friday"), scene(&moved_on));

    await_nodes(&b, 2);
    let mut bo = a.guest();
    assert_eq!(ask_for(&mut bo, "join", "friday"), redirect_to(&b));
    assert_eq!(ask_for(&mut bo, "join", "monday")["type"], "view");
}
