//! The kinds of tile, and what each does.

use deepwarren_protocol::{Grid, Legend, Pos, Rect, TileInfo, Tiles};

/// What a cell is made of. Each is stored as its glyph, so that drawing a row is copying it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub(crate) enum Tile {
    Wall = b'#',
    Tree = b'T',
    Stone = b'.',
    Dirt = b',',
    Grass = b';',
    TallGrass = b'&',
    ShallowWater = b'~',
    DeepWater = b'=',
    Rubble = b':',
    ClosedDoor = b'+',
    OpenDoor = b'/',
    Stairs = b'>',
    /// What a prop stands on. It becomes floor when the prop goes, and nothing becomes it.
    Footing = b'o',
}

const TILES: [(Tile, &str); 13] = [
    (Tile::Wall, "wall"),
    (Tile::Tree, "tree"),
    (Tile::Stone, "stone floor"),
    (Tile::Dirt, "dirt"),
    (Tile::Grass, "grass"),
    (Tile::TallGrass, "tall grass"),
    (Tile::ShallowWater, "shallow water"),
    (Tile::DeepWater, "deep water"),
    (Tile::Rubble, "rubble"),
    (Tile::ClosedDoor, "closed door"),
    (Tile::OpenDoor, "open door"),
    (Tile::Stairs, "stairs down"),
    (Tile::Footing, "prop"),
];

impl Tile {
    pub fn from_glyph(glyph: char) -> Option<Self> {
        Self::from_ascii(glyph.try_into().ok()?)
    }

    pub fn from_ascii(glyph: u8) -> Option<Self> {
        static BY_GLYPH: [Option<Tile>; 256] = {
            let (mut table, mut nth) = ([None; 256], 0);
            while nth < TILES.len() {
                table[TILES[nth].0 as usize] = Some(TILES[nth].0);
                nth += 1;
            }
            table
        };
        BY_GLYPH[usize::from(glyph)]
    }

    pub fn glyph(self) -> char {
        self.ascii().into()
    }

    pub fn ascii(self) -> u8 {
        self as u8
    }

    pub fn name(self) -> &'static str {
        TILES.iter().find(|entry| entry.0 == self).expect("every tile is listed").1
    }

    pub fn is_walkable(self) -> bool {
        !self.is_any_of([Self::Wall, Self::Tree, Self::DeepWater, Self::Footing])
    }

    pub fn is_opaque(self) -> bool {
        self.is_any_of([Self::Wall, Self::Tree, Self::TallGrass, Self::ClosedDoor])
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

    /// Unlike a `match`, it has no branches, so a whole row can be tested at once.
    #[inline]
    fn is_any_of<const N: usize>(self, tiles: [Self; N]) -> bool {
        tiles.iter().fold(false, |found, &tile| found | (tile == self))
    }
}

/// The box `bounds`, showing the cells in `runs`: each a first cell, and how many lie from it eastwards.
pub(crate) fn draw(
    tiles: &Grid<Tile>,
    bounds: Rect,
    runs: impl Iterator<Item = (Pos, usize)>,
) -> Tiles {
    let runs = runs.map(|(start, length)| (start, tiles.run(start, length)));
    Tiles::from_runs(bounds, runs, |tile| tile.ascii())
}

/// What each glyph means.
pub fn legend() -> Legend {
    let describe = |tile: Tile| {
        let mut info = TileInfo::new(tile.name(), tile.is_walkable(), tile.is_opaque());
        (info.cover, info.wet, info.flammable) =
            (tile.is_cover(), tile.is_wet(), tile.is_flammable());
        info
    };
    TILES.iter().map(|&(tile, _)| (tile.glyph(), describe(tile))).collect()
}
