//! How runs end. That `ended` comes once, and last, is checked by every test's clients.

use deepwarren_protocol::Ended;

use super::prelude::*;

fn ended<'a>(game: &'a Game, name: &str) -> &'a Ended {
    game.client(name).ended.as_ref().unwrap()
}

#[test]
fn a_death_says_what_happened_and_tells_the_seed() {
    let mut game = Game::new("C@g");
    game.set_health(ADA, 4);
    game.act(go(W));
    assert_eq!(game.act(Wait), ["goblin hits Ada 2", "Ada died"]);
    let mut expected = Ended::new(Outcome::Died, 1, 2, 1, 105);
    (expected.cause, expected.seed) = (Some("goblin".into()), Some("seed".into()));
    assert_eq!(ended(&game, ADA), &expected);
    assert_eq!(game.apply(Input::Join(BO.into())), Err(Refusal::Over));
    assert_eq!(game.refusal(ADA, Wait), Refusal::Over);
}

#[test]
fn a_death_ends_the_run_of_the_fallen_and_not_of_a_hero_who_is_off_the_map() {
    let play = |legacy| {
        let mut game = Game::carrying(".@#@", &["firebomb"]);
        game.dungeon.ledger.legacy = legacy;
        game.make(BO, Input::GoAway);
        game.repeat(3, Wait);
        game.set_health(ADA, 1);
        game.act(throw("firebomb", at(0, 0)));
        assert_eq!(ended(&game, ADA).cause.as_deref(), Some("fire"));
        game
    };
    let mut game = play(false);
    assert_eq!((&ended(&game, ADA).seed, game.ended(BO)), (&None, None));
    game.make(BO, Input::ComeBack);
    assert_eq!((game.health(BO), game.pos(BO)), (100, at(3, 0)));
    assert_eq!(ended(&play(true), BO).outcome, Outcome::Died, "as old journals have it");
}

#[test]
fn the_crown_wins_for_everyone_before_the_monsters_act() {
    let mut game = Game::ruled("g@k#@", "hero.attack = 99");
    game.set_health(BO, 0);
    game.act(go(E));
    assert_eq!(game.act(go(E)), ["Ada picked_up 1 crown"]);
    for (name, score) in [(ADA, 1105), (BO, 0)] {
        assert_eq!((ended(&game, name).outcome, ended(&game, name).score), (Outcome::Won, score));
    }
}

#[test]
fn a_practice_run_is_truncated_at_its_last_round() {
    let mut game = Game::asking("@", |request| request.max_rounds = Some(3));
    game.repeat(3, Wait);
    assert_eq!((ended(&game, ADA).outcome, ended(&game, ADA).rounds), (Outcome::Truncated, 3));
}

#[test]
fn one_who_abandons_is_told_the_seed_only_if_nobody_plays_on() {
    let mut game = Game::new("@@");
    game.make(BO, Input::Abandon);
    assert_eq!((ended(&game, BO).outcome, &ended(&game, BO).seed), (Outcome::Abandoned, &None));
    assert_eq!(game.picture(), ["@."]);
    game.make(ADA, Input::Abandon);
    assert!(game.dungeon.is_over() && ended(&game, ADA).seed.is_some());
}

#[test]
fn the_run_ends_when_the_last_who_could_stand_abandons_it() {
    let mut game = Game::new("@@");
    game.set_health(BO, 0);
    game.make(ADA, Input::Abandon);
    assert_eq!(
        [ADA, BO].map(|name| ended(&game, name).outcome),
        [Outcome::Abandoned, Outcome::Died]
    );
}
