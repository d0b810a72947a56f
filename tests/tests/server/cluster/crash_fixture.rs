//! The dumps in `tests/fixtures` of what a node of an earlier release left when it was killed.

use std::fs;

use super::{Database, await_nodes};
use crate::crash_fixture::{check, play_last_moves, play_runs};
use crate::fixture;
use crate::process::Home;

#[test]
fn every_earlier_crash_opens_whole() {
    for folder in fixture::all("crash-postgres") {
        let database = Database::start();
        database.order("load", &[folder.join("dump.sql").to_str().unwrap()]).unwrap();
        // The dead node's time has run out, whatever this machine's clock says.
        database.sql(
            "UPDATE nodes SET renewed_at = now() - interval '1 h', expires_at = now();
             UPDATE segments SET claimed_until = now() WHERE claimed_until > now()",
        );
        let node = database.plain_node(&Home::new());
        await_nodes(&node, 1);
        check(&node, &folder);
    }
}

#[test]
#[ignore = "it adds a fixture"]
fn trial_of_crash_in_postgres() {
    let database = Database::start();
    let node = database.plain_node(&Home::new());
    let (node, mut party, shown) =
        play_runs(node, "warren", |node| database.plain_node(&node.stop()));
    let shown = play_last_moves(&mut party, shown);
    node.kill();

    let folder = fixture::add("crash-postgres");
    database.order("dump", &[folder.join("dump.sql").to_str().unwrap()]).unwrap();
    fs::write(folder.join("shown.json"), shown).unwrap();
}
