//! `wss://`, with the bot as the client, since the SDK takes its roots from the environment.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Command, Stdio};

use crate::deadlines::await_end;
use crate::process::{Home, Server, outcome};
use crate::{assert_says, eventually};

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
    assert_says(&play(&server, &plain, "ours.crt").unwrap_err(), "begin the address with https://");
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

#[test]
fn a_certificate_that_openssl_made_is_trusted_for_its_own_name_alone() {
    let home = Home::new();
    home.self_signed("plain", "127.0.0.1", "");
    home.self_signed("twin", "127.0.0.1", "");
    home.self_signed("named", "game", "-addext subjectAltName=IP:127.0.0.1");
    home.self_signed("elsewhere", "game.example", "");
    home.self_signed("renamed", "127.0.0.1", "-addext subjectAltName=DNS:game.example");
    let trial = |own: &str, trusted: &str| {
        let server = home.serve(&format!("--tls-cert {own}.crt --tls-key {own}.key"));
        play(&server, &server.url, &format!("{trusted}.crt"))
    };
    for own in ["plain", "named"] {
        assert_says(&trial(own, own).unwrap(), "truncated");
    }
    for own in ["elsewhere", "renamed"] {
        let error = trial(own, own).unwrap_err();
        assert!(
            error.contains("NotValidForName") || error.contains("not valid for name"),
            "{error}"
        );
    }
    home.self_signed("client", "127.0.0.1", "-addext extendedKeyUsage=clientAuth");
    assert_says(&trial("client", "client").unwrap_err(), "InvalidPurpose");
    assert_says(&trial("plain", "twin").unwrap_err(), "its certificate is not trusted");
    assert_says(&trial("plain", "lost").unwrap_err(), "no certificate to trust");
}

#[test]
fn a_trusted_certificate_still_expires() {
    let (home, key) = (Home::new(), rcgen::KeyPair::generate().unwrap());
    let mut terms = rcgen::CertificateParams::new(["127.0.0.1".to_owned()]).unwrap();
    terms.not_after = rcgen::date_time_ymd(2001, 1, 1);
    home.write("old.crt", terms.self_signed(&key).unwrap().pem());
    home.write("old.key", key.serialize_pem());
    let server = home.serve("--tls-cert old.crt --tls-key old.key");
    assert_says(&play(&server, &server.url, "old.crt").unwrap_err(), "Expired");
}

#[test]
fn a_certificate_of_version_1_is_blamed_and_not_its_key() {
    let home = Home::new();
    home.self_signed("root", "root", "");
    home.signed("old", "127.0.0.1", "root", "");
    let flags = "--tls-cert old.crt --tls-key old.key";
    if home.is_version_1("old") {
        assert_says(
            &outcome(&mut home.command(flags)).unwrap_err(),
            "old.crt is of X.509 version 1",
        );
    } else {
        let server = home.serve(flags);
        assert_says(&play(&server, &server.url, "root.crt").unwrap(), "truncated");
    }
}

#[test]
fn sighup_takes_up_a_renewed_certificate_and_drops_nobody() {
    let server = home_with_certificates().serve("--tls-cert ours.crt --tls-key ours.key");
    let replace = |end: &str| {
        fs::copy(
            server.home.path(&format!("theirs.{end}")),
            server.home.path(&format!("ours.{end}")),
        )
    };
    fs::copy(server.home.path("ours.crt"), server.home.path("first.crt")).unwrap();
    let mut early = Command::new("openssl");
    early.args(["s_client", "-quiet", "-connect", &server.address.to_string()]);
    let mut early =
        early.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let (mut requests, mut answers) =
        (early.stdin.take().unwrap(), BufReader::new(early.stdout.take().unwrap()));
    requests.write_all(b"HEAD /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n").unwrap();
    answers.read_line(&mut String::new()).unwrap();

    replace("crt").unwrap();
    server.signal("HUP");
    eventually("half a renewal was refused", || server.log().find("kept the old certificate"));
    assert_says(&play(&server, &server.url, "first.crt").unwrap(), "truncated");
    replace("key").unwrap();
    server.signal("HUP");
    eventually("it was reloaded", || server.log().find("reloaded the certificate"));
    assert_says(&play(&server, &server.url, "theirs.crt").unwrap(), "truncated");
    assert_says(&play(&server, &server.url, "first.crt").unwrap_err(), "certificate");

    requests
        .write_all(b"GET /nowhere HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n")
        .unwrap();
    let mut rest = String::new();
    answers.read_to_string(&mut rest).unwrap();
    early.wait().unwrap();
    assert_says(&rest, "404");
}
