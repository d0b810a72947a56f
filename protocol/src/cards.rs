//! The face-up part of a hero's card table.

use derive_new::new;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Kind;

/// A playing card.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Card {
    /// From 1, the ace, to 13, the king.
    pub rank: u8,
    /// Its suit.
    pub suit: Suit,
}

impl Card {
    /// Whether it makes a run on `covered`: lower, and of the other colour.
    pub fn runs_on(self, covered: Self) -> bool {
        self.rank < covered.rank && self.suit.is_red() != covered.suit.is_red()
    }
}

/// A card's suit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "the names say it")]
pub enum Suit {
    Clubs,
    Diamonds,
    Hearts,
    Spades,
}

impl Suit {
    /// Whether it is diamonds or hearts.
    pub fn is_red(self) -> bool {
        matches!(self, Self::Diamonds | Self::Hearts)
    }
}

/// What a stack raises.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Trait {
    /// The attack of blows.
    Attack,
    /// Defense.
    Defense,
    /// The chance to dodge, in percent.
    Dodge,
    /// The chance of a critical hit, in percent.
    Crit,
    /// Percent added to all healing.
    Healing,
    /// Attack added to missiles.
    Throwing,
    /// One that is newer than this library.
    #[serde(other)]
    #[schemars(skip)]
    Unknown,
}

/// One of the six stacks.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct Stack {
    /// The trait that it stands for.
    pub raises: Trait,
    /// Its face-up card.
    pub top: Card,
    /// How many cards it holds.
    pub size: usize,
    /// What it has added to the trait so far.
    pub total: i32,
    /// What an ordinary card adds.
    pub little: i32,
    /// What a card that makes a run adds.
    pub lot: i32,
    /// The ids of its cards whose rules hold. A run keeps them, and any other placement buries them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[new(default)]
    pub alive: Vec<Kind>,
}

impl Stack {
    /// What placing `card` here would add.
    pub fn gain(&self, card: Card) -> i32 {
        if card.runs_on(self.top) { self.lot } else { self.little }
    }
}

/// All that a hero can see of its cards.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct CardTable {
    /// Draws earned and not yet spent.
    pub draws: u32,
    /// How many cards lie face down in the deck.
    pub deck: usize,
    /// How many drawn cards wait on the table.
    pub table: usize,
    /// The one of those that shows, and that `place` moves.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub top: Option<Card>,
    /// Stacks 1 to 6.
    pub stacks: Vec<Stack>,
    /// In a pack with `choose`, all the cards on the table, `top` first. Only one can be placed.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[new(default)]
    pub shown: Vec<Card>,
}
