//! The databases in `tests/fixtures` that earlier releases left when they were killed. A later one
//! must replay their journals exactly, both to resume a run and to rank one.

use std::fs;
use std::path::Path;

use deepwarren_bot::{Bot, Strategy};
use deepwarren_sdk::Game;
use serde_json::{Value, json};

use crate::client::{Client, blank_game};
use crate::eventually;
use crate::fixture::{self, assert_includes, briefing, play_until_a_card_is_placed};
use crate::process::{Home, Server};

/// Nobody goes away, and no run expires.
pub const FLAGS: &str = "--round-seconds 600 --finished-run-days 36500";
const FILES: [&str; 2] = ["deepwarren.db", "deepwarren.db-wal"];
const RULES: &str = "\
sight = 7
hero = { health = 60, attack = 5, dodge = 15 }
growth = { first_level = 6 }
score = { floor = 150 }
tribe = { asleep = 30, attack = [150, 600, 750, 850, 925, 950] }
monsters.goblin = { health = 7, experience = 3 }
";

#[test]
fn every_earlier_crash_opens_whole() {
    for folder in fixture::all("crash-sqlite") {
        let home = home_with(&folder);
        check(&home.launch(&mut home.plain_command(&format!("--data data {FLAGS}"))), &folder);
    }
}

pub fn home_with(folder: &Path) -> Home {
    let home = Home::new();
    for file in FILES {
        home.write(&format!("data/{file}"), fs::read(folder.join(file)).unwrap());
    }
    home
}

/// `server` has just started on the database of the fixture in `folder`.
pub fn check(server: &Server, folder: &Path) {
    let shown: Value = fs::read_to_string(folder.join("shown.json")).unwrap().parse().unwrap();
    let mut party = ["Ada", "Zoë"].map(|name| {
        let mut player = server.connect().welcomed(json!({"token": shown[name]["token"]}));
        assert_includes(&briefing(&mut player), &shown[name]["briefing"], name);
        player
    });
    together(&mut party, Client::wait);

    let messages = shown["Cy"]["messages"].as_array().unwrap();
    let ended = messages.last().unwrap();
    let replayed = replay(server, &ended["run"], "Cy");
    assert_starts_with(&replayed, messages, "Cy");
    assert_eq!(replayed.len(), messages.len());
    let mut visitor = server.guest();
    // The first release's board has only `classic`.
    let list = if messages[0]["pack"] == "warren" { "recent" } else { "people" };
    let best = eventually("the finished run was ranked", || {
        visitor.request("runs", json!({}));
        visitor.expect("runs")[list].get(0).cloned()
    });
    assert_eq!((&best["name"], &best["run"]), (&json!("Cy"), &ended["run"]));
    assert_eq!(best["ending"]["score"], ended["score"]);

    // This closes the segment that holds the earlier release's tail.
    let [_, ended] = party.map(|mut player| player.give_up());
    let messages = shown["Zoë"]["messages"].as_array().unwrap();
    assert_starts_with(&replay(server, &ended["run"], "Zoë"), messages, "Zoë");
    assert_eq!(server.metric("replay_mismatches_total"), 0);
}

fn assert_starts_with(replayed: &[Value], shown: &[Value], name: &str) {
    for (index, (found, kept)) in replayed.iter().zip(shown).enumerate() {
        assert_includes(found, kept, &format!("{name}'s message {index}"));
    }
    assert!(replayed.len() >= shown.len(), "{name}'s replay is cut short");
}

/// Waits until all of a finished run is rendered, and returns one hero's messages.
fn replay(server: &Server, run: &Value, name: &str) -> Vec<Value> {
    let heroes = eventually("the run had a replay", || {
        assert_eq!(server.metric("replay_mismatches_total"), 0, "{}", server.log());
        // A new connection each time, since one may ask for only a few replays a minute.
        let mut viewer = server.guest();
        viewer.request("replay", json!({"run": run}));
        viewer.find(|it| it["type"] == "replay")["heroes"].as_array().cloned()
    });
    let hero = &heroes.iter().find(|it| it["name"] == name).unwrap()["hero"];
    let mut viewer = server.guest();
    viewer.request("replay", json!({"run": run, "hero": hero}));
    let count = viewer.expect("replay")["messages"].as_u64().unwrap();
    (0..count).map(|_| viewer.next().unwrap()).collect()
}

/// Both play at once, and are back in the dungeon when this returns.
fn together<T: Send>(party: &mut [Client; 2], play: impl Fn(&mut Client) -> T + Sync) -> [T; 2] {
    let play_and_leave = |player: &mut Client| {
        let outcome = play(player);
        // Or the other's next round might wait for this one.
        player.log_off();
        outcome
    };
    let outcomes = std::thread::scope(|threads| {
        let playing = party.each_mut().map(|player| threads.spawn(|| play_and_leave(player)));
        playing.map(|thread| thread.join().unwrap())
    });
    party.iter_mut().for_each(|player| drop(briefing(player)));
    outcomes
}

