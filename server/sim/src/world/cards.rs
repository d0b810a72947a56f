//! The card table: the game of patience by which a hero grows.

use std::ops::RangeInclusive;

use deepwarren_protocol::{Card, CardTable, Event, Stack, Suit, Trait};
use rand::Rng;
use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};

use crate::content::Content;
use crate::content::heroes::{CardRow, STACKS};
use crate::content::ids::Id;
use crate::world::stored::small;

const RANKS: RangeInclusive<u8> = 1..=13;
const CARDS_PER_DRAW: usize = 3;

/// Covered cards never come back, so a stack keeps only its top and its living rules.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Pile {
    top: Card,
    #[serde(deserialize_with = "small")]
    size: usize,
    #[serde(deserialize_with = "small")]
    total: i32,
    /// The rules of the run that its top card ends.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    alive: Vec<Id<CardRow>>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Cards {
    /// The top card last, here and on the table.
    deck: Vec<Card>,
    table: Vec<Card>,
    piles: [Pile; STACKS],
    draws_spent: u32,
}

impl Cards {
    pub fn deal(rng: &mut impl Rng) -> Self {
        let suits = [Suit::Clubs, Suit::Diamonds, Suit::Hearts, Suit::Spades];
        let mut deck: Vec<_> =
            suits.into_iter().flat_map(|suit| RANKS.map(move |rank| Card { rank, suit })).collect();
        deck.shuffle(rng);
        let piles = std::array::from_fn(|nth| {
            let size = STACKS - nth;
            Pile { top: deck.split_off(deck.len() - size)[0], size, total: 0, alive: Vec::new() }
        });
        Self { deck, table: Vec::new(), piles, draws_spent: 0 }
    }

    /// The draws that wait at an experience level. None do once every card is placed.
    pub fn draws(&self, level: u32) -> u32 {
        if self.deck.is_empty() && self.table.is_empty() { 0 } else { level - 1 - self.draws_spent }
    }

    /// Whether cards that were read back could be held at an experience level.
    pub fn is_sound(&self, level: u32) -> bool {
        let tops = self.piles.iter().map(|pile| &pile.top);
        let mut cards = self.deck.iter().chain(&self.table).chain(tops);
        self.draws_spent < level && cards.all(|card| RANKS.contains(&card.rank))
    }

    pub fn shows_card(&self) -> bool {
        !self.table.is_empty()
    }

    /// What the cards have added to a trait.
    pub fn total(&self, raised: Trait, content: &Content) -> i32 {
        let stacks = self.piles.iter().zip(content.growth.stacks);
        let raising = stacks
            .filter(|&(pile, card)| pile.total > 0 && content.cards[card].raises == Some(raised));
        raising.map(|(pile, _)| pile.total).sum()
    }

    /// What the stack `nth` from 0 has added to its trait.
    pub fn added_by(&self, nth: usize) -> i32 {
        self.piles[nth].total
    }

    /// The cards whose rules hold.
    pub fn alive(&self) -> impl Iterator<Item = Id<CardRow>> {
        self.piles.iter().flat_map(|pile| pile.alive.iter().copied())
    }

    /// For practice: each goes beneath the next stack's top, and leaves the deck.
    pub fn bring_to_life(&mut self, cards: &[Id<CardRow>], content: &Content) {
        for (nth, &card) in cards.iter().enumerate() {
            self.deck.retain(|&it| Some(it) != content.cards[card].face);
            self.piles[nth % STACKS].alive.push(card);
        }
    }

    pub fn on_table(&self) -> usize {
        self.table.len()
    }

    /// Brings the card `nth` from the top to the top.
    pub fn choose(&mut self, nth: usize) {
        let card = self.table.remove(self.table.len() - 1 - nth);
        self.table.push(card);
    }

    fn clear_table(&mut self) {
        self.deck.splice(0..0, self.table.drain(..).rev());
    }

    pub fn draw(&mut self, content: &Content) -> Event {
        if self.deck.len() < CARDS_PER_DRAW || content.growth.choose {
            self.clear_table();
        }
        let cards = self.deck.len().min(CARDS_PER_DRAW);
        self.table.extend(self.deck.drain(self.deck.len() - cards..).rev());
        self.draws_spent += 1;
        Event::Drew { cards }
    }

    /// Moves the table's top card onto the stack `nth` from 0.
    pub fn place(&mut self, nth: usize, content: &Content) -> Vec<Event> {
        let card = self.table.pop().expect("checked: a card shows");
        let stack = self.stack(nth, content);
        let gain = stack.gain(card);
        let (run, mut alive) =
            (card.runs_on(stack.top), std::mem::take(&mut self.piles[nth].alive));
        let mut events = vec![Event::Placed { card, raises: stack.raises, gain, run }];
        if !run {
            events.extend(alive.drain(..).map(|it| Event::Buried { card_id: it.name().into() }));
        }
        alive
            .extend(content.cards.iter().find(|(_, row)| row.face == Some(card)).map(|(id, _)| id));
        self.piles[nth] =
            Pile { top: card, size: stack.size + 1, total: stack.total + gain, alive };
        if content.growth.choose {
            self.clear_table();
        }
        events
    }

    pub fn face_up(&self, level: u32, content: &Content) -> CardTable {
        let stacks = (0..STACKS).map(|nth| self.stack(nth, content)).collect();
        let top = self.table.last().copied();
        let mut table =
            CardTable::new(self.draws(level), self.deck.len(), self.table.len(), top, stacks);
        table.shown.extend(self.table.iter().rev().filter(|_| content.growth.choose));
        table
    }

    fn stack(&self, nth: usize, content: &Content) -> Stack {
        let (row, pile) = (&content.cards[content.growth.stacks[nth]], &self.piles[nth]);
        let raises = row.raises.expect("a pack whose stack raises nothing is refused");
        let mut stack = Stack::new(raises, pile.top, pile.size, pile.total, row.little, row.lot);
        stack.alive.extend(pile.alive.iter().map(|card| card.name().into()));
        stack
    }

    /// Shuffles together all that is face down.
    pub fn shuffle_hidden(&mut self, rng: &mut impl Rng, content: &Content) {
        let covered = self.covered(content);
        self.deck.extend(self.table.drain(..covered));
        self.deck.shuffle(rng);
        self.table.splice(0..0, self.deck.drain(..covered));
    }

    /// How many of the table's cards lie face down.
    fn covered(&self, content: &Content) -> usize {
        if content.growth.choose { 0 } else { self.table.len().saturating_sub(1) }
    }

    /// Reorders all that is face down.
    #[cfg(test)]
    pub fn reverse_hidden(&mut self, content: &Content) {
        self.deck.reverse();
        let covered = self.covered(content);
        self.table[..covered].reverse();
    }
}
