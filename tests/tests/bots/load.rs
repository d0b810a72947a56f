//! `deepwarren-bot load`, against a real server.

use serde_json::Value;

use crate::program::run;
use crate::stage::Stage;

/// It must leave its home empty, since it keeps no tokens.
async fn load(stage: &Stage, flags: &str) -> Result<String, String> {
    let home = tempfile::tempdir().unwrap();
    let output = run("load", &stage.url(), home.path(), flags).await;
    assert_eq!(home.path().read_dir().unwrap().count(), 0);
    output
}

/// Doubles the window until it holds what is wanted, so that a slow machine only takes longer.
async fn report_with(stage: &Stage, flags: &str, wanted: &[&str]) -> Value {
    for seconds in [0.5, 1.0, 2.0, 4.0, 8.0, 16.0, 32.0] {
        let output = load(stage, &format!("{flags} --json --seconds {seconds}")).await.unwrap();
        let report: Value = serde_json::from_str(&output).unwrap();
        assert_eq!(report["errors"], 0, "{report}");
        if wanted.iter().all(|&field| report[field].as_u64().unwrap() > 0) {
            return report;
        }
    }
    panic!("no window had all of {wanted:?}");
}

#[tokio::test]
async fn players_keep_to_their_rate_and_every_action_is_accounted_for() {
    let stage = Stage::with(|_| {}).await;
    let report = report_with(&stage, "--players 6 --rate 10", &["actions"]).await;
    let number = |field: &str| report[field].as_f64().unwrap();
    assert_eq!(report["players"], 6);
    assert!(number("actions") + number("unanswered") <= 60.0 * number("seconds"), "{report}");
    assert!((number("actions_per_second") - number("actions") / number("seconds")).abs() < 0.1);
    assert!(0.0 < number("p50_ms") && number("p50_ms") <= number("p99_ms"), "{report}");
    assert!(number("mean_view_bytes") > 100.0, "{report}");
}

#[tokio::test]
async fn unpaced_players_descend_die_and_start_again() {
    let stage = Stage::with(|_| {}).await;
    let flags = "--practice --players 4 --rate 0";
    let report = report_with(&stage, flags, &["descents", "deaths", "games"]).await;
    assert!(20 * report["rejected"].as_u64().unwrap() < report["actions"].as_u64().unwrap());
}

#[tokio::test]
async fn a_party_shares_one_dungeon_and_so_sees_more_views_than_it_acts() {
    let stage = Stage::with(|_| {}).await;
    for kind in ["", "--practice"] {
        let flags = format!("--players 4 --party 4 --rate 4 {kind}");
        let report = report_with(&stage, &flags, &["actions"]).await;
        assert!(report["views"].as_u64() > report["actions"].as_u64(), "{report}");
    }
}

#[tokio::test]
async fn no_dungeon_is_left_unfinished_even_by_players_who_vanished() {
    let data = tempfile::tempdir().unwrap();
    let stage = Stage::with(|settings| settings.data = Some(data.path().into())).await;
    report_with(&stage, "--players 16 --party 2 --stay 0.1", &["departures"]).await;
    let database = rusqlite::Connection::open(data.path().join("deepwarren.db")).unwrap();
    let query = "SELECT count(*), count(ended_at) FROM runs";
    let (begun, ended): (u32, u32) =
        database.query_row(query, [], |row| Ok((row.get(0)?, row.get(1)?))).unwrap();
    assert!(begun >= 8);
    assert_eq!(ended, begun);
}

#[tokio::test]
async fn players_are_spread_over_every_server_given() {
    let open = Stage::with(|_| {}).await;
    let shut = Stage::with(|settings| settings.password = Some("moss".into())).await;
    let flags = format!("--server {} --seconds 0.01", shut.url());
    let table = load(&open, &format!("{flags} --players 1")).await.unwrap();
    assert!(table.starts_with("Players   1 "), "{table}");
    assert!(load(&open, &format!("{flags} --players 2")).await.unwrap_err().contains("password"));
}

#[tokio::test]
async fn bad_flags_and_a_servers_refusals_are_named() {
    let stage = Stage::with(|settings| (settings.practice, settings.max_heroes) = (false, 2)).await;
    for (flags, cause) in [
        ("--players 0", "--players"),
        ("--rate fast", "a number from"),
        ("--seconds 0", "number of seconds"),
        ("--stay NaN", "number of seconds"),
        ("--players 10 --party 4", "parties of 4"),
        ("--players 3 --party 3", "max-heroes"),
        ("--players 1 --practice", "no practice dungeons"),
    ] {
        let error = load(&stage, flags).await.unwrap_err();
        assert!(error.contains(cause), "{flags}: {error}");
    }
}
