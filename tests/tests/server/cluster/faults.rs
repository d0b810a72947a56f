//! Bots play on three nodes through a kill, a freeze, a crash of the database and a stop.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use deepwarren_bot::{Bot, Strategy};
use deepwarren_sdk::protocol::{Action, ClientMessage, Ended, Hello, ServerMessage, View};
use deepwarren_sdk::{Connection, Game};
use serde_json::{Value, json};

use super::{Database, STEADY, await_nodes};
use crate::process::{Home, Server};
use crate::{PATIENCE, eventually};

/// Records, as the database sees it, who made each write to a journal and under which lease.
const AUDIT: &str = "
    CREATE TABLE audit (id serial, run bigint, number bigint, input text, writer text,
                        owner text, epoch bigint);
    CREATE FUNCTION audit() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
        INSERT INTO audit (run, number, input, writer, owner, epoch)
        SELECT NEW.run, NEW.number, NEW.input, current_setting('application_name'), url, epoch
        FROM runs JOIN leases USING (key) JOIN nodes ON node = nodes.id RIGHT JOIN (SELECT) AS one
        ON runs.id = NEW.run;
        RETURN NEW;
    END $$;
    CREATE TRIGGER audit BEFORE INSERT ON journal FOR EACH ROW EXECUTE FUNCTION audit()";

#[derive(Default)]
pub struct Progress {
    pub views: AtomicUsize,
    pub must_stop: AtomicBool,
}

/// What one bot was shown.
pub struct Shown {
    /// Those that told of a round.
    pub views: Vec<View>,
    pub ended: Ended,
}

fn message(json: Value) -> ClientMessage {
    serde_json::from_value(json).unwrap()
}

pub async fn play(given: String, dungeon: String, progress: Arc<Progress>) -> Shown {
    let mut connection = Connection::open(&given.parse().unwrap(), Hello::new()).await.unwrap();
    connection.set_patience(PATIENCE);
    let (mut game, mut bot) = (Game::new(connection.welcome()), Bot::new(Strategy::Tactician));
    connection.send(&message(json!({"type": "join", "dungeon": dungeon}))).await.unwrap();
    let (mut views, mut pending) = (Vec::<View>::new(), None);
    loop {
        let heard = connection.next().await.unwrap();
        game.learn(&heard);
        match heard {
            ServerMessage::View(view) => {
                let before = views.last().map_or(0, |last| last.round);
                assert!(view.round >= before, "round {before} was undone");
                let answered = pending.take_if(|seq| *seq <= view.ack).is_some();
                if !view.events.is_empty() || answered && view.round > before {
                    views.push(view);
                    progress.views.fetch_add(1, Ordering::SeqCst);
                }
            }
            ServerMessage::Rejected(rejected) => drop(pending.take_if(|seq| *seq == rejected.seq)),
            ServerMessage::Floor(_) => pending = None,
            ServerMessage::Ended(ended) => return Shown { views, ended },
            ServerMessage::Error(error) => panic!("{error:?}"),
            _ => continue,
        }
        if pending.is_some() || game.view().is_none() {
            continue;
        }
        pending = Some(if progress.must_stop.load(Ordering::SeqCst) {
            connection.send(&message(json!({"type": "leave", "abandon": true}))).await.unwrap();
            u64::MAX
        } else {
            connection.act(bot.choose(&game).unwrap_or(Action::Wait), None).await.unwrap()
        });
    }
}

pub fn assert_all_was_kept(node: &Server, Shown { views, ended }: &Shown) {
    let mut reader = node.guest();
    reader.request("replay", json!({"run": ended.run, "hero": views[0].you.id}));
    let count = reader.expect("replay")["messages"].as_u64().unwrap();
    let mut replay = (0..count).map(|_| reader.next().unwrap());
    for view in views {
        let mut shown = json!(ServerMessage::View(view.clone()));
        shown["ack"] = json!(0);
        assert!(replay.any(|kept| kept == shown), "{shown} was shown, and then lost");
    }
}

