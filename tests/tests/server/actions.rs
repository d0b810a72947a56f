//! Every action gets exactly one answer, whatever becomes of it.

use std::collections::BTreeSet;

use rand::rngs::SmallRng;
use rand::{RngExt, SeedableRng};
use serde_json::json;
use tokio_tungstenite::tungstenite::Message;

use crate::client::Client;
use crate::process::Server;

/// Two heroes who see a goblin that cannot reach them, so that each round awaits both.
fn party_in_danger(server: &Server) -> [Client; 2] {
    let [mut ada, mut bo] = ["Ada", "Bo"].map(|name| server.player(name));
    let goblin = json!({"kind": "goblin", "x": 4, "y": 0});
    ada.enter("practice", json!({"dungeon": "moat", "map": ["@@==."], "monsters": [goblin]}));
    bo.join("moat");
    [ada, bo]
}

#[test]
fn a_pending_action_can_be_replaced_or_taken_back() {
    let server = Server::start("--round-seconds 600");
    let [mut ada, mut bo] = party_in_danger(&server);
    let first = ada.choose(json!({"kind": "wait"}));
    assert_eq!(bo.expect("waiting")["for"], json!(["Bo"]));
    let into_the_edge = ada.choose(json!({"kind": "move", "dir": "w"}));
    assert_eq!(ada.answer_to(into_the_edge)["code"], "blocked");
    let second = ada.choose(json!({"kind": "wait"}));
    assert_eq!(ada.answer_to(first)["code"], "superseded");
    ada.request("cancel", json!({}));
    assert_eq!(ada.answer_to(second)["code"], "cancelled");
    assert_eq!(bo.expect("waiting")["for"], json!([]));

    ada.choose(json!({"kind": "wait"}));
    assert_eq!(bo.wait()["round"], 1);
    bo.request("act", json!({"seq": 9, "round": 0, "action": {"kind": "wait"}}));
    assert_eq!(bo.answer_to(9)["code"], "stale");
}

#[test]
fn a_round_goes_on_without_a_hero_who_is_silent_or_gone() {
    let server = Server::start("--round-seconds 0.1");
    let [mut ada, bo] = party_in_danger(&server);
    assert_eq!(ada.wait()["round"], 1);
    drop(bo);
    let views: Vec<_> = (0..6).map(|_| ada.wait()).collect();
    assert_eq!(views[5]["actors"].as_array().unwrap().len(), 1, "only the goblin is left");
}

#[test]
fn a_message_that_cannot_be_read_changes_nothing() {
    let server = Server::start("");
    let mut ada = server.guest();
    ada.join("friday");
    let nested = format!(r#"{{"type":"chat","text":{}"#, "[".repeat(60_000));
    let texts = ["", "null", r#"["cancel"]"#, "{", r#"{"type":"dance"}"#, &nested];
    for frame in texts.map(Message::text).into_iter().chain([Message::binary(vec![0])]) {
        ada.socket.send(frame).unwrap();
        assert_eq!(ada.expect("error")["code"], "bad_message");
    }
    ada.request("act", json!({"seq": 7, "action": {"kind": "fly"}}));
    assert_eq!(ada.expect("error")["seq"], 7);
    assert_eq!(ada.wait()["round"], 1);
}

#[test]
fn each_action_is_answered_once_amid_joins_leaves_and_endings() {
    let server = Server::start("--messages-per-second 100000");
    std::thread::scope(|threads| {
        for seed in 0..4 {
            let (mut client, mut rng) = (server.guest(), SmallRng::seed_from_u64(seed));
            threads.spawn(move || {
                let mut owed = BTreeSet::new();
                for _ in 0..400 {
                    match rng.random_range(0..24) {
                        0..3 => client.request("join", json!({"dungeon": "friday"})),
                        3 => client.request("practice", json!({"map": ["@."], "max_rounds": 2})),
                        4 => client.request("leave", json!({"abandon": rng.random::<bool>()})),
                        5 => client.request("cancel", json!({})),
                        6..9 => owed.extend([client.choose(json!({"kind": "draw"}))]),
                        _ => owed.extend([client.choose(json!({"kind": "move", "dir": "e"}))]),
                    }
                }
                client.request("leave", json!({}));
                client.request("list", json!({}));
                let mut last_ack = 0;
                loop {
                    let message = client.next().unwrap();
                    let seq = match (message["ack"].as_u64(), message["seq"].as_u64()) {
                        (Some(ack), _) if ack > last_ack => {
                            last_ack = ack;
                            ack
                        }
                        (_, Some(seq)) => seq,
                        _ if message["type"] == "dungeons" => break,
                        _ => continue,
                    };
                    assert!(owed.remove(&seq), "answered twice: {message}");
                }
                assert_eq!(owed, BTreeSet::new());
            });
        }
    });
}

#[test]
fn a_bot_that_sends_far_ahead_is_slowed_and_not_closed() {
    const ACTS: u64 = 400;
    let server = Server::start("--write-seconds 600");
    let mut bot = server.guest();
    let mut map = vec![".".repeat(129); 129];
    map[64].replace_range(64..65, "@");
    bot.enter("practice", json!({"map": map, "sight": 64}));
    (0..ACTS).for_each(|_| _ = bot.choose(json!({"kind": "wait"})));

    // It reads only once the server has stopped taking its actions.
    let mut taken = 0;
    while std::mem::replace(&mut taken, server.metric("actions_total")) != taken || taken == 0 {
        std::thread::sleep(std::time::Duration::from_secs(2));
    }
    assert_eq!(bot.answer_to(ACTS)["round"], ACTS);
}
