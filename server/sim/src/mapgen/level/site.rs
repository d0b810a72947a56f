//! A level while it is being made: what every stage works on.

use deepwarren_protocol::{Grid, Pos, Rect};
use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::LevelType;
use super::noise::Noise;
use crate::content::Content;
use crate::content::levels::{FloorRules, LevelRules};
use crate::terrain::tile::Tile;

pub(super) struct Site<'a> {
    pub kind: LevelType,
    pub sizes: &'a FloorRules,
    pub style: &'a LevelRules,
    pub tiles: Grid<Tile>,
    pub noise: Noise,
    pub rng: ChaCha8Rng,
}

impl<'a> Site<'a> {
    /// Solid rock.
    pub fn new(kind: LevelType, content: &'a Content, mut rng: ChaCha8Rng) -> Self {
        let sizes = &content.floors;
        let tiles = Grid::new(sizes.width, sizes.height, Tile::Wall);
        let noise = Noise::new(rng.random());
        Self { kind, sizes, style: &content.levels[&kind], tiles, noise, rng }
    }

    pub fn chance(&mut self, percent: i32) -> bool {
        self.rng.random_range(0..100) < percent
    }

    pub fn is_rock(&self, pos: Pos) -> bool {
        self.tiles[pos] == Tile::Wall
    }

    /// Whether there is no rock on the cell or on any of the eight around it.
    pub fn is_clear_of_rock(&self, pos: Pos) -> bool {
        !self.is_rock(pos) && !pos.neighbours().into_iter().any(|near| self.is_rock(near))
    }

    /// The cells of `area` that have been dug out.
    pub fn floor_of(&self, area: Rect) -> Vec<Pos> {
        area.cells().filter(|&pos| !self.is_rock(pos)).collect()
    }
}
