//! Bots beside a person.

use deepwarren_bot::{Bot, Run, Strategy};
use deepwarren_sdk::protocol::{Action, ClientMessage, Dir, Event, Join, Lead, Status};
use deepwarren_sdk::{Game, Invitation};

use crate::program;
use crate::stage::{Seat, Stage, map};

const EAST: Action = Action::Move { dir: Dir::E };

fn join() -> ClientMessage {
    ClientMessage::Join(Join::new(Some("friday".into())))
}

async fn host(rules: &str, rows: &[&str]) -> (Stage, Seat) {
    let (stage, mut practice) = (Stage::plain(rules).await, map(rows, &[]));
    practice.dungeon = Some("friday".into());
    let person = stage.seat(ClientMessage::Practice(practice)).await;
    (stage, person)
}

/// A person on the first `@`, and a companion that plays by itself on the second.
async fn accompanied(rules: &str, rows: &[&str]) -> (Stage, Seat) {
    let (stage, mut person) = host(rules, rows).await;
    tokio::spawn(stage.run(Strategy::Companion, join()).await.finish());
    person.listen_until(|game| !game.party().is_empty()).await;
    (stage, person)
}

fn is_at_heel(game: &Game) -> bool {
    game.view().is_some_and(|view| view.allies().any(|it| it.pos().steps_to(view.you.pos()) <= 2))
}

#[tokio::test]
async fn a_companion_beside_a_still_person_lets_no_round_pass_and_starts_no_deadline() {
    for rows in [["@@........>"], ["@@g.......>"]] {
        let (stage, _person) = host("", &rows).await;
        let seat = stage.seat(join()).await;
        assert_eq!(Bot::new(Strategy::Companion).choose(&seat.game), None);
        assert!(Bot::new(Strategy::Bump).choose(&seat.game).is_some());
    }
}

#[tokio::test]
async fn a_companion_follows_a_person_along_a_hallway_and_down_the_stairs() {
    let (_stage, mut person) = accompanied("", &["#@........>", "@##########"]).await;
    for _ in 0..9 {
        person.act(EAST).await;
    }
    person.listen_until(is_at_heel).await;
    person.act(Action::Descend).await;
    person.listen_until(is_at_heel).await;
    assert_eq!(person.game.party()[0].depth, 2);
}

#[tokio::test]
async fn in_danger_a_companion_chooses_once_the_person_has() {
    let (_stage, mut person) = accompanied("", &["@@g"]).await;
    while person.game.view().unwrap().shows_danger() {
        person.act(Action::Wait).await;
    }
    assert!(person.events.iter().any(|event| matches!(event, Event::Died { .. })));
}

#[tokio::test]
async fn on_an_older_server_a_companion_takes_back_a_step_that_starts_the_persons_deadline() {
    // Only the person sees the sleeper, so the companion takes the floor for calm.
    let (stage, mut person) = host("", &["G.......@.....@"]).await;
    let connection = stage.connect_as_to_an_older_server().await;
    let mut companion =
        Run::enter(connection, &join(), Bot::new(Strategy::Companion)).await.unwrap();
    while companion.game().waiting().is_none() {
        companion.advance().await.unwrap();
    }
    tokio::spawn(companion.finish());
    person.listen_until(|game| game.waiting().is_some()).await;
    person.listen_until(|game| game.waiting().is_none()).await;
    assert_eq!(person.game.view().unwrap().round, 0);
    person.act(Action::Wait).await;
    assert_eq!(person.game.view().unwrap().allies().next().unwrap().x, 14);
}

#[tokio::test]
async fn a_companions_step_waits_with_no_deadline_for_a_person_who_sees_danger() {
    let (stage, mut person) = host("", &["G.......@.....@"]).await;
    let mut companion = stage.run(Strategy::Companion, join()).await;
    while companion.game().waiting().is_none() {
        companion.advance().await.unwrap();
    }
    assert!(companion.game().waiting().unwrap().untimed);
    tokio::spawn(companion.finish());
    person.act(Action::Wait).await;
    assert_eq!(person.game.view().unwrap().allies().next().unwrap().x, 14);
}

