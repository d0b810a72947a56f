//! Nothing that stalls keeps its socket.

use std::io::{ErrorKind, Read};
use std::net::TcpStream;
use std::time::Duration;

use serde_json::json;
use tokio_tungstenite::tungstenite::Message;

use crate::process::Server;

/// Returns what the server said before it closed the socket.
pub fn await_end(mut socket: TcpStream) -> String {
    let mut said = Vec::new();
    if let Err(error) = socket.read_to_end(&mut said) {
        assert_eq!(error.kind(), ErrorKind::ConnectionReset);
    }
    String::from_utf8_lossy(&said).into_owned()
}

#[test]
fn a_socket_that_says_nothing_is_closed() {
    let server = Server::start("--header-seconds 0.2 --write-seconds 600");
    await_end(server.socket());
}

#[test]
fn a_client_that_is_late_with_hello_is_closed_however_much_else_it_says() {
    let server = Server::start("--hello-seconds 0.3");
    assert_eq!(server.connect().close_code(), 1008);

    let mut chatterer = server.connect();
    let ending = (0..2000).find_map(|_| {
        std::thread::sleep(Duration::from_millis(20));
        chatterer.request("list", json!({}));
        chatterer.next().err()
    });
    assert_eq!(ending, Some(1008));
}

#[test]
fn an_idle_client_stays_for_as_long_as_it_answers_the_heartbeat() {
    let server = Server::start("--heartbeat-seconds 0.5");
    let mut idler = server.guest();
    for _ in 0..6 {
        assert!(matches!(idler.socket.read().unwrap(), Message::Ping(_)));
        idler.socket.flush().unwrap();
    }
    let last_words = await_end(idler.socket.get_ref().try_clone().unwrap());
    crate::assert_says(&last_words, "you did not answer the heartbeat");
}

#[test]
fn a_client_that_the_server_has_stopped_reading_is_not_blamed_for_its_silence() {
    let server = Server::start("--heartbeat-seconds 0.2 --password sesame");
    let mut client = server.connect();
    // Its answers wait behind the second for which a wrong guess is held.
    client.request("hello", json!({"password": "open"}));
    assert_eq!(client.expect("error")["code"], "bad_password");
}
