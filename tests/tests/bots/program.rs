//! The `deepwarren-bot` program, as a person runs it. `tests/run` builds it.

use std::path::Path;
use std::process::Command;

use deepwarren_sdk::Connection;
use deepwarren_sdk::protocol::Hello;
use serde_json::Value;

use crate::stage::Stage;

/// Its standard output if it succeeds, else its standard error.
pub async fn run(verb: &str, server: &str, home: &Path, flags: &str) -> Result<String, String> {
    let test = std::env::current_exe().unwrap();
    let mut command = Command::new(test.ancestors().nth(2).unwrap().join("deepwarren-bot"));
    command.args([verb, "--server", server]).args(flags.split_whitespace());
    command.env("HOME", home).env("XDG_DATA_HOME", home);
    command.env_remove("DEEPWARREN_PASSWORD").env_remove("DEEPWARREN_TOKEN");
    let output = tokio::task::spawn_blocking(move || command.output()).await.unwrap();
    let output = output.expect("build the program first: cargo build -p deepwarren-bot");
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

async fn play(stage: &Stage, flags: &str) -> Result<String, String> {
    run("play", &stage.url(), tempfile::tempdir().unwrap().path(), flags).await
}

#[tokio::test]
async fn json_has_one_line_for_each_game_in_the_order_of_the_seeds() {
    let stage = Stage::with(|_| {}).await;
    let output = play(&stage, "--strategy bump --seed 98 --games 3 --json").await.unwrap();
    let games: Vec<Value> =
        output.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(games.iter().map(|game| &game["seed"]).collect::<Vec<_>>(), ["98", "99", "100"]);
    for game in games {
        assert!(game["outcome"].is_string() && game["depth"].is_u64() && game["rounds"].is_u64());
    }
}

#[tokio::test]
async fn games_that_run_out_of_rounds_are_counted_as_truncated() {
    let stage = Stage::with(|_| {}).await;
    let table =
        play(&stage, "--practice --games 4 --party 2 --name Bo --max-rounds 5").await.unwrap();
    assert!(table.contains("Truncated          4\n") && table.contains("median 5,"), "{table}");
    let sentence = play(&stage, "--seed moss --max-rounds 1").await.unwrap();
    assert!(
        sentence.starts_with("Truncated on floor 1: rounds 1,")
            && sentence.ends_with("seed moss\n")
    );
}

#[tokio::test]
async fn a_name_can_be_used_again_only_where_its_token_is_kept() {
    let (stage, home) = (Stage::with(|_| {}).await, tempfile::tempdir().unwrap());
    let flags = "--name Robin --practice --max-rounds 1";
    for _ in 0..2 {
        run("play", &stage.url(), home.path(), flags).await.unwrap();
    }
    assert!(play(&stage, flags).await.unwrap_err().contains("the server refused"));
}

#[tokio::test]
async fn a_token_from_elsewhere_opens_its_name_and_is_kept() {
    let (stage, home) = (Stage::with(|_| {}).await, tempfile::tempdir().unwrap());
    let mut hello = Hello::new();
    hello.name = Some("Robin".into());
    let robin = Connection::open(&stage.url().parse().unwrap(), hello).await.unwrap();
    for login in [format!("--token {} --games 2", robin.welcome().token), String::new()] {
        let flags = format!("--name Robin --practice --max-rounds 1 {login}");
        run("play", &stage.url(), home.path(), &flags).await.unwrap();
    }
}

#[tokio::test]
async fn a_name_plays_the_daily_dungeon_once() {
    // One blow fells the hero, so that the paced game is short.
    let rules = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&rules, "[hero]\nhealth = 1\ndodge = 0\n").unwrap();
    let stage = Stage::with(|settings| settings.rules = Some(rules.path().into())).await;
    let (home, flags) = (tempfile::tempdir().unwrap(), "--strategy bump --name Robin --daily");
    run("play", &stage.url(), home.path(), flags).await.unwrap();
    let error = run("play", &stage.url(), home.path(), flags).await.unwrap_err();
    assert!(error.contains("the server refused"), "{error}");
}

#[tokio::test]
async fn a_servers_password_is_needed() {
    let stage = Stage::with(|settings| settings.password = Some("moss".into())).await;
    assert!(play(&stage, "--practice --max-rounds 1").await.unwrap_err().contains("password"));
    play(&stage, "--practice --max-rounds 1 --password moss").await.unwrap();
}

#[tokio::test]
async fn with_no_server_it_says_how_to_start_one() {
    // Bound but not listening, so that nothing else can take the port.
    let socket = tokio::net::TcpSocket::new_v4().unwrap();
    socket.bind("127.0.0.1:0".parse().unwrap()).unwrap();
    let address = socket.local_addr().unwrap().to_string();
    let error = run("play", &address, tempfile::tempdir().unwrap().path(), "").await.unwrap_err();
    assert!(error.contains(&address) && error.contains("deepwarren-server"), "{error}");
}

#[tokio::test]
async fn flags_that_cannot_work_are_named() {
    let stage = Stage::with(|_| {}).await;
    for (flags, cause) in [
        ("--strategy clever", "choose from bump, tactician, companion"),
        ("--show --json", "cannot be used with"),
        ("--show --games 2", "--show draws one game"),
        ("--show --practice", "--show needs a terminal"),
        ("--dungeon friday --games 2", "--dungeon names one game"),
        ("--strategy companion", "--dungeon"),
        ("--follow Ada", "--strategy companion"),
        ("--max-rounds 5", "--practice"),
        ("--token moss --party 2", "--token is one bot's"),
        ("--daily", "give --name"),
        ("--daily --name Robin --seed 1", "cannot be used with"),
        ("--games 0", "--games"),
    ] {
        let error = play(&stage, flags).await.unwrap_err();
        assert!(error.contains(cause), "{flags}: {error}");
    }
}