#[tokio::test]
async fn a_companion_that_sees_danger_does_not_hold_up_a_person_who_explores() {
    let (_stage, mut person) = accompanied("", &["@.@.......G"]).await;
    assert!(!person.game.view().unwrap().shows_danger());
    let seq = person.connection.act_automatically(Action::Wait, None).await.unwrap();
    person.listen_until(|game| game.view().unwrap().ack == seq).await;
}

#[tokio::test]
async fn a_companion_hurries_to_a_fight_in_a_pack_with_a_stride() {
    let rats = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/examples/rats");
    let stage = Stage::with(|settings| settings.pack = vec![rats.into()]).await;
    let mut practice = map(&["G.......@........@"], &[]);
    (practice.dungeon, practice.pack) = (Some("friday".into()), Some("rats".into()));
    let mut person = stage.seat(ClientMessage::Practice(practice)).await;
    tokio::spawn(stage.run(Strategy::Companion, join()).await.finish());
    person.listen_until(|game| !game.party().is_empty()).await;
    for x in [15, 12] {
        person.act(Action::Wait).await;
        assert_eq!(person.game.view().unwrap().allies().next().unwrap().x, x);
    }
}

#[tokio::test]
async fn a_bot_gives_up_on_loot_that_it_cannot_pick_up() {
    let stage = Stage::plain("").await;
    let mut seat = stage.seat(ClientMessage::Practice(map(&["@...>"], &[]))).await;
    let mut view = serde_json::to_value(seat.game.view()).unwrap();
    view["type"] = "view".into();
    view["loot"] = serde_json::json!([{"kind": "axe", "x": 1, "y": 1, "count": 1}]);
    seat.game.learn(&serde_json::from_value(view).unwrap());
    let mut bot = Bot::new(Strategy::Tactician);
    let chosen = [(); 4].map(|()| bot.choose(&seat.game).unwrap());
    assert_eq!(chosen, [Action::PickUp, Action::PickUp, Action::PickUp, EAST]);
}

#[tokio::test]
async fn the_program_enters_a_locked_dungeon_by_its_link_and_never_prints_the_code() {
    let (stage, home) = (Stage::plain("").await, tempfile::tempdir().unwrap());
    let mut practice = map(&["@@......>"], &[]);
    (practice.dungeon, practice.max_rounds) = (Some("friday".into()), Some(1));
    let mut person = stage.seat(ClientMessage::Practice(practice)).await;
    let mut lead = Lead::default();
    lead.locked = Some(true);
    person.connection.send(&ClientMessage::Lead(lead)).await.unwrap();
    person.listen_until(|game| game.terms().is_some_and(|it| it.locked)).await;
    let link = |code| Invitation::new(stage.url().parse().unwrap(), "friday", code).to_string();
    let wrong = link(Some("c0de".into()));
    for server in [&wrong, &wrong.replace("http:", "ftp:")] {
        let error = program::run("play", server, home.path(), "").await.unwrap_err();
        assert!(!error.contains("c0de"), "{error}");
    }
    let right = link(person.game.terms().unwrap().invite.clone());
    let said = program::run("play", &right, home.path(), "--strategy bump").await.unwrap();
    assert!(said.starts_with("Truncated"), "{said}");
}

#[tokio::test]
async fn a_companion_revives_a_person() {
    let (_stage, mut person) = accompanied("monsters.eel.attack = 1000", &["e@.@"]).await;
    person.act(Action::Wait).await;
    assert_eq!(person.game.view().unwrap().you.status, Status::Downed);
    person.listen_until(|game| game.view().unwrap().you.status == Status::Standing).await;
}

#[tokio::test]
async fn a_tactician_that_leads_waits_for_an_ally_who_is_far_behind() {
    let (stage, mut leader) = host("", &["#@.............>", "@###############"]).await;
    let _idler = stage.seat(join()).await;
    leader.listen_until(|game| !game.party().is_empty()).await;
    let mut bot = Bot::new(Strategy::Tactician);
    while let Some(action) = bot.choose(&leader.game) {
        assert_ne!(action, Action::Descend);
        leader.act(action).await;
    }
    assert!(leader.game.view().unwrap().you.x > 2);
}
