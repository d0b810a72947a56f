//! Lays out a floor's rooms, hallways and ground. `plan` puts monsters and loot on it.
//!
//! Each stage keeps what the next relies on, so no floor is ever thrown away and tried again.

mod arrival;
mod doorways;
mod hallways;
mod kinds;
mod links;
mod noise;
mod plots;
mod reach;
mod rooms;
mod site;
mod soundness;
#[cfg(test)]
mod tests;
mod weather;
mod wilds;

use deepwarren_protocol::{Grid, Pos, Rect};

use crate::FLOORS;
use crate::rules::Rules;
use crate::seed::{Seed, Stream};
use crate::tile::Tile;
pub(crate) use kinds::RoomType;
pub use kinds::{LevelType, NoSuchFloor, check_floor};
pub(crate) use plots::{MIN_GAP, rooms_that_fit};
use site::Site;
pub use soundness::Flaw;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Room {
    pub kind: RoomType,
    /// The bounding box of its floor.
    pub bounds: Rect,
}

/// A floor with nobody on it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Level {
    pub kind: LevelType,
    pub tiles: Grid<Tile>,
    /// The start room first, the boss room last.
    pub rooms: Vec<Room>,
    pub start: Pos,
    /// Where the leader's room has its heart: the stairs, or on the last floor the king's place.
    pub goal: Pos,
}

/// The level of one floor; of the type `kind` if that is given.
pub(crate) fn generate(seed: &Seed, depth: u32, kind: Option<LevelType>, rules: &Rules) -> Level {
    let kind = kind.unwrap_or_else(|| LevelType::draw(seed, depth, rules));
    let mut site = Site::new(kind, rules, seed.rng(Stream::Layout { depth }));

    let (mut rooms, goal) = rooms::build(&mut site);
    hallways::dig(&mut site, &rooms);
    if kind == LevelType::Overworld {
        wilds::grow(&mut site, &rooms);
    }
    let steps = reach::fill_pockets(&mut site, goal);
    let start = arrival::choose(&mut site, &mut rooms, &steps);

    let mut tiles = site.tiles;
    if depth < FLOORS {
        tiles[goal] = Tile::Stairs;
    }
    Level { kind, tiles, rooms, start, goal }
}
