//! Nodes in good health act as one server.

use serde_json::json;

use super::{Database, STEADY, ask_for, redirect_to, status};
use crate::client::scene;
use crate::packs::{EXAMPLE, catalog};
use crate::{assert_says, eventually};

#[test]
fn a_dungeon_stays_where_it_was_made_and_other_nodes_list_it_and_send_players_there() {
    let database = Database::start();
    let [a, b] = database.nodes([STEADY; 2]);
    let mut ada = a.player("Ada");
    assert!(ada.welcome["features"].as_array().unwrap().contains(&json!("cluster")));
    ada.join("friday");
    assert_eq!(b.connect().refused("hello", json!({"name": "ADA"})), "name_taken");

    let mut bo = b.player("Bo");
    bo.join("monday");
    eventually("it was listed", || (bo.list() == ["friday", "monday"]).then_some(()));
    eventually("it was on the page", || b.get("/").find("friday"));
    eventually("it was counted", || (status(&b)["counts"]["connections"] == 2).then_some(()));
    for kind in ["join", "watch"] {
        assert_eq!(ask_for(&mut bo, kind, "FRIDAY"), redirect_to(&a));
    }
    assert_eq!(bo.refused("practice", json!({"dungeon": "friday"})), "dungeon_taken");
    assert_eq!(ask_for(&mut bo, "watch", "sunday")["code"], "not_found");
    assert_eq!(bo.wait()["round"], 1, "none of that took Bo out of his own dungeon");
    assert_eq!(a.again(&bo).join("friday")["actors"][0]["name"], "Ada");

    ada.enter("practice", json!({"dungeon": "drill"}));
    assert_eq!(ask_for(&mut bo, "join", "drill"), redirect_to(&a));
    assert_eq!(bo.refused("practice", json!({"dungeon": "drill"})), "dungeon_taken");
}

#[test]
fn players_who_ask_two_nodes_at_once_meet_in_one_dungeon() {
    let database = Database::start();
    let nodes = database.nodes([STEADY; 2]);
    for dungeon in ["a", "b", "c", "d", "e"] {
        let answers = std::thread::scope(|threads| {
            let players = [0, 1, 0, 1, 0, 1].map(|node| (node, nodes[node].guest()));
            let asking = players.map(|(node, mut player)| {
                threads.spawn(move || (node, ask_for(&mut player, "join", dungeon), player))
            });
            asking.map(|it| it.join().unwrap())
        });
        let owner = answers.iter().find(|(_, answer, _)| answer["type"] == "view").unwrap().0;
        for (node, answer, _) in &answers {
            if *node == owner {
                assert_eq!(answer["type"], "view");
            } else {
                assert_eq!(*answer, redirect_to(&nodes[owner]));
            }
        }
    }
}

#[test]
fn a_full_node_sends_a_new_dungeon_to_the_url_that_another_advertises() {
    let database = Database::start();
    let [full, other] = database.nodes([
        &format!("{STEADY} --max-dungeons 1"),
        &format!("{STEADY} --advertise https://node2.example"),
    ]);
    let mut ada = full.guest();
    ada.join("friday");
    let mut bo = full.guest();
    let answer = eventually("there was room elsewhere", || {
        Some(ask_for(&mut bo, "join", "monday")).filter(|it| it["code"] != "server_full")
    });
    assert_eq!(answer["url"], "wss://node2.example/ws");

    assert!(full.connect_with(&[("origin", "https://node2.example")]).is_ok());
    assert_eq!(full.connect_with(&[("origin", "https://node3.example")]).err(), Some(403));
    assert_says(&other.get("/"), "connect-src 'self' ws: wss:");
}

#[test]
fn a_run_that_ends_on_one_node_is_replayed_on_another_which_can_reuse_its_name() {
    let database = Database::start();
    let [a, b] = database.nodes([STEADY; 2]);
    let mut ada = a.player("Ada");
    ada.join("friday");
    let mut last = ada.wait();
    let run = ada.give_up()["run"].clone();

    let mut ada = b.again(&ada);
    eventually("it was rendered", || {
        (database.sql("SELECT count(*) FROM reels") == "1").then_some(())
    });
    ada.request("replay", json!({"run": run}));
    last["ack"] = json!(0);
    assert_eq!(ada.find(|it| it["round"] == 1), last);
    ada.expect("ended");
    let fresh = eventually("the name was free", || {
        Some(ask_for(&mut ada, "join", "friday")).filter(|it| it["type"] == "view")
    });
    assert_eq!(fresh["round"], 0);
}

