//! Bots beside a person.

use deepwarren_bot::{Bot, Strategy};
use deepwarren_sdk::Game;
use deepwarren_sdk::protocol::{Action, ClientMessage, Dir, Event, Join, Status};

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
async fn a_companion_takes_back_a_step_that_starts_the_persons_deadline() {
    // Only the person sees the sleeper, so the companion takes the floor for calm.
    let (stage, mut person) = host("", &["G.......@.....@"]).await;
    let mut companion = stage.run(Strategy::Companion, join()).await;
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
