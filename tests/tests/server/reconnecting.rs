//! The SDK finds its way back, wherever the link breaks.

use std::time::Duration;

use deepwarren_sdk::protocol::Action;
use deepwarren_sdk::{Connection, Error, Tokens};
use serde_json::{Value, json};

use crate::process::Server;
use crate::proxy::Break::{At, BeforeUpgrade};
use crate::proxy::Proxy;
use crate::{PATIENCE, assert_says};

struct Player(Connection);

impl Player {
    async fn open(server: &Server, proxy: &Proxy) -> Result<Self, Error> {
        let hello = serde_json::from_value(json!({"protocol": 1, "name": "Ada"})).unwrap();
        let tokens = Tokens::in_folder(server.home.path("tokens"));
        Connection::open_with_tokens(&proxy.address, hello, &tokens).await.map(Self)
    }

    async fn send(&mut self, message: Value) {
        self.0.send(&serde_json::from_value(message).unwrap()).await.unwrap();
    }

    /// The next message of that type. It must come before any error.
    async fn expect(&mut self, kind: &str) -> Value {
        loop {
            let next = tokio::time::timeout(PATIENCE, self.0.next()).await;
            let message = serde_json::to_value(next.expect(kind).unwrap()).unwrap();
            if message["type"] == kind {
                return message;
            }
            assert_ne!(message["type"], "error", "{message}");
        }
    }

    async fn wait(&mut self) -> Value {
        let seq = self.0.act(Action::Wait, None).await.unwrap();
        loop {
            let view = self.expect("view").await;
            if view["ack"] == seq {
                return view;
            }
        }
    }

    async fn failure(&mut self) -> String {
        loop {
            if let Err(error) = tokio::time::timeout(PATIENCE, self.0.next()).await.unwrap() {
                return error.to_string();
            }
        }
    }
}

/// Ada, who has played one round in `friday`.
async fn playing() -> (Server, Proxy, Player) {
    let server = Server::start("");
    let proxy = Proxy::to(server.address).await;
    let mut ada = Player::open(&server, &proxy).await.unwrap();
    ada.send(json!({"type": "join", "dungeon": "friday"})).await;
    ada.wait().await;
    (server, proxy, ada)
}

#[tokio::test]
async fn a_drop_in_the_first_handshake_does_not_cost_the_name() {
    let server = Server::start("");
    let proxy = Proxy::to(server.address).await;
    proxy.break_next(&[BeforeUpgrade, At("hello"), At("welcome")]);
    for _ in 0..3 {
        assert!(matches!(Player::open(&server, &proxy).await, Err(Error::Unreachable { .. })));
    }
    server.await_metric("connections", 0);
    assert_eq!(Player::open(&server, &proxy).await.unwrap().0.welcome().name, "Ada");

    let other_address = Proxy::to(server.address).await;
    assert!(matches!(Player::open(&server, &other_address).await, Err(Error::Refused(_))));
}

#[tokio::test]
async fn it_comes_back_through_a_drop_at_each_step_of_coming_back() {
    let (_server, proxy, mut ada) = playing().await;
    let steps = [BeforeUpgrade, At("hello"), At("welcome"), At("join"), At("floor"), At("view")];
    for (round, step) in (1..).zip(steps) {
        proxy.break_next(&[step]);
        proxy.break_now();
        assert_eq!(ada.expect("notice").await["kind"], "reconnecting");
        assert_eq!(ada.expect("view").await["round"], round, "{step:?}");
        ada.wait().await;
    }
    assert_eq!(proxy.connections(), 1 + 2 * steps.len());
}

#[tokio::test]
async fn an_action_that_a_drop_cuts_off_is_answered_and_never_repeated() {
    let (_server, proxy, mut ada) = playing().await;
    for (lost, round) in [("act", 1), ("view", 2)] {
        proxy.break_current(lost);
        let seq = ada.0.act(Action::Wait, None).await.unwrap();
        assert_eq!(ada.expect("rejected").await["seq"], seq);
        assert_eq!(ada.expect("view").await["round"], round);
    }
    assert_eq!(ada.wait().await["round"], 3);
}

#[tokio::test]
async fn a_join_or_leave_that_a_drop_cuts_off_still_gets_its_answer() {
    for (request, lost, answer) in [
        (json!({"type": "join", "dungeon": "monday"}), "join", "floor"),
        (json!({"type": "leave"}), "leave", "left"),
        (json!({"type": "leave"}), "left", "left"),
        (json!({"type": "leave", "abandon": true}), "leave", "ended"),
        (json!({"type": "leave", "abandon": true}), "ended", "ended"),
    ] {
        let (_server, proxy, mut ada) = playing().await;
        proxy.break_current(lost);
        ada.send(request.clone()).await;
        assert_eq!(ada.expect(answer).await["dungeon"], request["dungeon"]);
        assert_eq!(proxy.connections(), 2);
    }
}

