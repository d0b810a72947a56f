//! How grids and maps keyed by cell are written in a checkpoint, and the bounds of its numbers.

use serde::de::Error;
use serde::{Deserialize, Deserializer};

/// A counter, with room left to count on.
pub(crate) fn count<'de, T: TryFrom<u32>, D: Deserializer<'de>>(from: D) -> Result<T, D::Error> {
    at_most(u32::MAX / 2, from)
}

/// A number that is summed with others or multiplied by a rule, and so must be far from overflow.
pub(crate) fn small<'de, T: TryFrom<u32>, D: Deserializer<'de>>(from: D) -> Result<T, D::Error> {
    at_most(1_000_000, from)
}

pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

fn at_most<'de, T: TryFrom<u32>, D: Deserializer<'de>>(max: u32, from: D) -> Result<T, D::Error> {
    let number = u32::deserialize(from)?;
    let fitting = T::try_from(number).ok().filter(|_| number <= max);
    fitting.ok_or_else(|| D::Error::custom(format!("{number} is more than {max}")))
}

/// A grid as rows of glyphs: small, legible, and independent of how `Tile` is declared.
pub(crate) mod glyph_rows {
    use deepwarren_protocol::{Grid, limits};
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    use crate::terrain::tile::Tile;

    pub(crate) fn serialize<S: Serializer>(grid: &Grid<Tile>, to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(crate::terrain::tile::draw(grid, grid.bounds(), grid.bounds().rows()).rows())
    }

    pub(crate) fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Grid<Tile>, D::Error> {
        read(from, Tile::Wall, Tile::from_ascii)
    }

    /// A grid of whatever `cell_of` makes of each glyph. `filler` is any cell.
    pub(crate) fn read<'de, Cell: Copy, D: Deserializer<'de>>(
        from: D,
        filler: Cell,
        cell_of: impl Fn(u8) -> Option<Cell>,
    ) -> Result<Grid<Cell>, D::Error> {
        let rows = Vec::<String>::deserialize(from)?;
        let width = rows.first().map_or(0, String::len);
        let fits = |side: usize| (1..=limits::MAP_SIDE as usize).contains(&side);
        if !fits(width) || !fits(rows.len()) || rows.iter().any(|row| row.len() != width) {
            return Err(D::Error::custom("a grid is empty, too large or ragged"));
        }
        let mut grid = Grid::new(width as i32, rows.len() as i32, filler);
        for (row, (start, _)) in rows.iter().zip(grid.bounds().rows()) {
            for (cell, glyph) in grid.run_mut(start, width).iter_mut().zip(row.bytes()) {
                *cell = cell_of(glyph).ok_or_else(|| D::Error::custom("an unknown glyph"))?;
            }
        }
        Ok(grid)
    }
}

/// A map as a list of pairs, since JSON has only text for keys.
pub(crate) mod pairs {
    use std::collections::BTreeMap;

    use deepwarren_protocol::Pos;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub(crate) fn serialize<V: Serialize, S: Serializer>(
        map: &BTreeMap<Pos, V>,
        to: S,
    ) -> Result<S::Ok, S::Error> {
        to.collect_seq(map)
    }

    pub(crate) fn deserialize<'de, V: Deserialize<'de>, D: Deserializer<'de>>(
        from: D,
    ) -> Result<BTreeMap<Pos, V>, D::Error> {
        Ok(Vec::<(Pos, V)>::deserialize(from)?.into_iter().collect())
    }
}
