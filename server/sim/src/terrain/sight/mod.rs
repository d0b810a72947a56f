//! Symmetric shadowcasting, as Albert Ford defined it, in exact integers.
//!
//! `scan` works at any radius. `lanes` gives the same cells sooner at the usual one.

mod lanes;
#[cfg(feature = "bench")]
mod lookout;
mod opacity;
mod scan;
#[cfg(test)]
mod tests;

use deepwarren_protocol::{Pos, Rect, limits};

use super::bits::{Bits, mask};
#[cfg(feature = "bench")]
pub use lookout::Lookout;
pub(crate) use opacity::Opacity;

/// For each radius and depth, the farthest column that is within the radius.
static HALF_WIDTHS: [[u8; RADII]; RADII] = {
    let mut table = [[0; RADII]; RADII];
    let mut radius = 0;
    while radius < RADII {
        let mut depth = 0;
        while depth <= radius {
            table[radius][depth] = (radius * radius - depth * depth).isqrt() as u8;
            depth += 1;
        }
        radius += 1;
    }
    table
};
const RADII: usize = limits::SIGHT as usize + 1;

/// The cells visible from one place. Between clear cells, each is in the other's field or neither.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Field {
    bounds: Rect,
    /// The north-west corner of the square that `words` covers.
    corner: Pos,
    words_per_row: usize,
    /// One bit for each cell, from the west. A spare row at the end takes what spills over.
    words: Vec<u64>,
}

impl Field {
    pub fn new(opacity: &Opacity, origin: Pos, radius: i32) -> Self {
        let mut field = Self::default();
        field.look(opacity, origin, radius);
        field
    }

    /// Becomes the field from `origin`. What lies beyond the floor is not in it.
    pub fn look(&mut self, opacity: &Opacity, origin: Pos, radius: i32) {
        let side = 2 * radius as usize + 1;
        self.corner = origin.offset(-radius, -radius);
        self.words_per_row = side.div_ceil(64);
        self.words.resize((side + 1) * self.words_per_row, 0);
        self.bounds = if radius == lanes::RADIUS {
            lanes::cast(opacity, origin, &mut self.words)
        } else {
            scan::cast(opacity, origin, radius, &mut self.words, self.words_per_row)
        };
    }

    pub fn contains(&self, pos: Pos) -> bool {
        self.bounds.contains(pos) && {
            let (column, row) =
                ((pos.x - self.corner.x) as usize, (pos.y - self.corner.y) as usize);
            self.words[row * self.words_per_row + column / 64] >> (column % 64) & 1 == 1
        }
    }

    /// Keeps only the cells that pass, which are each judged with the field as it was.
    pub fn retain(&mut self, keeps: impl Fn(&Self, Pos) -> bool) {
        let (mut words, mut bounds) = (vec![0; self.words.len()], Rect::default());
        for (start, length) in self.runs() {
            let row = (start.y - self.corner.y) as usize * self.words_per_row;
            let (mut first, mut last) = (i32::MAX, i32::MIN);
            for x in (start.x..).take(length).filter(|&x| keeps(self, Pos::new(x, start.y))) {
                let column = (x - self.corner.x) as usize;
                words[row + column / 64] |= 1 << (column % 64);
                (first, last) = (first.min(x), x);
            }
            if first <= last {
                bounds = bounds.union(Rect::new(first, start.y, last - first + 1, 1));
            }
        }
        (self.words, self.bounds) = (words, bounds);
    }

    /// Keeps the cells that are within `near` of the origin or look lit; or else, if `inverts`, just the
    /// others. An opaque cell looks lit by a lit clear neighbour that is in the field. It works on whole
    /// rows, and so returns false and does nothing if they are too wide.
    pub fn retain_lit(
        &mut self,
        lit: &Bits,
        opacity: &Opacity,
        near: Option<i32>,
        inverts: bool,
    ) -> bool {
        const MOST: usize = Bits::STRETCH as usize;
        let (side, corner) = (self.words.len().saturating_sub(1), self.corner);
        if self.words_per_row != 1 || side > MOST {
            return false;
        }
        let rows = (self.bounds.y - corner.y) as usize
            ..(self.bounds.y - corner.y + self.bounds.height) as usize;
        // With a blank row at each end.
        let (mut clear, mut bright) = ([0; MOST], [0; MOST + 2]);
        for row in rows.clone() {
            let start = corner.offset(0, row as i32);
            clear[row] = opacity.clear.stretch(start);
            bright[row + 1] = self.words[row] & clear[row] & lit.stretch(start);
        }
        self.bounds = Rect::default();
        for row in rows {
            let beside = bright[row] | bright[row + 1] | bright[row + 2];
            let faced = (beside | beside << 1 | beside >> 1) & !clear[row];
            let (middle, depth) = (side as i32 / 2, row.abs_diff(side / 2));
            let close = near.filter(|&it| depth as i32 <= it).map_or(0, |near| {
                let half = i32::from(HALF_WIDTHS[near as usize][depth]).min(middle);
                mask(middle - half, middle + half)
            });
            let kept = bright[row + 1] | faced | close;
            self.words[row] &= if inverts { !kept } else { kept };
            if let word @ 1.. = self.words[row] {
                let (first, last) = (word.trailing_zeros() as i32, word.ilog2() as i32);
                let run = Rect::new(corner.x + first, corner.y + row as i32, last - first + 1, 1);
                self.bounds = self.bounds.union(run);
            }
        }
        true
    }

    /// The bounding box of the visible cells.
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// The visible cells in reading order, as runs: a first cell, and how many lie from it eastwards.
    pub fn runs(&self) -> impl Iterator<Item = (Pos, usize)> {
        (self.bounds.y..self.bounds.y + self.bounds.height).flat_map(move |y| {
            let row = (y - self.corner.y) as usize * self.words_per_row;
            (0..self.words_per_row).flat_map(move |nth| {
                let west = self.corner.x + 64 * nth as i32;
                runs_in(self.words[row + nth])
                    .map(move |(first, length)| (Pos::new(west + first, y), length as usize))
            })
        })
    }

    /// In reading order.
    pub fn cells(&self) -> impl Iterator<Item = Pos> {
        self.runs().flat_map(|(start, length)| (0..length as i32).map(move |x| start.offset(x, 0)))
    }
}

/// The first bit and the length of each run of ones, from the lowest.
fn runs_in(mut word: u64) -> impl Iterator<Item = (i32, i32)> {
    std::iter::from_fn(move || {
        (word != 0).then(|| {
            let first = word.trailing_zeros();
            // The carry clears the run, and stops on the bit after it.
            let carried = word.wrapping_add(1 << first);
            word &= carried;
            (first as i32, (carried.trailing_zeros() - first) as i32)
        })
    })
}
