//! A single server grows into a cluster.

use serde_json::json;

use super::{Database, STEADY, status};
use crate::client::scene;
use crate::process::{Home, outcome};
use crate::{assert_says, crash_fixture, eventually, fixture};

fn copy(home: &Home, database: &Database) -> Result<String, String> {
    outcome(home.command("copy --database").arg(&database.url))
}

#[test]
fn a_copy_has_the_moves_of_a_crash_and_the_leaderboards_and_overwrites_nothing() {
    let (database, home) = (Database::start(), Home::new());
    assert_says(&copy(&home, &database).unwrap_err(), "holds no server's data");
    home.write("frail.toml", "hero.health = 1");
    let server = home.serve("--rules frail.toml");
    let played = outcome(home.program("deepwarren-bot").args([
        "play",
        "--strategy",
        "bump",
        "--server",
        &server.url,
    ]));
    played.unwrap();
    let runs = eventually("it was ranked", || {
        Some(status(&server)["runs"].clone()).filter(|runs| runs["bots"][0].is_object())
    });
    let server = server.stop().serve("");
    let mut ada = server.player("Ada");
    ada.join("friday");
    let last = scene(&ada.wait());
    assert_says(&copy(&home, &database).unwrap_err(), "stop it first");
    server.kill();

    assert_says(&copy(&home, &database).unwrap(), " 2 journal");
    assert_says(&copy(&home, &database).unwrap_err(), "a copy overwrites nothing");
    let node = database.node(STEADY);
    assert_eq!(status(&node)["runs"], runs);
    let mut ada = node.again(&ada);
    assert_eq!(ada.enter("join", json!({})).1, last);
    ada.request("replay", json!({"run": runs["bots"][0]["run"]}));
    assert_eq!(ada.expect("ended")["score"], runs["bots"][0]["ending"]["score"]);
}

#[test]
fn every_earlier_database_can_be_copied() {
    fixture::check_each_save(|home, flags| {
        let database = Database::start();
        copy(home, &database).unwrap();
        (database.node(flags), database)
    });
}

#[test]
fn every_earlier_crash_can_be_copied() {
    for folder in fixture::all("crash-sqlite") {
        let database = Database::start();
        copy(&crash_fixture::home_with(&folder), &database).unwrap();
        crash_fixture::check(&database.plain_node(&Home::new()), &folder);
    }
}
