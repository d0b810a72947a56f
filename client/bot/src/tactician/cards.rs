//! Where to place each card.

use deepwarren_sdk::protocol::{Action, Card, HeroSheet, Stack, Trait};

/// The most dodge that the rules count.
const DODGE_CAP: i32 = 50;
/// What one rank of a stack's top card is worth: a higher card leaves more room for a run.
const RANK_WORTH: i32 = 2;

pub(super) fn play(hero: &HeroSheet) -> Option<Action> {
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
