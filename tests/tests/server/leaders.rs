//! Leaders, locks and invitations, and the host's say over any dungeon.

use serde_json::{Value, json};

use crate::assert_says;
use crate::client::Client;
use crate::process::Server;

impl Client {
    /// The next `terms` in which a field has that value.
    #[track_caller]
    fn terms_with(&mut self, field: &str, value: impl Into<Value>) -> Value {
        let value = value.into();
        let terms = self.find(|it| it["type"] == "terms" && it[field] == value);
        assert_eq!(terms["type"], "terms", "{terms}");
        terms
    }
}

fn party<const N: usize>(server: &Server, names: [&str; N]) -> [Client; N] {
    names.map(|name| {
        let mut player = server.player(name);
        player.join("friday");
        player.expect("terms");
        player
    })
}

#[test]
fn a_locked_dungeon_is_listed_and_watchable_and_is_entered_by_its_invitation() {
    let server = Server::start("");
    let [mut ada, mut bo, mut cy] = ["Ada", "Bo", "Cy"].map(|name| server.player(name));
    ada.enter("join", json!({"dungeon": "friday", "locked": true}));
    let code = ada.terms_with("locked", true)["invite"].clone();
    bo.request("list", json!({}));
    assert_eq!(bo.expect("dungeons")["dungeons"][0]["locked"], true);
    bo.enter("watch", json!({"dungeon": "friday"}));
    assert_eq!(bo.terms_with("leader", "Ada")["invite"], Value::Null);

    let server = server.kill().serve("");
    (bo, cy) = (server.again(&bo), server.again(&cy));
    for wrong in [json!({"dungeon": "friday"}), json!({"dungeon": "friday", "invite": "guess"})] {
        assert_eq!(bo.refused("join", wrong), "bad_key");
    }
    bo.enter("join", json!({"dungeon": "friday", "invite": code}));
    // A released client knows only of keys.
    cy.enter("join", json!({"dungeon": "friday", "key": code}));
    assert_eq!(bo.refused("join", json!({"dungeon": "monday", "invite": code})), "not_found");
    assert!(!server.log().contains(code.as_str().unwrap()));
}

#[test]
fn an_invitation_opens_a_dungeon_with_a_key_too() {
    let server = Server::start("");
    let mut ada = server.player("Ada");
    ada.enter("join", json!({"dungeon": "den", "key": "mellon"}));
    let code = ada.expect("terms")["invite"].clone();
    server.player("Bo").enter("join", json!({"dungeon": "den", "invite": code}));
}

#[test]
fn the_lead_passes_on_and_comes_back_with_the_creator() {
    let server = Server::start("");
    let [mut ada, mut bo, mut cy] = party(&server, ["Ada", "Bo", "Cy"]);
    assert_eq!(bo.refused("lead", json!({"locked": true})), "forbidden");
    ada.log_off();
    cy.terms_with("leader", "Bo");
    cy.log_off();
    for absent in ["Ada", "Cy"] {
        assert_eq!(bo.refused("lead", json!({"remove": absent, "locked": true})), "forbidden");
    }
    assert_eq!(bo.refused("lead", json!({"round_seconds": 0})), "bad_message");
    bo.request("lead", json!({"round_seconds": 30}));
    assert_eq!(bo.terms_with("round_ms", 30_000)["locked"], Value::Null);
    ada.join("friday");
    bo.terms_with("leader", "Ada");
    ada.give_up();
    bo.terms_with("leader", "Bo");
}

#[test]
fn a_removed_hero_needs_a_new_invitation_to_come_back() {
    let server = Server::start("");
    let [mut ada, mut cy] = party(&server, ["Ada", "Cy"]);
    ada.request("lead", json!({"locked": true}));
    let old = cy.terms_with("locked", true)["invite"].clone();
    ada.terms_with("locked", true);
    ada.request("lead", json!({"remove": "cy"}));
    assert_eq!(cy.expect("notice")["text"], "Ada removed Cy from the dungeon.");
    assert_eq!(cy.expect("ended")["outcome"], "abandoned");
    let invited = |code| json!({"dungeon": "friday", "invite": code});
    assert_eq!(server.guest().refused("join", invited(old)), "bad_key");

    ada.request("lead", json!({"locked": false}));
    let new = ada.terms_with("locked", Value::Null)["invite"].clone();
    assert_eq!(cy.refused("join", json!({"dungeon": "friday"})), "bad_key");
    server.guest().join("friday");
    cy.enter("join", invited(new));
}

#[test]
fn only_a_server_that_strangers_can_reach_says_that_it_is_public() {
    let proxied = "--trusted-proxies 127.0.0.1";
    for (flags, is_public) in
        [("", false), (proxied, true), (&format!("{proxied} --password x"), false)]
    {
        let server = Server::start(flags);
        let welcome = server.connect().welcomed(json!({"password": "x"})).welcome;
        assert_eq!(welcome["features"].as_array().unwrap().contains(&json!("public")), is_public);
    }
}

#[test]
fn the_host_sees_and_removes_any_hero_and_closes_any_dungeon() {
    for restarts in [false, true] {
        let mut server = Server::start("");
        let [mut ada, mut bo] = party(&server, ["Ada", "Bo"]);
        bo.log_off();
        if restarts {
            ada.log_off();
            server = server.stop().serve("");
        }
        let heroes = server.admin(&["heroes", "FRIDAY"]).unwrap();
        assert_says(&heroes, "friday (classic, open):\n  Ada: floor 1, 1000/1000 health");
        assert_says(&heroes, "leader\n  Bo: floor 1, 1000/1000 health, away\n");
        assert_says(&server.admin(&["remove", "friday", "Cy"]).unwrap_err(), "no hero there");
        server.admin(&["remove", "friday", "bo"]).unwrap();
        assert_eq!(server.admin(&["heroes"]).unwrap(), "friday: Ada\n");
        server.admin(&["close", "friday"]).unwrap();
        if restarts {
            ada = server.again(&ada);
            ada.request("join", json!({"dungeon": "friday", "resume": true}));
        }
        assert_eq!(ada.expect("ended")["outcome"], "abandoned");
        assert_says(&server.admin(&["close", "friday"]).unwrap_err(), "no unfinished dungeon");
        assert_eq!(server.again(&bo).join("friday")["actors"], json!([]));
    }
}
