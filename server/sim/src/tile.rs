//! The kinds of ground, and what each does.

use deepwarren_protocol::{Grid, Legend, Pos, Rect, TileInfo, Tiles};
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
        Self::from_ascii(glyph.try_into().ok()?)
    }

    pub fn from_ascii(glyph: u8) -> Option<Self> {
        static BY_GLYPH: [Option<Tile>; 256] = {
            let (mut table, mut nth) = ([None; 256], 0);
            while nth < TILES.len() {
                table[TILES[nth].1 as usize] = Some(TILES[nth].0);
                nth += 1;
            }
            table
        };
        BY_GLYPH[usize::from(glyph)]
    }

    pub fn glyph(self) -> char {
        TILES[self as usize].1
    }

    pub fn ascii(self) -> u8 {
        self.glyph() as u8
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

/// The box `bounds`, showing the cells in `runs`: each a first cell, and how many lie from it eastwards.
pub(crate) fn draw(
    tiles: &Grid<Tile>,
    bounds: Rect,
    runs: impl Iterator<Item = (Pos, usize)>,
) -> Tiles {
    let glyphs =
        |(start, length)| (start, tiles.run(start, length).iter().map(|tile| tile.ascii()));
    Tiles::from_runs(bounds, runs.map(glyphs))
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
