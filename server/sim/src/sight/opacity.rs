//! Which cells block sight, laid out so that a row of any quadrant is one word.

use deepwarren_protocol::{Grid, Pos, Rect};

use crate::bits::Bits;
use crate::tile::Tile;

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
        let mut opacity = Self {
            clear: Bits::empty(tiles.bounds()),
            clear_transposed: Bits::empty(Rect::new(0, 0, tiles.height(), tiles.width())),
        };
        tiles.find_all(|tile| !tile.is_opaque()).for_each(|pos| opacity.set(pos, false));
        opacity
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
