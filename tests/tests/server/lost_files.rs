//! A database that is deleted under a running server, or found cut short at a start.

use std::fs;

use serde_json::json;

use crate::client::Client;
use crate::process::{Home, Server, outcome};
use crate::{assert_says, eventually};

const DATABASE: &str = "data/deepwarren.db";

fn in_round_1() -> (Server, Client) {
    let server = Server::start("");
    let mut ada = server.player("Ada");
    ada.join("friday");
    ada.wait();
    (server, ada)
}

fn round_after_restart(home: &Home, ada: &Client) -> u64 {
    home.serve("").again(ada).join("friday")["round"].as_u64().unwrap()
}

#[test]
fn a_deleted_data_folder_is_noticed_and_written_again_with_every_move_that_was_shown() {
    let (server, mut ada) = in_round_1();
    fs::remove_dir_all(server.home.path("data")).unwrap();
    let mut shown = 1;
    loop {
        ada.choose(json!({"kind": "wait"}));
        let answer = ada.find(|it| it["type"] == "view" || it["type"] == "notice");
        let Some(round) = answer["round"].as_u64() else {
            break assert_eq!(answer["kind"], "paused");
        };
        shown = round;
    }
    assert_says(&server.get("/healthz"), "503");
    eventually("the host was told", || {
        server.log().find("written there again: restart the server")
    });
    server.await_metric("storage_missing", 1);
    assert_eq!(server.connect().refused("hello", json!({"name": "Bo"})), "unavailable");
    assert_eq!(round_after_restart(&server.kill(), &ada), shown);
}

#[test]
fn a_stop_just_after_the_deletion_loses_nothing() {
    let (server, ada) = in_round_1();
    fs::remove_dir_all(server.home.path("data")).unwrap();
    assert_eq!(round_after_restart(&server.stop(), &ada), 1);
}

#[test]
fn a_copy_that_is_deleted_in_its_turn_is_written_again() {
    let (server, ada) = in_round_1();
    for _ in 0..2 {
        fs::remove_dir_all(server.home.path("data")).unwrap();
        eventually("it was back", || server.home.path(DATABASE).exists().then_some(()));
    }
    assert_eq!(round_after_restart(&server.stop(), &ada), 1);
}

#[test]
fn a_database_that_is_emptied_in_place_pauses_play() {
    let (server, _ada) = in_round_1();
    server.home.write(DATABASE, "");
    eventually("it was unhealthy", || server.get("/healthz").find("503"));
    eventually("the host was told", || server.log().find("emptied"));
}

#[test]
fn a_database_that_was_cut_short_after_a_crash_is_left_as_it_is_too() {
    let home = in_round_1().0.kill();
    let whole = fs::read(home.path(DATABASE)).unwrap();
    home.write(DATABASE, &whole[..whole.len() / 2]);
    assert_says(&outcome(&mut home.command("")).unwrap_err(), "cut short");
    assert!(fs::read(home.path(DATABASE)).unwrap() == whole[..whole.len() / 2]);
}

#[test]
fn an_idle_server_notices_too_and_leaves_what_is_there_alone() {
    for name in [DATABASE, "data/deepwarren.db-wal"] {
        let (server, ada) = in_round_1();
        fs::remove_file(server.home.path(name)).unwrap();
        server.home.write(name, "another");
        eventually("it was unhealthy", || server.get("/healthz").find("503"));
        let home = server.kill();
        assert_eq!(fs::read(home.path(name)).unwrap(), b"another");

        fs::rename(home.path("data"), home.path("old")).unwrap();
        let mut files = fs::read_dir(home.path("old")).unwrap().map(|it| it.unwrap().path());
        let rescued = files.find(|it| it.to_string_lossy().contains(".rescued-")).unwrap();
        home.write(DATABASE, fs::read(rescued).unwrap());
        assert_eq!(round_after_restart(&home, &ada), 1);
    }
}

#[test]
fn a_database_that_is_cut_short_stops_the_start_with_what_to_do() {
    let home = in_round_1().0.stop();
    let whole = fs::read(home.path(DATABASE)).unwrap();
    for (length, cause) in
        [(0, "cut to 0 bytes"), (1, "cut to 1 bytes"), (whole.len() / 2, "cut short")]
    {
        home.write(DATABASE, &whole[..length]);
        let error = outcome(&mut home.command("")).unwrap_err();
        assert!(error.contains(cause) && error.contains("Restore a backup"), "{error}");
        assert_eq!(fs::read(home.path(DATABASE)).unwrap(), whole[..length]);
    }
}
