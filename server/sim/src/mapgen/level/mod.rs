//! Lays out a floor's rooms, hallways and ground. `plan` puts monsters and loot on it.
//!
//! Each stage keeps what the next relies on, so no floor is ever thrown away and tried again.

mod arrival;
mod doorways;
mod hallways;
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
use rand::seq::IndexedRandom;

use crate::content::Content;
use crate::content::FLOORS;
use crate::content::level_types::{LevelType, RoomType};
use crate::content::numbers::on_floor;
use crate::mapgen::seed::{Seed, Stream};
use crate::terrain::tile::Tile;
pub(crate) use plots::rooms_that_fit;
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
    /// Where the leader's room has its heart: the stairs, or on the last floor where the leader waits.
    pub goal: Pos,
}

/// The level of one floor; of the type `kind` if that is given.
pub(crate) fn generate(
    seed: &Seed,
    depth: u32,
    kind: Option<LevelType>,
    content: &Content,
) -> Level {
    let kind = kind.unwrap_or_else(|| draw_type(seed, depth, content));
    let mut site = Site::new(kind, content, seed.rng(Stream::Layout { depth }));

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

fn draw_type(seed: &Seed, depth: u32, content: &Content) -> LevelType {
    let weight = |kind: &LevelType| on_floor(&content.levels[kind].weight, depth);
    let drawn = LevelType::ALL.choose_weighted(&mut seed.rng(Stream::LevelType { depth }), weight);
    *drawn.expect("a pack gives some level type a weight on each floor")
}
