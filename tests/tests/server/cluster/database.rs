//! Reaching the database, and doing without it.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use serde_json::json;
use tempfile::TempDir;

use super::{Database, STEADY, ask_for, redirect_to};
use crate::process::{Home, outcome};
use crate::{assert_says, eventually};

#[test]
fn play_pauses_while_the_database_is_down_and_then_goes_on_where_it_was() {
    let database = Database::start();
    let [a, b] = database.nodes([STEADY; 2]);
    let mut ada = a.guest();
    ada.join("friday");
    let (mut spectator, mut latecomer) = (a.guest(), a.guest());
    spectator.enter("watch", json!({"dungeon": "friday"}));
    database.crash();
    let seq = ada.choose(json!({"kind": "wait"}));
    assert_eq!(ada.find(|it| it["type"] == "view" || it["type"] == "notice")["kind"], "paused");
    assert_eq!(spectator.expect("notice")["kind"], "paused");
    assert_eq!(latecomer.refused("join", json!({"dungeon": "friday"})), "unavailable");
    eventually("an idle node was unhealthy", || b.get("/healthz").find("503"));
    assert_eq!(b.connect().refused("hello", json!({})), "unavailable");

    database.recover();
    assert_eq!(ada.next().unwrap()["kind"], "resumed");
    assert_eq!(ada.answer_to(seq)["round"], 1);
    eventually("it was healthy", || b.get("/healthz").find("200 OK"));
    assert_eq!(ask_for(&mut b.guest(), "join", "friday"), redirect_to(&a));
}

#[test]
fn a_database_that_cannot_be_used_stops_the_start_with_the_cause_and_no_password() {
    let (database, home) = (Database::start(), Home::new());
    let password = database.url.split([':', '@']).nth(2).unwrap();
    database.sql("CREATE DATABASE latin ENCODING LATIN1 TEMPLATE template0");
    let named = |name: &str| format!("{}{name}", database.url.strip_suffix("/postgres").unwrap());
    let refusal = |url: &str, flags: &str| {
        let error = outcome(database.command(&home, flags).env("DEEPWARREN_DATABASE", url));
        assert!(!error.as_ref().unwrap_err().contains(password), "{error:?}");
        error.unwrap_err()
    };
    assert_says(&refusal(&database.url.replace(password, "guess"), ""), "password authentication");
    assert_says(&refusal(&named("/nowhere"), ""), "\"nowhere\" does not exist");
    assert_says(&refusal(&named("/latin"), ""), "names need UTF8");
    assert_says(&refusal(&format!("{}?sslmode=require", database.url), ""), "not support TLS");
    assert_says(&refusal(&database.url, "--data here"), "data and database are both set");
    let as_data = outcome(home.command("--data").arg(&database.url)).unwrap_err();
    assert!(as_data.contains("use database") && !as_data.contains(password), "{as_data}");
    database.crash();
    assert_says(&refusal(&database.url, ""), "refused");
}

#[test]
fn tls_checks_as_much_of_the_certificate_as_the_url_asks() {
    let (folder, home) = (TempDir::new().unwrap(), Home::new());
    let [ours, theirs] =
        [(); 2].map(|()| rcgen::generate_simple_self_signed(["127.0.0.1".into()]).unwrap());
    home.write("ours.crt", ours.cert.pem());
    home.write("theirs.crt", theirs.cert.pem());
    for (name, pem) in [("db.crt", ours.cert.pem()), ("db.key", ours.signing_key.serialize_pem())] {
        fs::write(folder.path().join(name), pem).unwrap();
        fs::set_permissions(folder.path().join(name), PermissionsExt::from_mode(0o600)).unwrap();
    }
    let tls = ["ssl=on", "ssl_cert_file='../db.crt'", "ssl_key_file='../db.key'"];
    let database = Database::start_in(folder, &tls);
    let command = |host: &str, options: &str| {
        let (mut command, url) =
            (database.command(&home, STEADY), database.url.replace("127.0.0.1", host));
        command.env("DEEPWARREN_DATABASE", format!("{url}?hostaddr=127.0.0.1&{options}"));
        command
    };
    for (number, (host, options, encrypted)) in (1..).zip([
        ("127.0.0.1", "sslmode=disable", "f"),
        ("127.0.0.1", "sslmode=prefer", "t"),
        ("127.0.0.1", "sslmode=verify-full&sslrootcert=ours.crt", "t"),
        ("localhost", "sslmode=verify-ca&sslrootcert=ours.crt", "t"),
    ]) {
        let node =
            home.launch(&mut command(host, &format!("{options}&application_name=n{number}")));
        node.guest().join(&format!("d{number}"));
        let sql = format!(
            "SELECT DISTINCT ssl FROM pg_stat_ssl JOIN pg_stat_activity USING (pid)
             WHERE application_name = 'n{number}'"
        );
        assert_eq!(database.sql(&sql), encrypted, "{options}");
    }
    for (host, options) in [
        ("127.0.0.1", "sslmode=verify-full&sslrootcert=theirs.crt"),
        ("127.0.0.1", "sslmode=require&sslrootcert=theirs.crt"),
        ("localhost", "sslmode=verify-full&sslrootcert=ours.crt"),
    ] {
        assert_says(&outcome(&mut command(host, options)).unwrap_err(), "certificate");
    }
}