#[test]
fn admin_orders_reach_every_node() {
    let database = Database::start();
    assert_says(&database.admin(&["list"]).unwrap_err(), "cannot find a cluster");
    let [a, b] = database.nodes([STEADY; 2]);
    let (mut ada, mut bo) = (a.player("Ada"), b.player("Bo"));
    bo.join("friday");
    let list = database.admin(&["list"]).unwrap();
    for words in [&a.url, &b.url, "Ada, from 127.0.0.1", "friday, floor 1: Bo"] {
        assert_says(&list, words);
    }
    assert_says(&database.admin(&["announce", "Tea's up"]).unwrap(), "Told 2");
    for player in [&mut ada, &mut bo] {
        assert_eq!(player.expect("notice")["text"], "Tea's up");
    }
    assert_says(&database.admin(&["rewind", "friday"]).unwrap_err(), "is in play");
    assert_says(&database.admin(&["backup", "copy.db"]).unwrap_err(), "pg_dump");

    let mut twin = b.again(&ada);
    assert_says(&database.admin(&["ban", "Ada"]).unwrap(), "closed 2");
    assert_eq!([ada.close_code(), twin.close_code()], [4000; 2]);
    for node in [&a, &b] {
        assert_eq!(
            node.connect().refused("hello", json!({"token": ada.welcome["token"]})),
            "banned"
        );
    }
    let token = database.admin(&["reset-token", "Bo"]).unwrap();
    assert_eq!(bo.close_code(), 4000);
    assert_eq!(a.connect().welcomed(json!({"token": token.trim()})).welcome["name"], "Bo");
    assert_eq!(database.sql("SELECT count(*) FROM mail"), "0");

    a.stop();
    b.stop();
    assert_says(&database.admin(&["list"]).unwrap_err(), "no node is running");
}

#[test]
fn an_order_waits_for_a_node_that_is_late() {
    let database = Database::start();
    let [_a, b] = database.nodes([STEADY; 2]);
    let mut bo = b.player("Bo");
    b.signal("STOP");
    let late =
        format!("SELECT renewed_at < now() - interval '2 s' FROM nodes WHERE url = '{}'", b.url);
    eventually("it was late", || (database.sql(&late) == "t").then_some(()));
    std::thread::scope(|threads| {
        let order = threads.spawn(|| database.admin(&["kick", "Bo"]));
        let posted = || order.is_finished() || database.sql("SELECT count(*) FROM mail") == "2";
        eventually("the command was posted", || posted().then_some(()));
        b.signal("CONT");
        assert_says(&order.join().unwrap().unwrap(), "Closed 1");
    });
    assert_eq!(bo.close_code(), 4000);
}

#[test]
fn a_node_that_was_never_given_a_pack_takes_over_a_run_of_it() {
    let database = Database::start();
    let [modded, plain] = database.nodes([&format!("{STEADY} --pack {EXAMPLE}"), STEADY]);
    let mut ada = modded.player("Ada");
    ada.enter("join", json!({"dungeon": "d", "pack": "rats"}));
    let (last, rats) = (scene(&ada.wait()), catalog(&mut ada, json!({})));
    modded.stop();

    let mut ada = plain.again(&ada);
    assert_eq!(ask_for(&mut ada, "join", "d"), last);
    assert_eq!(catalog(&mut ada, json!({})), rats);
    assert_eq!(database.sql("SELECT count(*) FROM packs"), "1");
}

#[test]
fn a_run_of_the_warren_goes_on_at_another_node_with_its_ground_and_echoes() {
    let database = Database::start();
    let [first, second] = database.nodes([STEADY, STEADY]);
    let mut ada = first.player("Ada");
    ada.enter("join", json!({"dungeon": "d", "pack": "warren", "class": "wizard"}));
    let last = scene(&crate::warren::use_everything(&mut ada));
    first.stop();
    assert_eq!(ask_for(&mut second.again(&ada), "join", "d"), last);
}

#[test]
fn nodes_share_one_daily_dungeon_and_one_set_of_names() {
    let database = Database::start();
    let [a, b] = database.nodes([STEADY; 2]);
    let (mut ada, daily) = (a.player("Ada"), json!({"daily": true}));
    assert_eq!(b.connect().refused("hello", json!({"name": "\u{410}da"})), "name_taken");
    let view = ada.enter("join", daily.clone()).1;
    assert_eq!(b.player("Bo").enter("join", daily.clone()).1, view);
    ada.give_up();
    let mut again = b.again(&ada);
    eventually("it was refused", || {
        again.request("join", daily.clone());
        (again.find(|it| it["type"] == "redirect")["code"] == "forbidden").then_some(())
    });
}

#[test]
fn an_order_about_a_dungeon_reaches_the_node_that_has_it() {
    let database = Database::start();
    let nodes = database.nodes([STEADY; 2]);
    for (node, name) in nodes.iter().zip(["Ada", "Bo"]) {
        let mut player = node.player(name);
        player.join(name);
        assert_says(&database.admin(&["heroes", name]).unwrap(), "connected, leader");
        database.admin(&["close", name]).unwrap();
        player.expect("ended");
    }
}
