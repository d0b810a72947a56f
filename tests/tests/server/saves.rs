//! Stopping, restarting, unloading, and saves that are damaged or not ours.

use std::fs;

use serde_json::{Value, json};

use crate::assert_says;
use crate::client::{Client, scene};
use crate::hostile::half_a_request;
use crate::process::{Server, outcome};

/// A new player who has played three rounds there, and its last view.
fn in_round_3(server: &Server, dungeon: &str) -> (Client, Value) {
    let mut player = server.player(dungeon);
    player.join(dungeon);
    let last = (0..3).map(|_| player.wait()).last().unwrap();
    (player, scene(&last))
}

#[test]
fn sigterm_tells_the_players_and_leaves_nothing_to_replay() {
    let server = Server::start("");
    let (mut ada, last) = in_round_3(&server, "friday");
    let _stalled = half_a_request(&server);
    let home = server.stop();
    assert_eq!(ada.expect("notice")["kind"], "stopping");
    assert_eq!(ada.close_code(), 1001);

    home.database().execute_batch("DELETE FROM journal; DELETE FROM log").unwrap();
    let server = home.serve("");
    assert_eq!(server.again(&ada).join("friday"), last);
}

#[test]
fn a_deserted_dungeon_leaves_memory_and_comes_back_as_it_was() {
    let server = Server::start("--round-seconds 0.05");
    let (ada, last) = in_round_3(&server, "friday");
    let mut back = server.again(&ada);
    drop(ada);
    server.await_metric("dungeons", 0);
    assert_eq!(scene(&back.join("friday")), last);
    assert_eq!(back.wait()["round"], 4);
}

#[test]
fn a_saved_dungeon_keeps_the_rules_that_it_began_with() {
    let server = Server::start("--fsync true");
    let (ada, last) = in_round_3(&server, "friday");
    let home = server.kill();
    home.write("frail.toml", "hero.health = 7");
    let server = home.serve("--rules frail.toml");
    assert_eq!(server.again(&ada).join("friday"), last);
    assert_eq!(server.guest().join("monday")["you"]["max_health"], 7);
}

#[test]
fn a_damaged_save_affects_only_its_dungeon_and_the_host_can_close_it() {
    let server = Server::start("");
    let [(ada, _), (bo, last)] = ["broken", "sound"].map(|dungeon| in_round_3(&server, dungeon));
    let home = server.stop();
    let damage = "UPDATE segments SET checkpoint = substr(checkpoint, 1, 99)
                  WHERE run = (SELECT id FROM runs WHERE name = 'broken')";
    home.database().execute(damage, []).unwrap();

    let server = home.serve("");
    let mut ada = server.again(&ada);
    assert_eq!(ada.refused("join", json!({"dungeon": "broken"})), "unavailable");
    assert_says(&server.log(), "admin close");
    assert_says(&server.admin(&["rewind", "sound"]).unwrap_err(), "needs no mending");
    assert_eq!(server.again(&bo).join("sound"), last);

    assert_says(&server.admin(&["rewind", "broken"]).unwrap_err(), "damaged");
    server.admin(&["close", "Broken"]).unwrap();
    assert_eq!(ada.join("broken")["round"], 0);
}

#[test]
fn moves_that_an_upgrade_cannot_replay_are_kept_until_the_host_rewinds() {
    let server = Server::start("");
    let (ada, checkpointed) = in_round_3(&server, "friday");
    let server = server.stop().serve("");
    let mut ada = server.again(&ada);
    ada.join("friday");
    ada.wait();
    let home = server.kill();
    let older = "UPDATE segments SET sim_version = 0, release = '0.0.9';
                 UPDATE log SET lines = replace(lines, ' {', '0 {')";
    home.database().execute_batch(older).unwrap();

    let server = home.serve("");
    crate::eventually("the host was told", || server.log().find("run release 0.0.9"));
    let mut ada = server.again(&ada);
    assert_eq!(ada.refused("join", json!({})), "unavailable");
    server.admin(&["rewind", "friday"]).unwrap();
    assert_eq!(ada.join("friday"), checkpointed);
    let last = scene(&ada.wait());
    let server = server.kill().serve("");
    assert_eq!(server.again(&ada).join("friday"), last);
}

#[test]
fn a_guest_who_stays_away_expires_with_its_dungeon_and_a_named_player_does_not() {
    let server = Server::start("");
    let (ada, last) = in_round_3(&server, "friday");
    let mut guest = server.guest();
    guest.join("monday");
    guest.wait();
    let home = server.stop();
    home.database().execute("UPDATE players SET seen_at = seen_at - 8 * 86400", []).unwrap();

    let server = home.serve("");
    let count = || home.database().query_row("SELECT count(*) FROM runs", [], |row| row.get(0));
    crate::eventually("a run expired", || (count() == Ok(1)).then_some(()));
    let token = json!({"token": guest.welcome["token"]});
    assert_eq!(server.connect().refused("hello", token), "bad_token");
    assert_eq!(server.again(&ada).join("friday"), last);
}

#[test]
fn a_second_server_on_one_folder_or_port_is_refused_and_harms_nothing() {
    let server = Server::start("");
    let second = |flags: &str| outcome(&mut server.home.command(flags)).unwrap_err();
    assert_says(&second(""), "another server is using the data folder");
    assert_says(&second(&format!("--data other --listen {}", server.address)), "cannot listen");
    server.admin(&["list"]).unwrap();
}

#[test]
fn data_from_a_newer_release_or_another_program_is_refused_untouched() {
    let home = Server::start("").stop();
    home.database().pragma_update(None, "user_version", 99).unwrap();
    let newer = fs::read(home.path("data/deepwarren.db")).unwrap();
    for (content, cause) in [(newer, "newer release"), (vec![b'x'; 4096], "not a database")] {
        home.write("data/deepwarren.db", &content);
        assert_says(&outcome(&mut home.command("")).unwrap_err(), cause);
        assert!(fs::read(home.path("data/deepwarren.db")).unwrap() == content);
    }
}
