//! What a dungeon is made from: a seed, or a practice request with all that it may ask for.

use std::ops::RangeInclusive;
use std::sync::Arc;

use deepwarren_protocol::{Pos, Practice, limits};
use serde::{Deserialize, Serialize};

use crate::content::heroes::CardRow;
use crate::content::ids::Id;
use crate::content::items::Item;
use crate::content::level_types::{LevelType, NoSuchFloor, check_floor};
use crate::content::names::UnknownName;
use crate::content::pack::Pack;
use crate::mapgen::plan::Plan;
use crate::mapgen::seed::Seed;
use crate::world::floor::Floor;

const MAX_ITEMS: usize = 100;

/// Why a practice dungeon cannot be made as asked.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message says it")]
pub enum SetupError {
    #[error("{what} must be from {} to {}, and is {value}", allowed.start(), allowed.end())]
    OutOfRange { what: &'static str, value: i128, allowed: RangeInclusive<i128> },
    #[error("in `{0}`, {1}")]
    Name(&'static str, UnknownName),
    #[error(transparent)]
    Floor(#[from] NoSuchFloor),
    #[error("row {row} of `map` has {length} cells, and row 0 has {width}")]
    Ragged { row: i32, length: usize, width: usize },
    #[error("`map` has {glyph:?} at x {}, y {}, which is not in the legend", pos.x, pos.y)]
    Glyph { glyph: char, pos: Pos },
    #[error("`map` has no @ to show where heroes start")]
    NoStart,
    #[error("`monsters` needs a `map` to stand on")]
    MonstersWithoutMap,
    #[error("the {kind} at x {}, y {} {problem}", pos.x, pos.y)]
    Monster { kind: &'static str, pos: Pos, problem: &'static str },
    #[error("the crown must be won, so `items` cannot list it")]
    Crown,
    #[error("the {0} must be won, so `items` cannot list it")]
    Prize(&'static str),
    #[error("`{0}` needs a `map`")]
    NeedsMap(&'static str),
    #[error("`{0}` cannot be honoured: {1}")]
    Unsuited(&'static str, &'static str),
}

/// A dungeon's terms, which never change.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Setup {
    pub name: String,
    pub seed_text: String,
    pub seed: Seed,
    /// A checkpoint names it apart, and it is put back after reading.
    #[serde(skip, default = "Pack::classic")]
    pub pack: Arc<Pack>,
    pub sight: i32,
    pub max_rounds: Option<u64>,
    /// What each hero carries beside the usual kit.
    pub items: Vec<Item>,
    /// The cards that are alive for each hero from the start.
    #[serde(default)]
    pub cards: Vec<Id<CardRow>>,
}

impl Setup {
    /// The terms and the first floor. A request's own `seed`, `dungeon` and `pack` are not read.
    pub fn new(
        name: &str,
        seed: &str,
        pack: Arc<Pack>,
        request: &Practice,
    ) -> Result<(Self, Floor), SetupError> {
        let depth = request.depth.unwrap_or(1);
        within("the length of `seed`", seed.chars().count(), 0..=limits::SEED_CHARS as i128)?;
        within("`max_rounds`", request.max_rounds.unwrap_or(1), 1..=u64::MAX.into())?;
        within("the length of `items`", request.items.len(), 0..=MAX_ITEMS as i128)?;
        let sight = request.sight.unwrap_or(pack.content.sight);
        within("`sight`", sight, 1..=limits::SIGHT.into())?;
        let level = request.level.as_deref().map(LevelType::from_name).transpose();
        let level = level.map_err(|cause| SetupError::Name("level", cause))?;
        check_floor(depth, level)?;
        let kinds = &pack.content.items;
        let items = request.items.iter().map(|name| match kinds.find(name) {
            Ok(item) if kinds[item].is_spent_when_taken() => {
                Err(SetupError::Unsuited("items", "it lists one that is spent when it is taken"))
            }
            Ok(item) if kinds[item].wins => Err(SetupError::Prize(item.name())),
            other => other.map_err(|cause| SetupError::Name("items", cause)),
        });
        pack.content
            .class_named(request.class.as_deref())
            .map_err(|it| SetupError::Name("class", it))?;
        let cards = request.cards.iter().map(|name| match pack.content.cards.find(name) {
            Ok(card) if pack.content.cards[card].face.is_some() => Ok(card),
            Ok(_) => {
                Err(SetupError::Unsuited("cards", "it lists a stack, and not a card with a rule"))
            }
            Err(cause) => Err(SetupError::Name("cards", cause)),
        });
        let mut cards: Vec<_> = cards.collect::<Result<_, _>>()?;
        cards.sort_unstable();
        cards.dedup();
        let setup = Self {
            cards,
            name: name.to_owned(),
            seed_text: seed.to_owned(),
            seed: Seed::new(seed),
            sight,
            max_rounds: request.max_rounds,
            items: items.collect::<Result<_, _>>()?,
            pack,
        };
        let floor = match &request.map {
            Some(rows) => setup.custom_floor(rows, request, depth, level)?,
            None if !request.monsters.is_empty() => return Err(SetupError::MonstersWithoutMap),
            None if !request.ground.is_empty() => return Err(SetupError::NeedsMap("ground")),
            None if !request.loot.is_empty() => return Err(SetupError::NeedsMap("loot")),
            None if !request.traps.is_empty() => return Err(SetupError::NeedsMap("traps")),
            None if request.light.is_some() => return Err(SetupError::NeedsMap("light")),
            None => setup.floor(depth, level),
        };
        Ok((setup, floor))
    }

    pub fn floor(&self, depth: u32, level: Option<LevelType>) -> Floor {
        let content = &self.pack.content;
        Floor::planned(Plan::new(&self.seed, depth, level, content, self.sight), depth, content)
    }
}

pub(super) fn within(
    what: &'static str,
    value: impl TryInto<i128>,
    allowed: RangeInclusive<i128>,
) -> Result<(), SetupError> {
    let value = value.try_into().unwrap_or(i128::MAX);
    if allowed.contains(&value) {
        Ok(())
    } else {
        Err(SetupError::OutOfRange { what, value, allowed })
    }
}
