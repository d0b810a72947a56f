//! What a dungeon is made from: a seed, or a practice request with all that it may ask for.

use std::ops::RangeInclusive;
use std::sync::Arc;

use deepwarren_protocol::{Grid, MonsterState, Pos, Practice, PracticeMonster, limits};
use serde::{Deserialize, Serialize};

use crate::content::items::Item;
use crate::content::level_types::{LevelType, NoSuchFloor, check_floor};
use crate::content::names::UnknownName;
use crate::content::pack::Pack;
use crate::mapgen::plan::{Birth, Plan};
use crate::mapgen::seed::Seed;
use crate::terrain::tile::Tile;
use crate::world::floor::Floor;

const START_GLYPH: char = '@';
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
            Ok(item) if kinds[item].wins => Err(SetupError::Prize(item.name())),
            other => other.map_err(|cause| SetupError::Name("items", cause)),
        });
        let setup = Self {
            name: name.to_owned(),
            seed_text: seed.to_owned(),
            seed: Seed::new(seed),
            sight,
            max_rounds: request.max_rounds,
            items: items.collect::<Result<_, _>>()?,
            pack,
        };
        let floor = match &request.map {
            Some(rows) => setup.custom_floor(rows, &request.monsters, depth, level)?,
            None if !request.monsters.is_empty() => return Err(SetupError::MonstersWithoutMap),
            None => setup.floor(depth, level),
        };
        Ok((setup, floor))
    }

    pub fn floor(&self, depth: u32, level: Option<LevelType>) -> Floor {
        let content = &self.pack.content;
        Floor::planned(Plan::new(&self.seed, depth, level, content, self.sight), depth, content)
    }

    fn custom_floor(
        &self,
        rows: &[String],
        monsters: &[PracticeMonster],
        depth: u32,
        level: Option<LevelType>,
    ) -> Result<Floor, SetupError> {
        let (tiles, starts) = read_map(rows)?;
        within("the length of `monsters`", monsters.len(), 0..=limits::MAP_MONSTERS as i128)?;
        let (kinds, mut births) = (&self.pack.content.monsters, Vec::<Birth>::new());
        for listed in monsters {
            let species =
                (kinds.find(&listed.kind)).map_err(|cause| SetupError::Name("monsters", cause))?;
            let pos = Pos::new(listed.x, listed.y);
            let problem = match tiles.get(pos) {
                None => "is off the map",
                Some(&tile) if tile.is_opaque() || !kinds[species].can_enter(tile) => {
                    "cannot be on that tile"
                }
                _ if starts.contains(&pos) => "is where a hero starts",
                _ if births.iter().any(|birth| birth.pos == pos) => "shares its cell with another",
                _ if listed.state.is_some_and(|state| !state.is_unaware()) => {
                    "must start asleep or wandering"
                }
                _ => {
                    let asleep = listed.state == Some(MonsterState::Asleep);
                    births.push(Birth { species, pos, asleep });
                    continue;
                }
            };
            return Err(SetupError::Monster { kind: species.name(), pos, problem });
        }
        let level = level.unwrap_or(LevelType::Normal);
        let mut floor = Floor::new(depth, level, tiles, starts, births, &self.pack.content);
        floor.custom = true;
        Ok(floor)
    }
}

fn read_map(rows: &[String]) -> Result<(Grid<Tile>, Vec<Pos>), SetupError> {
    let width = rows.first().map_or(0, |row| row.chars().count());
    within("the height of `map`", rows.len(), 1..=limits::MAP_SIDE.into())?;
    within("the width of `map`", width, 1..=limits::MAP_SIDE.into())?;
    let mut tiles = Grid::new(width as i32, rows.len() as i32, Tile::Stone);
    let mut starts = Vec::new();
    for (row, y) in rows.iter().zip(0..) {
        let length = row.chars().count();
        if length != width {
            return Err(SetupError::Ragged { row: y, length, width });
        }
        for (glyph, x) in row.chars().zip(0..) {
            let pos = Pos::new(x, y);
            match Tile::from_glyph(glyph) {
                Some(tile) => tiles[pos] = tile,
                None if glyph == START_GLYPH => starts.push(pos),
                None => return Err(SetupError::Glyph { glyph, pos }),
            }
        }
    }
    if starts.is_empty() { Err(SetupError::NoStart) } else { Ok((tiles, starts)) }
}

fn within(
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
