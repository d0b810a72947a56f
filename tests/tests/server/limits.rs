//! Each limit, and how a client learns that it has met it.

use std::io::Write;

use serde_json::json;
use tokio_tungstenite::tungstenite::protocol::Role;
use tokio_tungstenite::tungstenite::protocol::frame::Frame;
use tokio_tungstenite::tungstenite::protocol::frame::coding::{Data, OpCode};
use tokio_tungstenite::tungstenite::{Message, WebSocket};

use crate::client::Client;
use crate::process::Server;
use crate::{assert_says, eventually};

const BEHIND_A_PROXY: &str = "--trusted-proxies 127.0.0.0/8,198.51.100.7";

fn padded_list(bytes: usize) -> Message {
    let message = r#"{"type":"list"}"#;
    Message::text(message.to_owned() + &" ".repeat(bytes - message.len()))
}

#[test]
fn a_message_may_have_64_kib_whole_or_in_fragments() {
    let server = Server::start("");
    let mut client = server.guest();
    client.socket.send(padded_list(65_536)).unwrap();
    client.expect("dungeons");
    client.socket.send(padded_list(65_537)).unwrap();
    assert_says(&client.expect("error").to_string(), "at most 65536 bytes");
    assert_eq!(client.close_code(), 1009);

    let mut client = server.guest();
    for kind in [Data::Text, Data::Continue] {
        let fragment = Frame::message(vec![b' '; 40_000], OpCode::Data(kind), false);
        client.socket.send(Message::Frame(fragment)).unwrap();
    }
    assert_eq!(client.close_code(), 1009);
}

#[test]
fn a_broken_frame_closes_with_the_cause() {
    let server = Server::start("");
    let (not_utf8, unmasked) = (b"\x81\x81\0\0\0\0\xff", b"\x81\x02{}");
    for (bytes, cause) in [(&not_utf8[..], "UTF-8"), (unmasked, "not a websocket frame")] {
        let mut client = server.guest();
        client.socket.get_mut().write_all(bytes).unwrap();
        assert_says(&client.expect("error").to_string(), cause);
        assert_eq!(client.close_code(), 1008);
    }
}

#[test]
fn actions_over_the_rate_are_rejected_except_in_practice() {
    let server = Server::start("--messages-per-second 10");
    let mut bot = server.guest();
    bot.enter("practice", json!({"map": ["@."]}));
    let last = (0..500).map(|_| bot.choose(json!({"kind": "wait"}))).last().unwrap();
    assert_eq!(bot.answer_to(last)["round"], 500);

    bot.join("friday");
    (0..40).for_each(|_| _ = bot.choose(json!({"kind": "draw"})));
    assert_eq!(bot.find(|it| it["code"] == "rate_limited")["type"], "rejected");
}

#[test]
fn chat_has_a_length_in_characters_and_a_rate() {
    let server = Server::start("--chat-chars 5 --chats-per-minute 1");
    let mut ada = server.guest();
    ada.join("friday");
    assert_eq!(ada.refused("chat", json!({"text": "éééééé"})), "bad_message");
    ada.request("chat", json!({"text": "ééééé"}));
    ada.expect("chat");
    assert_eq!(ada.refused("chat", json!({"text": "more"})), "rate_limited");
    assert_eq!(ada.refused("ping", json!({"depth": 1, "x": 1, "y": 1})), "rate_limited");
}

#[test]
fn a_full_server_says_so_and_still_answers_its_health_check() {
    let server = Server::start("--max-connections 2");
    let (first, _second) = (server.guest(), server.guest());
    let mut third = server.connect();
    assert_eq!(third.expect("error")["code"], "server_full");
    assert_eq!(third.close_code(), 1013);
    assert_says(&server.get("/healthz"), "200 OK");
    drop((first, third));
    server.await_metric("connections", 1);
    server.guest();
}

#[test]
fn a_server_with_its_fill_of_dungeons_lets_players_into_those() {
    let server = Server::start("--max-dungeons 1");
    let (mut ada, mut bo) = (server.guest(), server.guest());
    ada.join("friday");
    assert_eq!(bo.refused("join", json!({"dungeon": "monday"})), "server_full");
    assert_eq!(bo.refused("practice", json!({})), "server_full");
    bo.join("friday");
}

