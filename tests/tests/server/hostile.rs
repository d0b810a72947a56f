//! Whatever one client does, a well-behaved player goes on playing.

use std::io::Write;
use std::net::TcpStream;

use serde_json::json;
use tokio_tungstenite::tungstenite::Message;

use crate::client::Client;
use crate::deadlines::await_end;
use crate::process::Server;
use crate::{assert_says, eventually};

/// Plays in the dungeon `friday` before, during and after the mischief, and loses no round.
pub fn play_through(server: &Server, mischief: impl FnOnce() + Send) {
    let mut player = server.guest();
    let mut round = player.join("friday")["round"].as_u64().unwrap();
    let mut play = || {
        round += 1;
        assert_eq!(player.wait()["round"], round);
    };
    std::thread::scope(|threads| {
        let mischief = threads.spawn(mischief);
        while !mischief.is_finished() {
            play();
        }
    });
    play();
}

/// Sends that frame up to `most` times, and stops early if the server will take no more.
pub fn flood(client: &mut Client, frame: &Message, most: usize) {
    let _ = (0..most).try_for_each(|_| client.socket.write(frame.clone()).ok());
    let _ = client.socket.flush();
}

/// A client that has asked for far more than any buffer holds.
pub fn client_that_never_reads(server: &Server) -> Client {
    let mut client = server.guest();
    let mut map = vec![".".repeat(99); 99];
    map[49].replace_range(49..50, "@");
    client.enter("practice", json!({"map": map, "sight": 64}));
    let wait = json!({"type": "act", "seq": 1, "action": {"kind": "wait"}});
    flood(&mut client, &Message::text(wait.to_string()), 1000);
    client
}

pub fn half_a_request(server: &Server) -> TcpStream {
    let mut socket = server.socket();
    socket.write_all(b"GET /ws HTTP/1.1\r\nHost: localhost\r\nUpgra").unwrap();
    socket
}

#[test]
fn a_client_that_never_reads_its_answers_is_dropped() {
    let server = Server::start("--write-seconds 0.5");
    play_through(&server, || {
        let _unread = client_that_never_reads(&server);
        server.await_metric("connections", 1);
        server.await_metric("dungeons", 1);
    });
}

#[test]
fn a_companion_who_never_reads_does_not_hold_up_the_dungeon() {
    let server = Server::start("--write-seconds 600");
    let (mut ada, mut deaf) = (server.guest(), server.guest());
    let mut map = vec![".".repeat(99); 99];
    map[49].replace_range(49..51, "@@");
    ada.enter("practice", json!({"dungeon": "plain", "map": map, "sight": 64}));
    deaf.join("plain");
    (1..=1000).for_each(|round| assert_eq!(ada.wait()["round"], round));
    assert_eq!(deaf.close_code(), 1008);
}

#[test]
fn half_sent_and_endless_headers_are_dropped() {
    let server = Server::start("--header-seconds 2 --write-seconds 600");
    play_through(&server, || {
        let stalled: Vec<_> = (0..50).map(|_| half_a_request(&server)).collect();
        let mut dripping = half_a_request(&server);
        eventually("the drip was cut off", || dripping.write_all(b"a").err());
        stalled.into_iter().for_each(|socket| drop(await_end(socket)));
    });
}

#[test]
fn oversized_headers_and_frames_are_refused_unread() {
    let server = Server::start("");
    play_through(&server, || {
        let mut socket = half_a_request(&server);
        let _ = socket.write_all(&[b'a'; 20_000]);
        assert_says(&await_end(socket), "431");

        let mut client = server.guest();
        let a_terabyte_follows = b"\x81\xff\0\0\x01\0\0\0\0\0mask";
        client.socket.get_mut().write_all(a_terabyte_follows).unwrap();
        assert_eq!(client.close_code(), 1009);
    });
}

#[test]
fn a_flood_of_any_kind_of_frame_is_closed() {
    let server = Server::start("");
    let frames = [
        Message::text(r#"{"type":"act","seq":1,"action":{"kind":"draw"}}"#),
        Message::text("junk"),
        Message::binary(vec![0]),
        Message::Ping(vec![0; 16].into()),
        Message::Pong(vec![].into()),
    ];
    play_through(&server, || {
        for frame in &frames {
            let mut flooder = server.guest();
            flooder.join("monday");
            flood(&mut flooder, frame, 3000);
            assert_eq!(flooder.close_code(), 1008, "{frame:?}");
        }
    });
}

#[test]
fn busy_practice_bots_do_not_starve_a_player() {
    let server = Server::start("");
    let mut player = server.guest();
    std::thread::scope(|threads| {
        // More of them than the server has threads, and each always has work waiting.
        let bots = 1 + std::thread::available_parallelism().unwrap().get();
        let mut busy = Vec::new();
        for _ in 0..bots {
            let mut bot = server.guest();
            bot.enter("practice", json!({"map": ["@."]}));
            let mut answers = bot.socket.get_ref().try_clone().unwrap();
            busy.push(HangUp(answers.try_clone().unwrap()));
            threads.spawn(move || std::io::copy(&mut answers, &mut std::io::sink()));
            let wait = Message::text(r#"{"type":"act","seq":1,"action":{"kind":"wait"}}"#);
            threads.spawn(move || flood(&mut bot, &wait, 100_000_000));
        }
        player.join("friday");
        (1..=10).for_each(|round| assert_eq!(player.wait()["round"], round));
        assert_eq!(server.metric("connections"), 1 + bots as u64);
    });
}

/// Ends a socket for every thread that uses it, even if the test fails.
struct HangUp(TcpStream);

impl Drop for HangUp {
    fn drop(&mut self) {
        let _ = self.0.shutdown(std::net::Shutdown::Both);
    }
}
