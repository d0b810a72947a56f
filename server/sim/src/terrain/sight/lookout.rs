//! Sight with no dungeon around it, for benchmarks.

use deepwarren_protocol::{Grid, Pos};

use super::{Field, Opacity};
use crate::terrain::tile::Tile;

/// A map, and what was last seen on it.
pub struct Lookout {
    opacity: Opacity,
    field: Field,
}

impl Lookout {
    /// On a map whose opaque cells are true.
    pub fn new(opaque: &Grid<bool>) -> Self {
        let mut tiles = Grid::new(opaque.width(), opaque.height(), Tile::Stone);
        opaque.iter().filter(|it| *it.1).for_each(|(pos, _)| tiles[pos] = Tile::Wall);
        Self { opacity: Opacity::of(&tiles), field: Field::default() }
    }

    /// Works out a field, just as for a hero who steps onto `origin`.
    pub fn look(&mut self, origin: Pos, radius: i32) {
        self.field.look(&self.opacity, origin, radius);
    }
}
