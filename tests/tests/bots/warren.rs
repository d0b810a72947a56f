//! The bots in the Warren, as each class.

use deepwarren_bot::Strategy::{self, Bump, Companion, Novice, Tactician};
use deepwarren_bot::{Bot, Run, Skill};
use deepwarren_sdk::Game;
use deepwarren_sdk::protocol::{
    Action, ClientMessage, EchoKind, Ended, Event, Join, Outcome, Placed, Practice,
};

use crate::program;
use crate::stage::{Seat, Stage, map};

const CLASSES: [&str; 4] = ["knight", "wizard", "ranger", "dwarf"];
const CROWD: [&str; 3] = [".......g", "@.....gg", ".......g"];

fn warren(class: &str, mut practice: Practice) -> Practice {
    (practice.pack, practice.class) = (Some("warren".into()), Some(class.to_owned()));
    practice
}

/// With the catalog, which a bot plays by.
async fn seat(stage: &Stage, entry: ClientMessage) -> Seat {
    let mut seat = stage.seat(entry).await;
    seat.connection.send(&ClientMessage::Catalog(Default::default())).await.unwrap();
    seat.listen_until(|game| game.catalog().pack == "warren").await;
    seat
}

fn is_calm(game: &Game) -> bool {
    game.view().unwrap().enemies().next().is_none()
}

async fn fight(stage: &Stage, bot: Bot, practice: Practice) -> Vec<Action> {
    seat(stage, ClientMessage::Practice(practice)).await.play_as(bot, is_calm).await
}

fn performs(actions: &[Action]) -> bool {
    actions.iter().any(|it| matches!(it, Action::Ability { .. }))
}

async fn whole_game(stage: &Stage, strategy: Strategy, class: &str, seed: u32) -> Ended {
    let mut practice = warren(class, Practice::default());
    (practice.seed, practice.max_rounds) = (Some(seed.to_string()), Some(8000));
    stage.run(strategy, ClientMessage::Practice(practice)).await.finish().await.unwrap()
}

#[tokio::test]
async fn the_tactician_wins_as_each_class_where_bump_dies_and_the_game_repeats_exactly() {
    let stage = Stage::with(|_| {}).await;
    'classes: for class in CLASSES {
        for seed in 1..=20 {
            let ended = whole_game(&stage, Tactician, class, seed).await;
            if ended.outcome == Outcome::Won {
                assert_eq!(ended, whole_game(&stage, Tactician, class, seed).await);
                assert_eq!(whole_game(&stage, Bump, class, seed).await.outcome, Outcome::Died);
                continue 'classes;
            }
        }
        panic!("the {class} won none");
    }
}

#[tokio::test]
async fn each_class_uses_an_ability_on_a_crowd_unless_it_is_told_to_ignore_them() {
    let stage = Stage::with(|_| {}).await;
    for class in CLASSES {
        let crowd = || warren(class, map(&CROWD, &[]));
        for strategy in [Novice, Tactician] {
            assert!(
                performs(&fight(&stage, Bot::new(strategy), crowd()).await),
                "{strategy} {class}"
            );
        }
        let plain = Bot::new(Tactician).ignoring(Skill::Abilities);
        assert!(!performs(&fight(&stage, plain, crowd()).await), "{class}");
    }
}

#[tokio::test]
async fn the_novice_steps_off_a_mark() {
    let stage = Stage::with(|_| {}).await;
    let practice = warren("ranger", map(&["...", "@b.", "..."], &[]));
    let mut seat = seat(&stage, ClientMessage::Practice(practice)).await;
    while seat.game.view().unwrap().hazards.is_empty() {
        seat.act(Action::Wait).await;
    }
    seat.act(Bot::new(Novice).choose(&seat.game).unwrap()).await;
    assert!(seat.events.iter().any(|it| matches!(it, Event::Landed { .. })));
    assert_eq!(seat.game.view().unwrap().you.health, 100);
}

#[tokio::test]
async fn the_tactician_hoods_its_lamp_before_sleepers_and_goes_round_glass() {
    let stage = Stage::with(|_| {}).await;
    let mut practice = warren("knight", map(&["....", "@..G", "...."], &[]));
    (practice.light, practice.ground) = (Some(vec![]), vec![Placed::new("shards", 2, 2)]);
    let mut seat = seat(&stage, ClientMessage::Practice(practice)).await;
    assert_ne!(Bot::new(Tactician).ignoring(Skill::Light).choose(&seat.game), Some(Action::Hood));
    assert_eq!(seat.play(Tactician, is_calm).await[0], Action::Hood);
    assert!(!seat.events.iter().any(|it| matches!(it, Event::Summoned { .. })));
}

#[tokio::test]
async fn a_companion_of_each_class_calls_out_a_foe_and_joins_in_with_an_ability() {
    for class in CLASSES {
        let stage = Stage::with(|_| {}).await;
        let mut practice = warren("knight", map(&["......g.", "@@...gg.", "......g."], &[]));
        practice.dungeon = Some("friday".into());
        practice
            .monsters
            .iter_mut()
            .for_each(|it| (it.health, it.max_health) = (Some(40), Some(40)));
        let mut person = seat(&stage, ClientMessage::Practice(practice)).await;
        let mut join = Join::new(Some("friday".into()));
        join.class = Some(class.into());
        let entry = ClientMessage::Join(join);
        let run = Run::enter(stage.connect().await, &entry, Bot::new(Companion)).await.unwrap();
        tokio::spawn(run.finish());
        person.listen_until(|game| !game.party().is_empty()).await;
        let (mut bump, mut has_called) = (Bot::new(Bump), false);
        while !is_calm(&person.game) {
            person.act(bump.choose(&person.game).unwrap()).await;
            let echoes = &person.game.view().unwrap().echoes;
            has_called |= echoes.iter().any(|it| it.kind == EchoKind::CallOut);
        }
        let has_performed = person.events.iter().any(|it| matches!(it, Event::Performed { .. }));
        assert_eq!((has_called, has_performed), (true, true), "{class}");
    }
}

#[tokio::test]
async fn the_program_plays_the_novice_and_names_a_skill_that_it_does_not_know() {
    let (stage, home) = (Stage::with(|_| {}).await, tempfile::tempdir().unwrap());
    let play = async |flags| program::run("play", &stage.url(), home.path(), flags).await;
    let told = play("--pack warren --strategy novice --class dwarf --seed 1 --max-rounds 9").await;
    assert!(told.unwrap().starts_with("Truncated on floor 1: rounds 9,"));
    let refused = play("--pack warren --seed 1 --ignore light,smell").await.unwrap_err();
    assert!(refused.contains("there is no skill \"smell\"; choose from light,"), "{refused}");
}
