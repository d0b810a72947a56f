//! The kinds of ground, and what each does.

use deepwarren_protocol::{Legend, TileInfo};
use serde::{Deserialize, Serialize};

/// What a cell is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) enum Tile {
    Wall,
    Tree,
    Stone,
    Dirt,
    Grass,
    TallGrass,
    ShallowWater,
    DeepWater,
    Rubble,
    ClosedDoor,
    OpenDoor,
    Stairs,
}

/// In the order of the enum.
const TILES: [(Tile, char, &str); 12] = [
    (Tile::Wall, '#', "wall"),
    (Tile::Tree, 'T', "tree"),
    (Tile::Stone, '.', "stone floor"),
    (Tile::Dirt, ',', "dirt"),
    (Tile::Grass, ';', "grass"),
    (Tile::TallGrass, '&', "tall grass"),
    (Tile::ShallowWater, '~', "shallow water"),
    (Tile::DeepWater, '=', "deep water"),
    (Tile::Rubble, ':', "rubble"),
    (Tile::ClosedDoor, '+', "closed door"),
    (Tile::OpenDoor, '/', "open door"),
    (Tile::Stairs, '>', "stairs down"),
];

impl Tile {
    pub fn from_glyph(glyph: char) -> Option<Self> {
        TILES.iter().find(|entry| entry.1 == glyph).map(|entry| entry.0)
    }

    pub fn glyph(self) -> char {
        TILES[self as usize].1
    }

    pub fn name(self) -> &'static str {
        TILES[self as usize].2
    }

    pub fn is_walkable(self) -> bool {
        !matches!(self, Self::Wall | Self::Tree | Self::DeepWater)
    }

    pub fn is_opaque(self) -> bool {
        matches!(self, Self::Wall | Self::Tree | Self::TallGrass | Self::ClosedDoor)
    }

    /// Whether an actor can be put here without changing the tile.
    pub fn is_standable(self) -> bool {
        self.is_walkable() && !self.is_opaque()
    }

    pub fn is_wet(self) -> bool {
        matches!(self, Self::ShallowWater | Self::DeepWater)
    }

    pub fn is_cover(self) -> bool {
        self == Self::Rubble
    }

    pub fn is_flammable(self) -> bool {
        matches!(self, Self::Grass | Self::TallGrass)
    }

    /// What it becomes when entered. Sight is mutual only between clear cells, so nobody may stand
    /// on an opaque one.
    pub fn entered(self) -> Self {
        match self {
            Self::ClosedDoor => Self::OpenDoor,
            Self::TallGrass => Self::Grass,
            other => other,
        }
    }
}

/// What each glyph means.
pub fn legend() -> Legend {
    let describe = |tile: Tile| {
        let mut info = TileInfo::new(tile.name(), tile.is_walkable(), tile.is_opaque());
        (info.cover, info.wet, info.flammable) =
            (tile.is_cover(), tile.is_wet(), tile.is_flammable());
        info
    };
    TILES.iter().map(|&(tile, glyph, _)| (glyph, describe(tile))).collect()
}
