//! Whole games, under the built-in rules.

use deepwarren_bot::{Bot, Error, Run, Strategy, play};
use deepwarren_sdk::Game;
use deepwarren_sdk::protocol::{ClientMessage, Ended, ErrorCode, Join, Outcome, Practice};
use futures_util::future::join_all;

use crate::stage::{PATIENCE, Stage};

async fn game(stage: &Stage, strategy: Strategy, seed: u32, party: u32) -> Ended {
    let dungeon = Some(format!("{strategy} {seed}")).filter(|_| party > 1);
    let mut practice = Practice::default();
    (practice.seed, practice.dungeon) = (Some(seed.to_string()), dungeon.clone());
    practice.max_rounds = Some(15_000 * u64::from(party));
    let mut runs = vec![stage.run(strategy, ClientMessage::Practice(practice)).await];
    for _ in 1..party {
        runs.push(stage.run(strategy, ClientMessage::Join(Join::new(dungeon.clone()))).await);
    }
    let endings = tokio::time::timeout(PATIENCE, join_all(runs.into_iter().map(Run::finish))).await;
    let ended = endings.expect("they wait for each other").remove(0).unwrap();
    assert!(matches!(ended.outcome, Outcome::Won | Outcome::Died), "{ended:?}");
    ended
}

#[tokio::test]
async fn the_tactician_gets_deeper_than_bump_and_wins_some_games() {
    let stage = Stage::with(|_| {}).await;
    for seed in 1..=20 {
        let ended = game(&stage, Strategy::Tactician, seed, 1).await;
        if ended.outcome == Outcome::Won {
            return assert!(game(&stage, Strategy::Bump, seed, 1).await.depth < ended.depth);
        }
    }
    panic!("it won none");
}

#[tokio::test]
async fn a_lone_practice_game_repeats_exactly() {
    let stage = Stage::with(|_| {}).await;
    for strategy in [Strategy::Bump, Strategy::Tactician] {
        assert_eq!(game(&stage, strategy, 7, 1).await, game(&stage, strategy, 7, 1).await);
    }
}

#[tokio::test]
async fn parties_play_to_the_end() {
    let stage = Stage::with(|_| {}).await;
    game(&stage, Strategy::Bump, 1, 3).await;
    assert!(game(&stage, Strategy::Tactician, 1, 3).await.depth > 1);
}

#[tokio::test]
async fn a_bot_whose_hero_is_taken_over_stops_and_says_so() {
    let stage = Stage::with(|_| {}).await;
    let (connection, entry) = (stage.connect().await, ClientMessage::Join(Join::default()));
    let mut hello = deepwarren_sdk::protocol::Hello::new();
    hello.token = Some(connection.welcome().token.clone());
    let first = Run::enter(connection, &entry, Bot::new(Strategy::Tactician)).await.unwrap();
    let again = deepwarren_sdk::Connection::open(&stage.url().parse().unwrap(), hello).await;
    tokio::select! {
        ended = first.finish() => {
            assert!(matches!(ended, Err(Error::Refused(it)) if it.code == ErrorCode::Replaced));
        }
        ended = play(again.unwrap(), &entry, Bot::new(Strategy::Tactician)) => panic!("{ended:?}"),
    }
}

#[tokio::test]
async fn a_bot_plays_by_the_catalog_whatever_the_kinds_are_called() {
    let folder = tempfile::tempdir().unwrap();
    let (file, mut text) = (folder.path().join("pack.toml"), String::new());
    let classic = include_str!("../../../server/sim/packs/classic.toml");
    let catalog = Game::new(Stage::with(|_| {}).await.connect().await.welcome()).catalog().clone();
    let is_kind =
        |word: &str| catalog.monsters.contains_key(word) || catalog.items.contains_key(word);
    for line in classic.lines().filter(|line| !line.contains("look =")) {
        for piece in line.split_inclusive(|c: char| !c.is_ascii_lowercase() && c != '_') {
            let word = piece.trim_end_matches(|c: char| !c.is_ascii_lowercase() && c != '_');
            text += if is_kind(word) || word == "classic" { "other_" } else { "" };
            text += piece;
        }
        text += "\n";
    }
    std::fs::write(&file, text + "[missiles.bomb]").unwrap();

    let stage = Stage::with(|settings| settings.pack = vec![file]).await;
    let mut endings = Vec::new();
    for pack in ["classic", "other_classic"] {
        let mut practice = Practice::default();
        (practice.seed, practice.pack) = (Some("1".into()), Some(pack.into()));
        let run = stage.run(Strategy::Tactician, ClientMessage::Practice(practice)).await;
        let ended = run.finish().await.unwrap();
        endings.push((ended.outcome, ended.depth, ended.rounds, ended.score));
    }
    assert!(endings[0] == endings[1] && endings[0].1 > 3, "{endings:?}");
}
