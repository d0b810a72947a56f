//! A real server on storage that fails or moves when the test says so.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use blake3::Hash;
use deepwarren_protocol::{ActorId, Finish};
use futures_util::{SinkExt, StreamExt};
use serde_json::{Value, json};
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream};

use super::backend::Backend;
use super::server::{Server, start_on};
use crate::config::Settings;
use crate::dungeons::Registry;
use crate::storage::*;

struct Failing {
    inner: Sqlite,
    is_full: Arc<AtomicBool>,
}

macro_rules! pass_on {
    ($($name:ident($($arg:ident: $type:ty),*) -> $out:ty;)+) => {
        $(fn $name(&mut self, $($arg: $type),*) -> Stored<$out> { self.inner.$name($($arg),*) })+
    };
}

impl ArchiveStorage for Failing {
    pass_on! {
        closed_segments(most: usize) -> Vec<ClosedSegment>;
        store_rendering(run: RunId, first: u64, rendering: Option<&Rendering>) -> ();
        finished_run(run: RunId) -> Option<FinishedRun>;
        last_run_if_over(dungeon: &str) -> Option<RunId>;
        replay_index(run: RunId, hero: ActorId) -> Vec<(u64, usize)>;
        replay_reel(run: RunId, hero: ActorId, first: u64) -> Option<Vec<u8>>;
        make_room(limit: u64) -> Room;
    }
}

impl BoardStorage for Failing {
    pass_on! {
        unplaced_runs(most: usize) -> Vec<(RunId, i64)>;
        place(run: RunId, changes: i64, standing: Option<&boards::Standing>) -> ();
        best_runs(key: &boards::BoardKey, except: &[String], most: usize) -> Vec<(String, Finish)>;
        latest_runs(most: usize) -> Vec<Finish>;
        ranked_packs() -> Vec<String>;
        set_unranked(what: &boards::Unranked, unranked: bool) -> bool;
        is_unranked(what: &boards::Unranked) -> bool;
        unranked() -> Vec<String>;
    }
}

impl Storage for Failing {
    fn write(&mut self, writes: &[(RunId, &[Write])], epochs: &[Epoch], now: Time) -> Stored<()> {
        if self.is_full.load(Ordering::SeqCst) {
            return Err(StorageError::failed("the disk is full"));
        }
        self.inner.write(writes, epochs, now)
    }

    pass_on! {
        unfinished_run(dungeon: &str) -> Option<SavedRun>;
        pack(hash: &str) -> Option<String>;
        runs_with_foreign_tails(version: u32) -> Vec<String>;
        membership(player: &str, dungeon: Option<&str>) -> Option<Membership>;
        claim(player: &Player, token: &Hash, now: Time) -> bool;
        player_with_token(token: &Hash) -> Option<Player>;
        name_like(name: &str) -> Option<String>;
        is_bot(name: &str) -> bool;
        heroes(most: usize) -> Vec<(String, String)>;
        daily(day: Day, proposed: &Daily) -> Daily;
        replace_token(name: &str, token: &Hash) -> bool;
        mark_bot(name: &str) -> ();
        mark_seen(names: &[String], now: Time) -> ();
        set_banned(target: &str, banned: bool) -> bool;
        is_banned(target: &str) -> bool;
        bans() -> Vec<String>;
        expire(guests: Time, runs: Time) -> ();
    }
}

async fn server() -> (Server, Arc<Registry>, Arc<AtomicBool>) {
    let is_full = Arc::new(AtomicBool::new(false));
    let storage = Failing { inner: Sqlite::in_memory().unwrap(), is_full: Arc::clone(&is_full) };
    let settings = Settings { listen: "127.0.0.1:0".parse().unwrap(), ..Settings::default() };
    let (backend, registry) = (Backend::Alone(Box::new(storage), None), Registry::new(8));
    (start_on(backend, Arc::clone(&registry), settings).await.unwrap(), registry, is_full)
}

struct Client(WebSocketStream<MaybeTlsStream<TcpStream>>);

impl Client {
    async fn join(server: &Server, dungeon: &str) -> Self {
        let mut client = Self(tokio_tungstenite::connect_async(server.url()).await.unwrap().0);
        client.send(json!({"type": "hello", "protocol": 1})).await;
        client.send(json!({"type": "join", "dungeon": dungeon})).await;
        client.until("terms").await;
        client
    }

    async fn send(&mut self, message: Value) {
        self.0.send(Message::text(message.to_string())).await.unwrap();
    }