#[tokio::test]
async fn a_join_that_is_refused_after_a_drop_leaves_the_player_where_they_were() {
    let (_server, proxy, mut ada) = playing().await;
    proxy.break_current("join");
    ada.send(json!({"type": "join", "dungeon": " "})).await;
    assert_eq!(ada.expect("error").await["code"], "bad_name");
    assert_eq!(ada.wait().await["round"], 2);
}

#[tokio::test]
async fn it_comes_back_after_a_restart_even_to_a_server_that_has_no_room_at_first() {
    let (server, proxy, mut ada) = playing().await;
    proxy.lead_to(None);
    let server = server.stop().serve("--max-dungeons 1");
    let mut other = server.guest();
    other.enter("practice", json!({"map": ["@"]}));
    proxy.lead_to(Some(server.address));
    for kind in ["stopping", "reconnecting", "reconnected", "reconnecting"] {
        assert_eq!(ada.expect("notice").await["kind"], kind);
    }
    drop(other);
    assert_eq!(ada.expect("view").await["round"], 1);
}

#[tokio::test]
async fn it_gives_up_on_a_link_that_is_dead_or_breaks_after_every_welcome() {
    for step in [BeforeUpgrade, At("join")] {
        let (_server, proxy, mut ada) = playing().await;
        ada.0.set_patience(Duration::from_secs(1));
        proxy.break_next(&[step; 8]);
        proxy.break_now();
        ada.failure().await;
        assert!((2..=6).contains(&proxy.connections()), "{}", proxy.connections());
    }
}

#[tokio::test]
async fn a_spectator_comes_back_as_a_spectator() {
    let (server, proxy, mut ada) = playing().await;
    let mut bo = server.player("Bo");
    bo.join("monday");
    ada.send(json!({"type": "watch", "dungeon": "monday", "hero": "Bo"})).await;
    assert_eq!(ada.expect("floor").await["dungeon"], "monday");
    proxy.break_now();
    ada.expect("notice").await;
    assert_eq!(ada.expect("hero").await["name"], "Bo");
}

#[tokio::test]
async fn a_spectator_who_is_first_back_after_a_restart_waits_for_the_player() {
    let (server, proxy, mut ada) = playing().await;
    let mut bo = server.connect();
    bo.request("hello", json!({"protocol": 1, "name": "Bo"}));
    let token = bo.expect("welcome")["token"].clone();
    bo.join("monday");
    ada.send(json!({"type": "watch", "dungeon": "monday"})).await;
    assert_eq!(ada.expect("floor").await["dungeon"], "monday");
    proxy.lead_to(None);
    let server = server.stop().serve("");
    proxy.lead_to(Some(server.address));
    for kind in ["stopping", "reconnecting", "reconnected", "reconnecting"] {
        assert_eq!(ada.expect("notice").await["kind"], kind);
    }
    let mut bo = server.connect().welcomed(json!({"token": token}));
    bo.join("monday");
    assert_eq!(ada.expect("hero").await["name"], "Bo");
}

#[tokio::test]
async fn it_does_not_come_back_after_a_kick() {
    let (server, proxy, mut ada) = playing().await;
    server.admin(&["kick", "Ada"]).unwrap();
    assert_says(&ada.failure().await, "the host closed your connection");
    assert_eq!(proxy.connections(), 1);
}

#[tokio::test]
async fn it_does_not_take_back_a_hero_that_a_newer_connection_has() {
    let (server, proxy, mut ada) = playing().await;
    let mut newer = server.connect().welcomed(json!({"token": ada.0.welcome().token}));
    newer.join("friday");
    assert_eq!(ada.expect("error").await["code"], "replaced");
    proxy.break_now();
    while ada.expect("notice").await["kind"] != "reconnected" {}
    ada.send(json!({"type": "list"})).await;
    ada.expect("dungeons").await;
    assert_eq!(newer.wait()["round"], 2);
}

#[tokio::test]
async fn only_a_nameless_practice_dungeon_goes_with_its_socket() {
    let (_server, proxy, mut ada) = playing().await;
    let practice = json!({"type": "practice", "map": ["@."]});
    ada.send(practice.clone()).await;
    ada.expect("view").await;
    ada.send(json!({"type": "chat", "text": ""})).await;
    ada.send(json!({"type": "join", "dungeon": "friday"})).await;
    ada.expect("error").await;
    ada.expect("view").await;
    proxy.break_now();
    assert_eq!(ada.expect("view").await["round"], 1);

    ada.send(practice).await;
    ada.expect("view").await;
    proxy.break_now();
    assert_says(&ada.failure().await, "the connection was lost");
    assert_eq!(proxy.connections(), 2);
}
