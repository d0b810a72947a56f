//! Which cells block sight, laid out so that a row of any quadrant is one word.

use deepwarren_protocol::{Grid, Pos, Rect};

use crate::terrain::bits::Bits;
use crate::terrain::tile::Tile;

/// The clear cells of a floor.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Opacity {
    /// For looking north and south.
    pub(super) clear: Bits,
    /// With x and y swapped, for looking east and west.
    pub(super) clear_transposed: Bits,
}

impl Opacity {
    pub fn of(tiles: &Grid<Tile>) -> Self {
        let mut clear = Bits::empty(tiles.bounds());
        let mut clear_transposed = Bits::empty(Rect::new(0, 0, tiles.height(), tiles.width()));
        let is_clear = |tile: &Tile| u8::from(!tile.is_opaque());
        // Each column's cells in the latest few rows.
        let mut columns = vec![0; tiles.width() as usize];
        for (start, length) in tiles.bounds().rows() {
            let (row, y) = (tiles.run(start, length), start.y);
            for (eight, x) in row.chunks(8).zip((0..).step_by(8)) {
                let cells = eight.iter().rfold(0, |cells, tile| cells << 1 | is_clear(tile));
                clear.insert_eight(Pos::new(x, y), cells);
            }
            columns
                .iter_mut()
                .zip(row)
                .for_each(|(cells, tile)| *cells |= is_clear(tile) << (y % 8));
            if y % 8 == 7 || y == tiles.height() - 1 {
                for (cells, x) in columns.iter_mut().zip(0..) {
                    clear_transposed.insert_eight(Pos::new(y / 8 * 8, x), std::mem::take(cells));
                }
            }
        }
        Self { clear, clear_transposed }
    }

    pub fn set(&mut self, pos: Pos, opaque: bool) {
        if opaque {
            self.clear.remove(pos);
            self.clear_transposed.remove(transposed(pos));
        } else {
            self.clear.insert(pos);
            self.clear_transposed.insert(transposed(pos));
        }
    }
}

pub(super) fn transposed(pos: Pos) -> Pos {
    Pos::new(pos.y, pos.x)
}