    async fn wait(&mut self, seq: u64) {
        self.send(json!({"type": "act", "seq": seq, "action": {"kind": "wait"}})).await;
    }

    async fn next(&mut self) -> Value {
        loop {
            let frame = tokio::time::timeout(Duration::from_secs(60), self.0.next()).await;
            if let Message::Text(text) = frame.unwrap().unwrap().unwrap() {
                return serde_json::from_str(&text).unwrap();
            }
        }
    }

    async fn until(&mut self, kind: &str) -> Value {
        loop {
            let message = self.next().await;
            if message["type"] == kind {
                return message;
            }
        }
    }
}

#[tokio::test]
async fn with_a_full_disk_nothing_is_shown_until_there_is_room() {
    let (server, _, is_full) = server().await;
    let mut player = Client::join(&server, "d").await;
    is_full.store(true, Ordering::SeqCst);
    player.wait(1).await;
    assert_eq!(player.next().await["kind"], "paused");
    player.wait(2).await;
    is_full.store(false, Ordering::SeqCst);
    assert_eq!(player.next().await["kind"], "resumed");
    for seq in [1, 2] {
        let view = player.next().await;
        assert_eq!((&view["ack"], &view["round"]), (&json!(seq), &json!(seq)));
    }
}

#[tokio::test]
async fn a_pause_still_answers_heartbeats_and_holds_any_number_of_answers_in_their_order() {
    let (server, _, is_full) = server().await;
    let mut player = Client::join(&server, "d").await;
    is_full.store(true, Ordering::SeqCst);
    player.wait(1).await;
    assert_eq!(player.next().await["kind"], "paused");
    let refused = |seq| json!({"type": "act", "seq": seq, "action": {"kind": "descend"}});
    player.send(refused(2)).await;
    player.send(json!({"type": "heartbeat"})).await;
    assert_eq!(player.next().await["type"], "heartbeat");
    // More than a dungeon holds back.
    for seq in 3..180 {
        player.send(refused(seq)).await;
    }
    is_full.store(false, Ordering::SeqCst);
    assert_eq!(player.next().await["kind"], "resumed");
    assert_eq!(player.next().await["ack"], 1);
    for seq in 2..180 {
        assert_eq!(player.next().await["seq"], seq);
    }
}

#[tokio::test]
async fn a_run_that_ends_in_a_pause_is_told_and_frees_its_name_only_once_it_is_stored() {
    let (server, registry, is_full) = server().await;
    let mut player = Client::join(&server, "d").await;
    is_full.store(true, Ordering::SeqCst);
    player.send(json!({"type": "leave", "abandon": true})).await;
    assert_eq!(player.next().await["kind"], "paused");
    assert!(registry.get("d").is_some());
    is_full.store(false, Ordering::SeqCst);
    assert_eq!(player.next().await["kind"], "resumed");
    let run = player.until("ended").await["run"].clone();
    assert!(registry.get("d").is_none());
    player.send(json!({"type": "replay", "run": run})).await;
    assert_eq!(player.next().await["type"], "replay");
}

#[tokio::test]
async fn a_panic_closes_one_dungeon_which_then_opens_where_it_was() {
    let (server, registry, _) = server().await;
    let (mut unlucky, mut other) =
        (Client::join(&server, "d").await, Client::join(&server, "e").await);
    unlucky.wait(1).await;
    let before = unlucky.until("view").await;
    registry.get("d").unwrap().panic().await;
    assert_eq!(unlucky.until("error").await["code"], "internal");

    other.wait(1).await;
    assert_eq!(other.until("view").await["round"], 1);
    unlucky.send(json!({"type": "join", "dungeon": "d"})).await;
    let after = unlucky.until("view").await;
    assert_eq!((&after["round"], &after["you"]), (&before["round"], &before["you"]));
}

#[cfg(unix)]
#[tokio::test]
async fn a_server_whose_folder_was_moved_does_not_hide_the_next_one_there_as_it_stops() {
    let home = tempfile::tempdir().unwrap();
    let (data, listen) = (home.path().join("data"), "127.0.0.1:0".parse().unwrap());
    let settings = Settings { listen, data: Some(data.clone()), ..Settings::default() };
    let first = super::start(settings.clone()).await.unwrap();
    std::fs::rename(&data, home.path().join("moved")).unwrap();
    let second = super::start(settings).await.unwrap();
    first.stop().await;
    assert_eq!(super::running_on(&data), Some(second.url()));
    second.stop().await;
    assert!(!data.join("running.json").exists());
}
