//! The card table, and the experience that earns its draws.

use std::collections::BTreeSet;

use deepwarren_protocol::{CardTable, Event, HeroSheet};

use super::prelude::*;

fn experienced() -> Game {
    Game::tuned("@g#@", "growth.levels = 30", |request| request.experience = 99_999)
}

fn cards(game: &Game) -> CardTable {
    game.client(ADA).sheet.cards.clone()
}

fn place(stack: i64) -> Action {
    Action::Place { stack }
}

#[test]
fn each_hero_is_dealt_six_stacks_from_a_deck_of_its_own() {
    let game = Game::new("@@");
    let table = cards(&game);
    assert_eq!(table.stacks.iter().map(|it| it.size).collect::<Vec<_>>(), [6, 5, 4, 3, 2, 1]);
    assert_eq!((table.draws, table.deck, table.table, table.top), (0, 31, 0, None));
    assert_ne!(table, game.client(BO).sheet.cards);
}

#[test]
fn kills_earn_everyone_experience_and_each_level_a_draw() {
    let mut game = Game::new("C@C#..................@");
    game.act(go(W));
    assert_eq!(game.act(go(E)), ["Ada hits scout 4", "scout died", "levelled 2"]);
    for name in [ADA, BO] {
        let HeroSheet { level, experience, next_level, cards, .. } = &game.client(name).sheet;
        assert_eq!((*level, *experience, *next_level, cards.draws), (2, 10, Some(30), 1));
    }
    assert_eq!(game.act(Draw), ["drew 3"]);
    assert_eq!(game.refusal(ADA, Draw), Refusal::NoDraw);
}

#[test]
fn drawing_and_placing_take_no_round() {
    let mut game = experienced();
    game.act(Draw);
    let first = cards(&game).top.unwrap();
    game.act(place(6));
    let table = cards(&game);
    assert_eq!(
        (table.deck, table.table, table.stacks[5].size, table.stacks[5].top),
        (28, 2, 2, first)
    );
    assert_ne!(table.top, Some(first));
    assert_eq!((game.view(ADA).round, game.states()), (0, vec![Wandering]));
}

#[test]
fn a_card_raises_its_stacks_trait_and_by_a_lot_if_it_is_lower_and_of_the_other_colour() {
    let traits = |game: &Game| {
        let HeroSheet { stats, healing, throwing, .. } = game.client(ADA).sheet;
        [stats.attack, stats.defense, stats.dodge, stats.crit, healing, throwing]
    };
    let gains = [[1, 2], [1, 2], [2, 5], [8, 20], [10, 20], [2, 4]];
    let (mut game, mut placed, mut runs) = (experienced(), BTreeSet::new(), 0);
    for nth in (0..6).cycle().take(31) {
        if cards(&game).top.is_none() {
            game.act(Draw);
        }
        let (card, covered) = (cards(&game).top.unwrap(), cards(&game).stacks[nth].top);
        let is_run = card.rank < covered.rank && card.suit.is_red() != covered.suit.is_red();
        let mut expected = traits(&game);
        expected[nth] += gains[nth][usize::from(is_run)];
        game.act(place(nth as i64 + 1));
        assert_eq!(traits(&game), expected);
        assert!(
            matches!(game.client(ADA).events[..], [Event::Placed { run, .. }] if run == is_run)
        );
        assert!(placed.insert(format!("{card:?}")), "{card:?} came twice");
        runs += i32::from(is_run);
    }
    assert!((1..31).contains(&runs));
    assert_eq!(game.refusal(ADA, Draw), Refusal::NoDraw, "no card is left");
}

#[test]
fn with_fewer_than_three_in_the_deck_the_table_goes_back_under_it() {
    let mut game = experienced();
    game.repeat(10, Draw);
    assert_eq!((cards(&game).deck, cards(&game).table), (1, 30));
    assert_eq!(game.act(Draw), ["drew 3"]);
    assert_eq!((cards(&game).deck, cards(&game).table), (28, 3));
}

#[test]
fn the_healing_and_throwing_stacks_strengthen_draughts_and_missiles() {
    let items = ["healing_draught", "knife", "firebomb"];
    let mut game = Game::asking("@", |request| {
        (request.experience, request.items) = (10, items.map(Into::into).into());
    });
    for action in [Draw, place(5), place(6)] {
        game.act(action);
    }
    let sheet = game.client(ADA).sheet.clone();
    let healed = (35 * (100 + sheet.healing) + 50) / 100;
    let powers = items.map(|item| sheet.item(item).unwrap().power);
    assert_eq!(powers, [healed, 5 + sheet.throwing, 3 + sheet.throwing / 2]);
    game.set_health(ADA, 1);
    game.act(drink());
    assert_eq!(game.health(ADA), 1 + healed);
}
