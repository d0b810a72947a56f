//! Where to place each card.

use deepwarren_sdk::protocol::{Action, Card, CardTable, HeroSheet, Stack, Trait};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::kit;
use crate::situation::Situation;

/// The most dodge that the rules count.
const DODGE_CAP: i32 = 50;
/// What one rank of a stack's top card is worth: a higher card leaves more room for a run.
const RANK_WORTH: i32 = 2;

pub(crate) fn play_any(cards: &CardTable, round: u64) -> Option<Action> {
    if cards.top.is_none() || cards.stacks.is_empty() {
        return (cards.draws > 0).then_some(Action::Draw);
    }
    // Seeded from the game, so that a practice run repeats and no two runs share their choices.
    let mut dice = ChaCha8Rng::seed_from_u64(round << 8 | (cards.deck + cards.table) as u64);
    Some(Action::Place { stack: dice.random_range(1..=cards.stacks.len() as i64) })
}

/// Chooses among the cards that show, for the stack's gain, the card's rule and those it would bury.
pub(crate) fn build(now: &Situation) -> Option<Action> {
    let (table, rows) = (&now.hero.cards, &now.game.catalog().cards);
    if table.shown.is_empty() {
        return play(now.hero);
    }
    let worth = |card: Card, stack: &Stack| {
        let stats = now.hero.stats;
        let (per_point, room) = match stack.raises {
            Trait::Attack => (1.0, i32::MAX),
            Trait::Defense => (0.4, i32::MAX),
            Trait::Dodge => (0.2, DODGE_CAP - stats.dodge),
            Trait::Crit => (0.06, 100 - stats.crit),
            Trait::Healing => (0.05, i32::MAX),
            _ => (0.1, i32::MAX),
        };
        let rule = rows.values().find(|row| row.face == Some(card));
        let buried = stack
            .alive
            .iter()
            .filter(|_| !card.runs_on(stack.top))
            .filter_map(|id| rows.get(&**id));
        let room_for_runs = f32::from(card.rank) - f32::from(stack.top.rank);
        per_point
            * (stack.gain(card).min(room) as f32
                + room_for_runs * (stack.lot - stack.little) as f32 / 26.0)
            + rule.map_or(0.0, |row| kit::perks(now, row))
            - buried.map(|row| kit::perks(now, row)).sum::<f32>()
    };
    let plays = table.shown.iter().zip(1..table.shown.len() as i64 + 1).flat_map(|(&card, nth)| {
        table.stacks.iter().zip(1..).map(move |(stack, number)| (card, nth, stack, number))
    });
    // Of equals the first wins, so a card that has been brought to the top stays the choice.
    let (_, card, _, stack) =
        plays.min_by(|one, other| worth(other.0, other.2).total_cmp(&worth(one.0, one.2)))?;
    Some(if card == 1 { Action::Place { stack } } else { Action::Choose { card } })
}

fn play(hero: &HeroSheet) -> Option<Action> {
    let Some(card) = hero.cards.top else {
        return (hero.cards.draws > 0).then_some(Action::Draw);
    };
    let stacks = hero.cards.stacks.iter().zip(1..);
    let (_, stack) = stacks.max_by_key(|(stack, _)| worth(hero, stack, card))?;
    Some(Action::Place { stack })
}

fn worth(hero: &HeroSheet, stack: &Stack, card: Card) -> i32 {
    let (of_a_run, room) = match stack.raises {
        Trait::Attack | Trait::Defense => (100, i32::MAX),
        Trait::Dodge => (85, DODGE_CAP - hero.stats.dodge),
        Trait::Crit => (85, 100 - hero.stats.crit),
        Trait::Healing => (85, i32::MAX),
        Trait::Throwing => (85, i32::MAX),
        _ => (50, i32::MAX),
    };
    let gain = stack.gain(card).min(room);
    of_a_run * gain / stack.lot.max(1)
        + RANK_WORTH * (i32::from(card.rank) - i32::from(stack.top.rank))
}