/// Joins, and lets a bot take so many actions or end the run. Returns what a replay must hold of
/// that: first the messages of joining, and then the rest.
fn play(player: &mut Client, join: &Value, strategy: Strategy, actions: usize) -> [Vec<Value>; 2] {
    let (mut game, mut bot) = (blank_game(player), Bot::new(strategy));
    let mut read_until = |player: &mut Client, game: &mut Game, seq: u64| {
        let mut shown = Vec::new();
        loop {
            let mut message = player.find(|_| true);
            assert_ne!(message["type"], "error", "{message}");
            game.learn(&serde_json::from_value(message.clone()).unwrap());
            let is_answer = message["ack"] == seq || message["seq"] == seq;
            // A lone hero's last view is followed by its ending.
            let is_dead = message["you"]["health"] == 0;
            message.get_mut("ack").into_iter().for_each(|ack| *ack = 0.into());
            if !["waiting", "rejected", "terms", "choices"]
                .contains(&message["type"].as_str().unwrap())
            {
                shown.push(message);
            }
            if (is_answer && !is_dead) || game.ended().is_some() {
                return (shown, bot.choose(game));
            }
        }
    };
    player.request("catalog", json!({"pack": join["pack"]}));
    game.learn(&serde_json::from_value(player.expect("catalog")).unwrap());
    player.request("join", join.clone());
    let (joining, mut choice) = read_until(player, &mut game, 0);
    let mut rest = Vec::new();
    for _ in 0..actions {
        if game.ended().is_none() {
            let seq = player.choose(choice.map_or(json!({"kind": "wait"}), |it| json!(it)));
            let (shown, next) = read_until(player, &mut game, seq);
            rest.extend(shown);
            choice = next;
        }
    }
    [joining, rest]
}

/// Plays all but the last moves of a fixture. `restart` stops and starts `server`, which
/// closes a segment of each run.
pub fn play_runs(
    server: Server,
    pack: &str,
    restart: impl Fn(Server) -> Server,
) -> (Server, [Client; 2], Value) {
    let (mut ada, mut cy) = (server.player("Ada"), server.player("Cy"));
    let [friday, monday] = ["friday", "monday"].map(|it| json!({"dungeon": it, "pack": pack}));
    ada.request("catalog", json!({"pack": pack}));
    ada.request("join", friday.clone());
    play_until_a_card_is_placed(&mut ada);
    let mut finished = play(&mut cy, &monday, Strategy::Bump, 20).concat();

    let server = restart(server);
    let [_, rest] = play(&mut server.again(&cy), &monday, Strategy::Bump, 400);
    finished.extend(rest);
    assert_eq!(finished.last().unwrap()["type"], "ended", "the bot lived too long; try again");

    let mut party = [server.again(&ada), server.player("Zoë")];
    let [_, tail] = together(&mut party, |it| play(it, &friday, Strategy::Tactician, 40).concat());
    (server, party, json!({"Cy": {"messages": finished}, "Zoë": {"messages": tail}}))
}

/// Returns the text of `shown.json`.
pub fn play_last_moves(party: &mut [Client; 2], mut shown: Value) -> String {
    together(party, |player| [player.wait(), player.wait()]);
    for (name, player) in ["Ada", "Zoë"].into_iter().zip(party) {
        shown[name]["token"] = player.welcome["token"].clone();
        shown[name]["briefing"] = briefing(player);
    }
    format!("{shown}\n")
}

#[test]
#[ignore = "it adds a fixture"]
fn trial_of_crash_in_sqlite() {
    add_crash("classic");
}

#[test]
#[ignore = "it adds a fixture"]
fn trial_of_crash_in_the_warren() {
    add_crash("warren");
}

fn add_crash(pack: &str) {
    let home = Home::new();
    home.write("rules.toml", RULES);
    let flags = format!("--data data --rules rules.toml {FLAGS}");
    let start = |home: Home| home.launch(&mut home.plain_command(&flags));
    let sql = |sql: &str| home.database().execute_batch(sql).unwrap();
    let server = start(home.clone());
    let (server, mut party, shown) = play_runs(server, pack, |server| start(server.stop()));
    // It keeps the files small, and leaves the last moves in the write-ahead log alone.
    sql("PRAGMA wal_checkpoint(TRUNCATE)");
    let shown = play_last_moves(&mut party, shown);
    server.kill();

    // Read first, since opening the database would move the log into it.
    let files = FILES.map(|file| (file, fs::read(home.path("data").join(file)).unwrap()));
    let folder = fixture::add("crash-sqlite");
    files.iter().for_each(|(file, bytes)| fs::write(folder.join(file), bytes).unwrap());
    fs::write(folder.join("shown.json"), shown).unwrap();
    fs::write(folder.join("rules.toml"), RULES).unwrap();
}