/// A database with that certificate, which asks its clients for one that `root` has signed.
fn database_with(home: &Home, name: &str, more: &[&str]) -> Database {
    let folder = TempDir::new().unwrap();
    for (from, to) in [
        (format!("{name}.crt"), "db.crt"),
        (format!("{name}.key"), "db.key"),
        ("root.crt".into(), "ca.crt"),
    ] {
        fs::copy(home.path(&from), folder.path().join(to)).unwrap();
        fs::set_permissions(folder.path().join(to), PermissionsExt::from_mode(0o600)).unwrap();
    }
    let tls = [
        "ssl=on",
        "ssl_cert_file='../db.crt'",
        "ssl_key_file='../db.key'",
        "ssl_ca_file='../ca.crt'",
    ];
    Database::start_in(folder, &[&tls, more].concat())
}

#[test]
fn certificates_from_the_postgresql_manuals_recipes_are_checked_as_libpq_checks_them() {
    let home = Home::new();
    home.self_signed("root", "root.example", "");
    home.self_signed("impostor", "root.example", "");
    home.self_signed("simple", "db.example", "");
    home.signed("signed", "db.example", "root", "");
    home.signed("node", "deepwarren", "root", "");
    for (own, signer, more) in [
        ("simple", "simple", &[][..]),
        ("signed", "root", &[]),
        ("signed", "root", &["ssl_max_protocol_version='TLSv1.2'"]),
    ] {
        let database = database_with(&home, own, more);
        let command = |host: &str, options: &str| {
            let (mut command, url) =
                (database.command(&home, STEADY), database.url.replace("127.0.0.1", host));
            command.env("DEEPWARREN_DATABASE", format!("{url}?hostaddr=127.0.0.1&{options}"));
            command
        };
        let full = format!("sslmode=verify-full&sslrootcert={signer}.crt");
        let as_node = format!("{full}&sslcert=node.crt&sslkey=node.key&application_name=certified");
        home.launch(&mut command("other.example", "sslmode=require")).guest();
        home.launch(&mut command("other.example", &full.replace("full", "ca"))).guest();
        let _node = home.launch(&mut command("db.example", &as_node));
        let sql = "SELECT DISTINCT client_dn FROM pg_stat_ssl JOIN pg_stat_activity USING (pid)
                   WHERE application_name = 'certified'";
        assert_eq!(database.sql(sql), "/CN=deepwarren");

        let mut by_variables = command("other.example", "");
        by_variables.env("PGSSLMODE", "verify-full").env("PGSSLROOTCERT", format!("{signer}.crt"));
        let by_impostor = command("db.example", "sslmode=verify-ca&sslrootcert=impostor.crt");
        for mut refused in [command("other.example", &full), by_variables, by_impostor] {
            assert_says(&outcome(&mut refused).unwrap_err(), "certificate");
        }
    }

    // A certificate that is no authority cannot vouch for another, though it is trusted.
    home.signed("forged", "db.example", "node", "");
    let database = database_with(&home, "forged", &[]);
    let url = database.url.replace("127.0.0.1", "db.example");
    let url = format!("{url}?hostaddr=127.0.0.1&sslmode=verify-full&sslrootcert=node.crt");
    let refusal = outcome(database.command(&home, STEADY).env("DEEPWARREN_DATABASE", url));
    assert_says(&refusal.unwrap_err(), "certificate");
}
