//! Lays out a floor's rooms, hallways and ground. `plan` puts monsters and loot on it.

use deepwarren_protocol::{Grid, Pos, Rect};

use crate::FLOORS;
use crate::names::named_enum;
use crate::rules::Rules;
use crate::seed::Seed;
use crate::tile::Tile;

named_enum! {
    /// The character of a floor.
    #[non_exhaustive]
    pub enum LevelType {
        /// Built rooms and straight hallways.
        Normal = "normal",
    }
}

named_enum! {
    pub(crate) enum RoomType {
        Normal = "normal",
        Boss = "boss",
    }
}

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
pub(crate) fn generate(_seed: &Seed, depth: u32, kind: Option<LevelType>, _rules: &Rules) -> Level {
    let mut tiles = Grid::new(100, 100, Tile::Wall);
    let rooms: Vec<_> = (0..7)
        .map(|n| Room {
            kind: if n == 6 { RoomType::Boss } else { RoomType::Normal },
            bounds: Rect::new(2 + 14 * n, 45, 10, 9),
        })
        .collect();
    for pos in rooms.iter().flat_map(|r| r.bounds.cells()).chain(Rect::new(2, 46, 90, 1).cells()) {
        tiles[pos] = Tile::Stone;
    }
    let (start, goal) = (rooms[0].bounds.centre(), rooms[6].bounds.centre());
    if depth < FLOORS {
        tiles[goal] = Tile::Stairs;
    }
    Level { kind: kind.unwrap_or(LevelType::Normal), tiles, rooms, start, goal }
}