fn survive_every_fault(bots: usize) {
    let database = Database::start();
    let node = |name: &str, flags: &str| {
        let (home, url) = (Home::new(), format!("{}?application_name={name}", database.url));
        home.launch(database.command(&home, flags).env("DEEPWARREN_DATABASE", url))
    };
    let (steady, doomed, frozen) = (node("steady", STEADY), node("doomed", ""), node("frozen", ""));
    let urls = [&steady, &doomed, &frozen].map(|it| it.url.clone());
    await_nodes(&steady, 3);
    database.sql(AUDIT);

    // Half of the dungeons have two heroes. Each starts on its own node, and all are given one.
    let dungeon = |bot: usize| bot * 2 / 3;
    let mut founders: Vec<_> = (0..=dungeon(bots - 1))
        .map(|number| {
            let mut founder = [&steady, &doomed, &frozen][number % 3].guest();
            founder.join(&format!("d{number}"));
            founder
        })
        .collect();
    let runtime = tokio::runtime::Runtime::new().unwrap();
    let progress: Vec<Arc<Progress>> = (0..bots).map(|_| Arc::default()).collect();
    let start = |bot: usize| {
        runtime.spawn(play(steady.url.clone(), format!("d{}", dungeon(bot)), progress[bot].clone()))
    };
    let playing: Vec<_> = (0..bots).map(start).collect();
    let all_play_on = |what: &str, since: Instant| {
        let views = |bot: usize| progress[bot].views.load(Ordering::SeqCst);
        // More than could have been on their way.
        for (bot, before) in (0..bots).map(|bot| (bot, views(bot))).collect::<Vec<_>>() {
            eventually(what, || {
                (views(bot) >= before + 5 || playing[bot].is_finished()).then_some(())
            });
        }
        println!("{what} after {:.1?}", since.elapsed());
    };
    for (number, founder) in founders.iter_mut().enumerate() {
        eventually("a bot had come", || {
            let sql = format!(
                "SELECT count(*) FROM members JOIN runs ON run = id WHERE key = 'd{number}'"
            );
            (database.sql(&sql) != "1").then_some(())
        });
        founder.give_up();
    }
    all_play_on("all played", Instant::now());

    doomed.kill();
    all_play_on("all played on from the kill", Instant::now());
    frozen.signal("STOP");
    all_play_on("all played on from the freeze", Instant::now());
    frozen.signal("CONT");
    await_nodes(&steady, 2);

    database.crash();
    // For longer than a lease.
    std::thread::sleep(Duration::from_secs(6));
    database.recover();
    all_play_on("all played on from the database's return", Instant::now());
    eventually("the thawed node was well", || frozen.get("/healthz").find("200 OK"));
    let asked = Instant::now();
    let stopping = std::thread::spawn(|| steady.stop());
    eventually("they had moved", || (frozen.metric("connections") >= bots as u64).then_some(()));
    all_play_on("all played on from SIGTERM", asked);
    stopping.join().unwrap();

    progress.iter().for_each(|it| it.must_stop.store(true, Ordering::SeqCst));
    let heard: Vec<_> = playing.into_iter().map(|it| runtime.block_on(it).unwrap()).collect();
    let count = |sql: &str| database.sql(&format!("SELECT count(*) FROM ({sql}) AS found"));
    eventually("all was rendered", || {
        (count("SELECT FROM segments WHERE NOT faulty") == "0").then_some(())
    });
    heard.iter().for_each(|shown| assert_all_was_kept(&frozen, shown));

    let [steady, doomed, frozen] = urls;
    let owners = format!("('steady', '{steady}'), ('doomed', '{doomed}'), ('frozen', '{frozen}')");
    for (wrong, sql) in [
        (
            "a write without the lease",
            &*format!("SELECT FROM audit WHERE owner IS NULL OR (writer, owner) NOT IN ({owners})"),
        ),
        (
            "two inputs in one place",
            "SELECT FROM audit GROUP BY run, number HAVING count(DISTINCT input) > 1",
        ),
        (
            "a write by an earlier owner",
            "SELECT FROM (SELECT epoch < lag(epoch) OVER (PARTITION BY run ORDER BY id) AS is_late
                          FROM audit) AS writes WHERE is_late",
        ),
    ] {
        assert_eq!(count(sql), "0", "{wrong}");
    }
    assert_eq!(count("SELECT DISTINCT writer FROM audit"), "3");
    let shown: usize = heard.iter().map(|it| it.views.len()).sum();
    let leases = count("SELECT DISTINCT epoch FROM audit");
    println!("{shown} views shown and kept; {} writes under {leases} leases", count("TABLE audit"));
}

#[test]
fn no_dungeon_has_two_owners_and_no_shown_move_is_lost() {
    survive_every_fault(9);
}

#[test]
#[ignore = "it is a measurement"]
fn trial_of_cluster() {
    survive_every_fault(90);
}
