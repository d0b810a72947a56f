//! The server's password, dungeons' keys, and what is kept of them.

use std::time::{Duration, Instant};

use serde_json::json;

use crate::process::Server;

#[test]
fn a_password_is_needed_even_with_a_token_and_a_wrong_one_is_answered_late() {
    let server = Server::start("--password sesame");
    let mut client = server.connect();
    assert_eq!(client.refused("hello", json!({"name": "Ada"})), "bad_password");
    let began = Instant::now();
    assert_eq!(client.refused("hello", json!({"password": "Sesame"})), "bad_password");
    assert!(began.elapsed() >= Duration::from_secs(1));

    let ada = client.welcomed(json!({"name": "Ada", "password": "sesame"}));
    let token_alone = json!({"token": ada.welcome["token"]});
    assert_eq!(server.connect().refused("hello", token_alone), "bad_password");
}

#[test]
fn an_address_that_guesses_on_many_sockets_is_not_told_even_when_it_is_right() {
    let server =
        Server::start("--password sesame --trusted-proxies 127.0.0.1 --guesses-per-minute 1");
    let mut guessers: Vec<_> = (0..8).map(|_| server.connect_for("192.0.2.1")).collect();
    guessers.iter_mut().for_each(|it| it.request("hello", json!({"password": "open"})));
    let codes: Vec<_> = guessers.iter_mut().map(|it| it.expect("error")["code"].clone()).collect();
    assert_eq!(codes.iter().filter(|&code| code == "rate_limited").count(), 6, "{codes:?}");

    let right = json!({"password": "sesame"});
    assert_eq!(guessers[0].refused("hello", right.clone()), "rate_limited");
    server.connect_for("192.0.2.2").welcomed(right);
}

#[test]
fn a_key_keeps_strangers_out_of_a_dungeon_across_a_restart() {
    let server = Server::start("");
    let mut ada = server.player("Ada");
    ada.enter("join", json!({"dungeon": "den", "key": "mellón"}));
    assert!(ada.list().is_empty());

    let server = server.kill().serve("");
    let mut bo = server.player("Bo");
    assert_eq!(bo.refused("join", json!({"dungeon": "den"})), "bad_key");
    assert_eq!(bo.refused("join", json!({"dungeon": "DEN", "key": "melon"})), "bad_key");
    assert_eq!(bo.refused("join", json!({"dungeon": "den", "resume": true})), "no_hero");
    assert_eq!(bo.refused("practice", json!({"dungeon": "den"})), "dungeon_taken");
    bo.enter("join", json!({"dungeon": "den", "key": "mello\u{301}n"}));
    assert_eq!(server.guest().refused("watch", json!({"dungeon": "den"})), "bad_key");
    server.again(&ada).join("den");
}

#[test]
fn wrong_keys_use_up_an_addresss_guesses() {
    let server = Server::start("--trusted-proxies 127.0.0.1 --guesses-per-minute 1");
    server.guest().enter("join", json!({"dungeon": "den", "key": "mellon"}));
    let mut guesser = server.connect_for("192.0.2.1").welcomed(json!({}));
    let codes = ["a", "b", "mellon"]
        .map(|key| guesser.refused("join", json!({"dungeon": "den", "key": key})));
    assert_eq!(codes, ["bad_key", "bad_key", "rate_limited"]);
}

#[test]
fn no_token_password_or_key_reaches_the_disk_or_the_log() {
    let server = Server::start("--password open-sesame");
    let mut ada = server.connect().welcomed(json!({"name": "Adalind", "password": "open-sesame"}));
    ada.enter("join", json!({"dungeon": "den", "key": "speak-friend"}));
    let reset = server.admin(&["reset-token", "Adalind"]).unwrap();

    let home = server.kill();
    let files = home.path("data").read_dir().unwrap().map(|it| it.unwrap().path());
    let kept: Vec<_> =
        files.chain([home.path("log")]).flat_map(|it| std::fs::read(it).unwrap()).collect();
    let kept = String::from_utf8_lossy(&kept);
    assert!(kept.contains("adalind"));
    let token = ada.welcome["token"].as_str().unwrap();
    for secret in [token, reset.trim(), "open-sesame", "speak-friend"] {
        assert!(!kept.contains(secret), "{secret}");
    }
}
