//! What a dungeon is made from: a seed, or a practice request with all that it may ask for.

mod custom_floor;
mod error;

use std::sync::Arc;

use deepwarren_protocol::{Practice, limits};
use serde::{Deserialize, Serialize};

use crate::content::heroes::CardRow;
use crate::content::ids::Id;
use crate::content::items::Item;
use crate::content::level_types::{LevelType, check_floor};
use crate::content::pack::Pack;
use crate::mapgen::plan::Plan;
use crate::mapgen::seed::Seed;
use crate::world::floor::Floor;
pub use error::SetupError;
use error::within;

const MAX_ITEMS: usize = 100;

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
            Some(rows) => custom_floor::build(rows, request, depth, level, &setup.pack.content)?,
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