#[test]
fn a_host_can_turn_practice_off() {
    let server = Server::start("--practice false");
    let mut bot = server.guest();
    assert!(!bot.welcome["features"].to_string().contains("practice"));
    assert_eq!(bot.refused("practice", json!({})), "disabled");
}

#[test]
fn connections_are_counted_by_the_address_that_a_trusted_proxy_gives() {
    let server = Server::start(&format!("{BEHIND_A_PROXY} --connections-per-address 1"));
    let addresses = ["192.0.2.1", "192.0.2.2", "2001:db8::1", "2001:db8:0:1::1"];
    let [first, _rest @ ..] = addresses.map(|it| server.connect_for(it).welcomed(json!({})));
    let _spared = [server.guest(), server.guest()];
    for same in [
        "192.0.2.1",
        "192.0.2.9, 192.0.2.1",
        "192.0.2.1, 198.51.100.7",
        "::ffff:192.0.2.1",
        "192.0.2.1:4711",
        "2001:db8::2",
        "[2001:db8::3]:4711",
    ] {
        let mut client = server.connect_for(same);
        client.request("hello", json!({}));
        assert_eq!(client.next().unwrap()["code"], "server_full", "{same}");
        assert_eq!(client.close_code(), 1013);
    }
    drop(first);
    server.await_metric("connections", 5);
    server.connect_for("192.0.2.1").welcomed(json!({}));
}

#[test]
fn bytes_that_a_client_puts_before_its_address_do_not_hide_it() {
    let server = Server::start(BEHIND_A_PROXY);
    server.admin(&["ban", "192.0.2.1"]).unwrap();
    let mut socket = server.socket();
    let request = b"GET /ws HTTP/1.1\r\nHost: localhost\r\nConnection: Upgrade\r\n\
        Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\n\
        Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nX-Forwarded-For: \xff, 192.0.2.1\r\n\r\n";
    socket.write_all(request).unwrap();
    let mut response = vec![0; 1024];
    let length = eventually("it was upgraded", || {
        let length = socket.peek(&mut response).unwrap();
        response[..length].ends_with(b"\r\n\r\n").then_some(length)
    });
    std::io::Read::read_exact(&mut socket, &mut response[..length]).unwrap();
    let mut client = Client::on(WebSocket::from_raw_socket(socket, Role::Client, None));
    assert_eq!(client.refused("hello", json!({})), "banned");
}

#[test]
fn a_proxy_that_is_not_trusted_counts_as_one_address() {
    let server = Server::start("--names-per-hour 1");
    server.connect_for("192.0.2.1").welcomed(json!({}));
    assert_eq!(server.connect_for("192.0.2.2").refused("hello", json!({})), "rate_limited");
}

#[test]
fn an_address_gets_only_so_many_new_names_and_dungeons_but_keeps_its_old_ones() {
    let server =
        Server::start(&format!("{BEHIND_A_PROXY} --names-per-hour 1 --dungeons-per-hour 1"));
    let mut ada = server.connect_for("192.0.2.1").welcomed(json!({"name": "Ada"}));
    let mut second = server.connect_for("192.0.2.1");
    assert_eq!(second.refused("hello", json!({"name": "Bo"})), "rate_limited");
    assert_eq!(second.refused("hello", json!({})), "rate_limited");
    second.welcomed(json!({"token": ada.welcome["token"]}));

    ada.join("first");
    assert_eq!(ada.refused("join", json!({"dungeon": "second"})), "rate_limited");
    server.connect_for("192.0.2.2").welcomed(json!({"name": "Bo"})).join("second");
    ada.join("second");
    for dungeon in ["third", "fourth"] {
        server.guest().join(dungeon);
    }
}

#[test]
fn a_web_page_may_connect_only_if_it_is_the_servers_own_or_listed() {
    let server = Server::start("--allowed-origins https://fans.example");
    let status = |origin: &str| server.connect_with(&[("origin", origin)]).err();
    assert_eq!(status(&format!("http://{}", server.address)), None);
    assert_eq!(status("https://fans.example"), None);
    for stranger in ["https://fans.example.net", "http://fans.example", "http://127.0.0.1", "null"]
    {
        assert_eq!(status(stranger), Some(403), "{stranger}");
    }
}
