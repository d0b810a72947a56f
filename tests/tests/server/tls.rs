//! `wss://`, with the bot as the client, since the SDK takes its roots from the environment.

use std::io::Write;

use crate::assert_says;
use crate::deadlines::await_end;
use crate::process::{Home, Server, outcome};

/// A home with two unrelated certificates for 127.0.0.1, `ours` and `theirs`.
fn home_with_certificates() -> Home {
    let home = Home::new();
    for name in ["ours", "theirs"] {
        let made = rcgen::generate_simple_self_signed(["127.0.0.1".to_owned()]).unwrap();
        home.write(&format!("{name}.crt"), made.cert.pem());
        home.write(&format!("{name}.key"), made.signing_key.serialize_pem().replace('\n', "\r\n"));
    }
    home
}

fn play(server: &Server, address: &str, roots: &str) -> Result<String, String> {
    let mut bot = server.home.program("deepwarren-bot");
    bot.args(["play", "--seed", "1", "--max-rounds", "5", "--json", "--server", address]);
    outcome(bot.env("SSL_CERT_FILE", roots))
}

#[test]
fn a_bot_plays_over_tls_only_if_it_trusts_the_certificate() {
    let server = home_with_certificates().serve("--tls-cert ours.crt --tls-key ours.key");
    let _stalled = server.socket();
    assert_says(&play(&server, &server.url, "theirs.crt").unwrap_err(), "certificate");
    let plain = format!("ws://{}", server.address);
    assert_says(&play(&server, &plain, "ours.crt").unwrap_err(), "cannot reach");
    for address in [server.url.clone(), format!("https://{}/", server.address)] {
        assert_says(&play(&server, &address, "ours.crt").unwrap(), "truncated");
    }
}

#[test]
fn a_stalled_tls_handshake_is_dropped() {
    let flags = "--tls-cert ours.crt --tls-key ours.key --header-seconds 0.2";
    let server = home_with_certificates().serve(flags);
    let mut socket = server.socket();
    socket.write_all(b"\x16\x03\x01\x02\x00\x01").unwrap();
    await_end(socket);
}

#[test]
fn a_certificate_that_cannot_be_used_stops_the_start_with_the_cause() {
    let home = home_with_certificates();
    for (flags, cause) in [
        ("--tls-cert ours.crt", "only one is set"),
        ("--tls-cert lost.crt --tls-key ours.key", "lost.crt"),
        ("--tls-cert ours.crt --tls-key ours.crt", "private key from ours.crt"),
        ("--tls-cert ours.key --tls-key ours.key", "ours.key is not a certificate"),
        ("--tls-cert ours.crt --tls-key theirs.key", "not a certificate for the key theirs.key"),
    ] {
        assert_says(&outcome(&mut home.command(flags)).unwrap_err(), cause);
    }
}
