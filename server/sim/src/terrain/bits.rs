//! A grid of single bits, small enough to stay in the processor's cache.

use deepwarren_protocol::{Pos, Rect};

/// Spare bytes at each end, so that a stretch can start a little outside the grid.
const MARGIN: usize = 8;

/// A set of the cells of one rectangle.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Bits {
    bounds: Rect,
    /// One bit for each cell, in reading order.
    bytes: Vec<u8>,
}

impl Bits {
    /// How many cells [`Bits::stretch`] gives at once: a word, less what a shift can lose.
    pub const STRETCH: i32 = 57;

    pub fn empty(bounds: Rect) -> Self {
        let cells = (bounds.width * bounds.height) as usize;
        Self { bounds, bytes: vec![0; cells.div_ceil(8) + 2 * MARGIN] }
    }

    /// Both must have the same bounds.
    pub fn copy_from(&mut self, other: &Self) {
        self.bytes.copy_from_slice(&other.bytes);
    }

    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    pub fn contains(&self, pos: Pos) -> bool {
        self.bounds.contains(pos) && {
            let bit = self.bit(pos);
            self.bytes[bit / 8] >> (bit % 8) & 1 == 1
        }
    }

    /// Returns whether the cell was not yet in the set. One outside the bounds is ignored.
    pub fn insert(&mut self, pos: Pos) -> bool {
        self.bounds.contains(pos) && {
            let bit = self.bit(pos);
            let before = self.bytes[bit / 8];
            self.bytes[bit / 8] |= 1 << (bit % 8);
            before >> (bit % 8) & 1 == 0
        }
    }

    /// Inserts those of eight cells, from `start` eastwards, whose bits are set. They must be inside.
    pub fn insert_eight(&mut self, start: Pos, cells: u8) {
        let bit = self.bit(start);
        let [low, high] = (u16::from(cells) << (bit % 8)).to_le_bytes();
        self.bytes[bit / 8] |= low;
        self.bytes[bit / 8 + 1] |= high;
    }

    pub fn remove(&mut self, pos: Pos) {
        if self.bounds.contains(pos) {
            let bit = self.bit(pos);
            self.bytes[bit / 8] &= !(1 << (bit % 8));
        }
    }

    /// The cells from `start` eastwards, lowest bit first. Those outside the bounds are arbitrary.
    pub fn stretch(&self, start: Pos) -> u64 {
        let bit = self.bit(start);
        let word = self.bytes.get(bit / 8..).and_then(<[u8]>::first_chunk);
        word.map_or(0, |&word| u64::from_le_bytes(word) >> (bit % 8))
    }

    fn bit(&self, pos: Pos) -> usize {
        let cell = (pos.y - self.bounds.y) * self.bounds.width + pos.x - self.bounds.x;
        (cell + 8 * MARGIN as i32) as usize
    }
}

/// A word with the bits from `first` to `last` set; none if `last` is just before `first`.
pub(crate) fn mask(first: i32, last: i32) -> u64 {
    (1 << (last + 1)) - (1 << first)
}
