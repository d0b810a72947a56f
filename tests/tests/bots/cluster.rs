//! The SDK and the bots in a cluster. The test speaks for each node, or has it pass on to a real server.

use std::time::Duration;

use deepwarren_sdk::protocol::{Action, Hello};
use deepwarren_sdk::{Connection, Tokens};
use serde_json::{Value, json};
use tokio::time::timeout;

use crate::node::{Node, Visit};
use crate::program::run;
use crate::stage::{PATIENCE, Stage};

struct Cluster {
    stage: Stage,
    given: Node,
    other: Node,
}

impl Cluster {
    async fn start() -> Self {
        let stage = Stage::with(|_| {}).await;
        let (given, other) = (Node::before(&stage).await, Node::before(&stage).await);
        Self { stage, given, other }
    }

    /// Ada, who has asked the given node for `entry`.
    async fn ask(&self, entry: Value) -> (Connection, Visit) {
        let mut hello = Hello::new();
        hello.name = Some("Ada".into());
        let address = self.given.url.parse().unwrap();
        let (ada, visit) = tokio::join!(Connection::open(&address, hello), self.given.visit());
        let mut ada = ada.unwrap();
        ada.send(&serde_json::from_value(entry).unwrap()).await.unwrap();
        (ada, visit)
    }

    /// Ada in `friday`, on the other node.
    async fn playing(&self) -> (Connection, Visit) {
        let (mut ada, asked) = self.ask(join("friday")).await;
        let nodes = async {
            asked.answer(self.other.redirect()).await;
            self.other.visit().await.admit().await
        };
        let (heard, owner) = tokio::join!(hear(&mut ada), nodes);
        assert_eq!(heard, ["floor", "view"]);
        (ada, owner)
    }
}

fn join(dungeon: &str) -> Value {
    json!({"type": "join", "dungeon": dungeon})
}

fn error(code: &str) -> Value {
    json!({"type": "error", "code": code, "message": "no"})
}

/// A word for each message of note, up to a view or the connection's end.
async fn hear(connection: &mut Connection) -> Vec<String> {
    let mut heard = Vec::new();
    while heard.last().is_none_or(|word| word != "view") {
        let message = match timeout(PATIENCE, connection.next()).await.unwrap() {
            Ok(message) => serde_json::to_value(message).unwrap(),
            Err(error) => return [heard, vec![error.to_string()]].concat(),
        };
        let word = ["kind", "code", "type"].iter().find_map(|&field| message[field].as_str());
        heard.extend(word.filter(|it| !["hero", "party"].contains(it)).map(str::to_owned));
    }
    heard
}

#[tokio::test]
async fn a_hand_over_cancels_the_pending_action_and_resumes_at_the_heir() {
    let cluster = Cluster::start().await;
    let ((mut ada, owner), heir) = (cluster.playing().await, Node::before(&cluster.stage).await);
    ada.act(Action::Wait, None).await.unwrap();
    owner.answer(heir.redirect()).await.close(1001).await;
    let (heard, _heir) = tokio::join!(hear(&mut ada), async { heir.visit().await.admit().await });
    assert_eq!(heard, ["reconnecting", "cancelled", "reconnected", "floor", "view"]);
}

