//! Measurements that a person runs and reads. They use the server's own defaults, and Linux's `/proc`.

use std::fs::{self, File};
use std::io::Write;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use serde_json::json;
use tokio_tungstenite::tungstenite::Message;

use crate::assert_says;
use crate::client::scene;
use crate::deadlines::await_end;
use crate::hostile::{client_that_never_reads, flood, half_a_request, play_through};
use crate::process::{Home, Server};

fn resident_mib(server: &Server) -> f64 {
    let status = fs::read_to_string(format!("/proc/{}/status", server.id())).unwrap();
    let kib = status.lines().find_map(|line| line.strip_prefix("VmRSS:")).unwrap();
    kib.trim_end_matches("kB").trim().parse::<f64>().unwrap() / 1024.0
}

#[test]
#[ignore = "it is a measurement"]
fn trial_of_memory() {
    let server = Server::start("--header-seconds 2 --write-seconds 2");
    play_through(&server, || {
        println!("before: {:.1} MiB", resident_mib(&server));
        for wave in 1..=12 {
            let stalled: Vec<_> = (0..200).map(|_| half_a_request(&server)).collect();
            let mut unread: Vec<_> = (0..10).map(|_| client_that_never_reads(&server)).collect();
            let frames = [Message::text("junk"), Message::Ping(vec![0; 125].into())];
            for frame in frames.iter().cycle().take(20) {
                let mut flooder = server.guest();
                flood(&mut flooder, frame, 5000);
                unread.push(flooder);
            }
            let during = resident_mib(&server);
            stalled.into_iter().for_each(|socket| drop(await_end(socket)));
            server.await_metric("connections", 1);
            println!("wave {wave}: {during:.1} MiB, then {:.1} MiB", resident_mib(&server));
        }
    });
}

#[test]
#[ignore = "it is a measurement"]
fn trial_of_crowd() {
    const PLAYERS: usize = 2000;
    rlimit::increase_nofile_limit(2 * PLAYERS as u64).unwrap();
    let home = Home::new();
    // These players read only when it is their turn, so they would miss the heartbeat.
    let flags = "--data data --heartbeat-seconds 600";
    let server = home.launch(&mut home.plain_command(flags));
    let mut players = Vec::new();
    for _ in 0..PLAYERS {
        let mut player = server.guest();
        player.enter("join", json!({}));
        let last = scene(&player.wait());
        players.push((player, last));
    }
    assert_eq!(["connections", "dungeons"].map(|it| server.metric(it)), [PLAYERS as u64; 2]);
    println!("{PLAYERS} players, each in a dungeon: {:.0} MiB", resident_mib(&server));
    let began = Instant::now();
    server.stop();
    println!("SIGTERM to exit: {:.2?}", began.elapsed());
    let sql = "SELECT count(*) FROM segments WHERE first > 0";
    let checkpoints: u32 = home.database().query_row(sql, [], |row| row.get(0)).unwrap();
    let size = home.path("data/deepwarren.db").metadata().unwrap().len();
    println!("{checkpoints} checkpoints written; the database has {} KiB", size / 1024);

    let server = home.launch(&mut home.plain_command(flags));
    for (mut player, last) in players {
        assert_eq!(player.expect("notice")["kind"], "stopping");
        assert_eq!(server.again(&player).enter("join", json!({})).1, last);
    }
}

#[test]
#[ignore = "it is a measurement"]
fn trial_of_moat() {
    let server = Server::start("");
    let mut map = vec![format!("{}=={}", ".".repeat(100), ".".repeat(98)); 200];
    map[100].replace_range(98..99, "@");
    let goblin = |nth| json!({"kind": "goblin", "x": 105 + nth % 10, "y": 75 + nth / 10});
    let terms =
        json!({"map": map, "sight": 64, "monsters": (0..500).map(goblin).collect::<Vec<_>>()});
    let (mut ada, is_over) = (server.player("Ada"), AtomicBool::new(false));
    ada.join("friday");
    std::thread::scope(|threads| {
        for mut learner in (0..60).map(|_| server.guest()) {
            let (terms, is_over) = (terms.clone(), &is_over);
            threads.spawn(move || {
                learner.enter("practice", terms);
                while !is_over.load(Ordering::SeqCst) {
                    learner.wait();
                }
            });
        }
        let time_a_round = |_| {
            std::thread::sleep(Duration::from_millis(60));
            let began = Instant::now();
            ada.wait();
            began.elapsed()
        };
        let longest = (0..300).map(time_a_round).max().unwrap();
        is_over.store(true, Ordering::SeqCst);
        let rounds = server.metric("actions_total") - 300;
        println!("beside {rounds} rounds of practice, a stored one took at most {longest:.1?}");
    });
}

#[test]
#[ignore = "it is a measurement"]
fn trial_of_readers() {
    let server = Server::start("");
    let mut ada = server.player("Ada");
    ada.join("friday");
    (0..499).for_each(|_| drop(ada.wait()));
    let run = ada.give_up()["run"].clone();
    let home = server.stop();
    let lengthen =
        "WITH RECURSIVE copies(nth) AS (SELECT 1 UNION SELECT nth + 1 FROM copies LIMIT 69)
                    INSERT INTO reels SELECT run, hero, -nth, messages, lines FROM reels, copies
                    WHERE first = 0";
    home.database().execute(lengthen, []).unwrap();
    let server = home.serve("--write-seconds 600");
    println!("before: {:.0} MiB", resident_mib(&server));
    let mut readers: Vec<_> = (0..200).map(|_| server.guest()).collect();
    readers.iter_mut().for_each(|reader| reader.request("replay", json!({"run": run})));
    let messages = readers.iter_mut().map(|it| it.expect("replay")["messages"].clone()).next_back();
    std::thread::sleep(Duration::from_secs(15));
    println!("200 stalled in {} messages: {:.0} MiB", messages.unwrap(), resident_mib(&server));
}

#[test]
#[ignore = "it needs SMALL_DISK, a folder on a file system of at most 16 MiB"]
fn trial_of_disk() {
    let disk = std::env::var("SMALL_DISK").expect("SMALL_DISK names no folder");
    let (home, data) = (Home::new(), tempfile::tempdir_in(disk).unwrap());
    let serve = || home.launch(home.command("--data").arg(data.path()));
    let server = serve();
    let mut ada = server.player("Ada");
    ada.join("friday");
    let filler = data.path().join("filler");
    let filled = File::create(&filler).unwrap().write_all(&vec![1; 16 << 20]);
    assert!(filled.is_err(), "that disk is not small");

    let (seq, notice) = loop {
        let seq = ada.choose(json!({"kind": "wait"}));
        let answer = ada.find(|it| it["ack"] == seq || it["type"] == "notice");
        if answer["type"] == "notice" {
            break (seq, answer);
        }
    };
    println!("full: {notice}");
    assert_eq!(notice["kind"], "paused");
    assert_says(&server.get("/healthz"), "503");
    assert_eq!(server.connect().refused("hello", json!({"name": "Bo"})), "unavailable");

    fs::remove_file(filler).unwrap();
    let notice = ada.next().unwrap();
    println!("with room: {notice}");
    assert_eq!(notice["kind"], "resumed");
    let last = scene(&ada.answer_to(seq));
    assert_says(&server.get("/healthz"), "200 OK");
    print!("{}", server.log());
    server.kill();
    assert_eq!(serve().again(&ada).join("friday"), last);
}