#[tokio::test]
async fn the_token_stays_under_the_address_that_was_given() {
    let (cluster, folder) = (Cluster::start().await, tempfile::tempdir().unwrap());
    let (address, tokens) = (cluster.given.url.parse().unwrap(), Tokens::in_folder(folder.path()));
    for _ in 0..2 {
        let ada = async {
            let mut hello = Hello::new();
            hello.name = Some("Ada".into());
            let mut ada = Connection::open_with_tokens(&address, hello, &tokens).await.unwrap();
            ada.send(&serde_json::from_value(join("friday")).unwrap()).await.unwrap();
            hear(&mut ada).await
        };
        let nodes = async {
            let asked = cluster.given.visit().await.answer(cluster.other.redirect()).await;
            (asked, cluster.other.visit().await.admit().await)
        };
        assert_eq!(tokio::join!(ada, nodes).0, ["floor", "view"]);
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[tokio::test]
async fn a_join_that_fails_at_the_other_node_leaves_the_player_where_they_were() {
    let cluster = Cluster::start().await;
    let (mut ada, owner) = cluster.playing().await;
    ada.send(&serde_json::from_value(join("monday")).unwrap()).await.unwrap();
    let nodes = async {
        owner.answer(cluster.given.redirect()).await;
        let full = cluster.given.visit().await.answer(error("dungeon_full")).await;
        full.answer(cluster.other.redirect()).await;
        cluster.other.visit().await.admit().await
    };
    let (heard, owner) = tokio::join!(hear(&mut ada), nodes);
    assert_eq!(heard, ["dungeon_full", "floor", "view"]);
    assert_eq!(owner.request, json!({"type": "join", "dungeon": "friday", "resume": true}));
}

#[tokio::test]
async fn the_late_refusal_of_a_leave_does_not_lose_the_join_after_it() {
    let cluster = Cluster::start().await;
    let (mut ada, asked) = cluster.ask(json!({"type": "leave"})).await;
    ada.send(&serde_json::from_value(join("friday")).unwrap()).await.unwrap();
    let nodes = async {
        asked.answer(error("not_in_dungeon")).await.answer(cluster.other.redirect()).await;
        cluster.other.visit().await.admit().await
    };
    assert_eq!(tokio::join!(hear(&mut ada), nodes).0, ["not_in_dungeon", "floor", "view"]);
}

#[tokio::test]
async fn a_frozen_owner_and_a_database_outage_are_waited_out_at_the_given_address() {
    let cluster = Cluster::start().await;
    // Nobody reads the owner's socket, so it answers no ping, and its node no handshake.
    let (mut ada, _frozen) = cluster.playing().await;
    let nodes = async {
        cluster.given.visit().await.answer(cluster.other.redirect()).await;
        cluster.given.visit().await.answer(error("unavailable")).await;
        cluster.given.visit().await.admit().await
    };
    let (heard, _heir) = tokio::join!(hear(&mut ada), nodes);
    assert_eq!(heard[0], "reconnecting");
    assert!(heard.ends_with(&["reconnected", "floor", "view"].map(String::from)), "{heard:?}");
}

#[tokio::test]
async fn a_first_join_outlasts_a_redirect_to_a_dead_node() {
    let cluster = Cluster::start().await;
    let (mut ada, asked) = cluster.ask(join("friday")).await;
    let nodes = async {
        asked.answer(cluster.other.redirect()).await;
        cluster.other.hang_up().await;
        cluster.given.visit().await.admit().await
    };
    let (heard, heir) = tokio::join!(hear(&mut ada), nodes);
    assert_eq!(heard, ["reconnecting", "reconnected", "floor", "view"]);
    assert_eq!(heir.request, join("friday"));
}

#[tokio::test]
async fn a_join_that_is_held_for_eight_seconds_and_then_unavailable_just_gets_its_answer() {
    let cluster = Cluster::start().await;
    let (mut ada, asked) = cluster.ask(join("friday")).await;
    let node =
        async { asked.hold(Duration::from_secs(8), error("unavailable")).await.admit().await };
    let (heard, owner) = tokio::join!(hear(&mut ada), node);
    assert_eq!(heard, ["floor", "view"]);
    assert_eq!(owner.request, join("friday"));
}

#[tokio::test]
async fn a_dungeon_that_stays_unavailable_is_reported_after_three_tries() {
    let cluster = Cluster::start().await;
    let (mut ada, mut asked) = cluster.ask(join("friday")).await;
    let node = async {
        for _ in 0..3 {
            asked = asked.answer(error("unavailable")).await;
        }
        asked
    };
    let (heard, _asked) = tokio::join!(timeout(PATIENCE, ada.next()), node);
    assert_eq!(serde_json::to_value(heard.unwrap().unwrap()).unwrap()["code"], "unavailable");
}

#[tokio::test]
async fn a_spectator_turns_to_a_known_node_and_waits_there_for_the_players() {
    let cluster = Cluster::start().await;
    let bo = cluster.stage.seat(serde_json::from_value(join("friday")).unwrap()).await;
    let mut watch = json!({"type": "watch", "dungeon": "friday"});
    let (mut ada, asked) = cluster.ask(watch.clone()).await;
    let nodes = async {
        asked.answer(cluster.other.redirect()).await;
        cluster.other.visit().await.admit().await.close(1012).await;
        cluster.given.hang_up().await;
        cluster.other.visit().await.answer(error("not_found")).await;
        cluster.given.hang_up().await;
        cluster.other.visit().await.admit().await
    };
    let twice = async { (hear(&mut ada).await, hear(&mut ada).await) };
    let ((_, heard), owner) = tokio::join!(twice, nodes);
    assert_eq!(heard.last().unwrap(), "view");
    // It asks for the hero whom it was watching, and not for whoever is back first.
    watch["hero"] = bo.connection.welcome().name.clone().into();
    assert_eq!(owner.request, watch);
}

#[tokio::test]
async fn a_loop_of_redirects_is_given_up() {
    let cluster = Cluster::start().await;
    let (mut ada, asked) = cluster.ask(join("friday")).await;
    ada.set_patience(Duration::ZERO);
    let nodes = async {
        asked.answer(cluster.given.redirect()).await;
        for _ in 0..3 {
            cluster.given.visit().await.answer(cluster.given.redirect()).await;
        }
    };
    let (heard, ()) = tokio::join!(hear(&mut ada), nodes);
    assert_eq!(heard, ["the connection was lost: the nodes keep redirecting"]);
}

#[tokio::test]
async fn a_redirect_to_what_is_no_websocket_ends_the_connection() {
    let cluster = Cluster::start().await;
    let (mut ada, asked) = cluster.ask(join("friday")).await;
    let url = cluster.other.url.replace("ws:", "http:");
    asked.answer(json!({"type": "redirect", "url": url})).await;
    assert!(hear(&mut ada).await[0].contains("is not a ws:// or wss:// URL"));
}

#[tokio::test]
async fn a_load_player_goes_on_through_a_redirect_and_a_hand_over_with_no_error() {
    let (cluster, home) = (Cluster::start().await, tempfile::tempdir().unwrap());
    let nodes = async {
        cluster.given.visit().await.answer(cluster.other.redirect()).await;
        let owner = cluster.other.visit().await.admit().await;
        let redirect = json!({"type": "redirect", "url": cluster.stage.url()});
        owner.answer(redirect).await.close(1001).await;
    };
    let load = run("load", &cluster.given.url, home.path(), "--players 1 --seconds 1 --json");
    let report: Value = serde_json::from_str(&tokio::join!(load, nodes).0.unwrap()).unwrap();
    assert_eq!(report["errors"], 0, "{report}");
}
