//! Shadowcasting at the usual radius, with no branches and the four quadrants side by side.
//!
//! The edges of the cells within this radius cut an octant into 24 wedges, each wholly lit or wholly
//! dark at any depth. So an octant's light is 24 bits, and each cell's shadow is a constant.

use deepwarren_protocol::{Pos, Rect};
use wide::{i16x8, u32x4};

use super::opacity::{Opacity, transposed};
use crate::terrain::bits::mask;

pub(super) const RADIUS: i32 = 8;
const MIDDLE: usize = RADIUS as usize;
const SIDE: usize = 2 * MIDDLE + 1;
/// The farthest column that any row of a quadrant has within the radius.
const WIDEST: usize = (MIDDLE * MIDDLE / 2).isqrt();

/// The wedges that one cell of an octant touches.
#[derive(Clone, Copy)]
struct Wedges {
    span: u32,
    /// Two, if its centre is on the edge between them.
    centre: u32,
}

/// By depth, and then by column.
const CELLS: [[Wedges; MIDDLE + 1]; MIDDLE + 1] = {
    let mut cells = [[Wedges { span: 0, centre: 0 }; MIDDLE + 1]; MIDDLE + 1];
    let mut depth = 1;
    while depth <= RADIUS {
        let mut column = 0;
        while column <= depth {
            let (rise, run) = (2 * column, 2 * depth);
            cells[depth as usize][column as usize] = Wedges {
                span: (2 << wedges_at(rise + 1, run).0) - (1 << wedges_at(rise - 1, run).1),
                centre: 1 << wedges_at(rise, run).0 | 1 << wedges_at(rise, run).1,
            };
            column += 1;
        }
        depth += 1;
    }
    cells
};

/// The numbers of the wedges just below and just above a slope. The last row shades nothing, so its
/// edges part no wedges.
const fn wedges_at(rise: i32, run: i32) -> (u32, u32) {
    let (mut below, mut above) = (0, 0);
    let mut depth = 1;
    while depth < RADIUS {
        let mut edge = 1;
        while edge < 2 * depth {
            if are_coprime(edge, depth) {
                below += (edge * run < rise * 2 * depth) as u32;
                above += (edge * run <= rise * 2 * depth) as u32;
            }
            edge += 2;
        }
        depth += 1;
    }
    (below, above)
}

const fn are_coprime(a: i32, b: i32) -> bool {
    if b == 0 { a == 1 } else { are_coprime(b, a % b) }
}

/// Sets the visible cells in the `rows` of a field, and returns their bounding box.
pub(super) fn cast(opacity: &Opacity, origin: Pos, rows: &mut [u64]) -> Rect {
    let rows: &mut [u64; SIDE] = rows.first_chunk_mut().expect("a field has a word for each row");
    let mut light = Light { opacity, origin, lit: [u32x4::MAX; 2] };
    let seen = [
        light.pass::<1>(),
        light.pass::<2>(),
        light.pass::<3>(),
        light.pass::<4>(),
        light.pass::<5>(),
        light.pass::<6>(),
        light.pass::<7>(),
        light.pass::<8>(),
    ]
    .map(u32x4::to_array);
    rows[MIDDLE] = 1 << MIDDLE;
    for (depth, [north, south, ..]) in (1..).zip(seen) {
        (rows[MIDDLE - depth], rows[MIDDLE + depth]) = (north.into(), south.into());
    }
    // West and east see columns. Bit `place` of each, gathered from all eight, is a piece of a row.
    let west = i16x8::from_array(std::array::from_fn(|nth| seen[MIDDLE - 1 - nth][2] as i16));
    let east = i16x8::from_array(std::array::from_fn(|nth| seen[nth][3] as i16));
    for (place, row) in rows.iter_mut().enumerate().take(MIDDLE + WIDEST + 1).skip(MIDDLE - WIDEST)
    {
        let gather = |columns: i16x8| u64::from((columns << (15 - place as u32)).to_bitmask());
        *row |= gather(west) | gather(east) << (MIDDLE + 1);
    }

    let (corner, floor) = (origin.offset(-RADIUS, -RADIUS), opacity.clear.bounds());
    let bounds = bounding(rows, corner);
    if floor.intersection(bounds) == bounds { bounds } else { crop(rows, corner, floor) }
}

/// The lanes are the north, south, west and east quadrants.
struct Light<'a> {
    opacity: &'a Opacity,
    origin: Pos,
    /// The wedges that are still lit, in the octants before and after the middle column.
    lit: [u32x4; 2],
}

impl Light<'_> {
    /// Passes over the row at one depth, and returns its visible cells. The depth is a constant so
    /// that the loops unroll.
    #[inline(always)]
    fn pass<const DEPTH: usize>(&mut self) -> u32x4 {
        let clear = self.clear_cells(DEPTH as i32);
        let cells = &CELLS[DEPTH][..=DEPTH.min((MIDDLE * MIDDLE - DEPTH * DEPTH).isqrt())];
        let mut seen = u32x4::ZERO;
        for (lit, is_after) in self.lit.iter_mut().zip([false, true]) {
            let mut shadow = u32x4::ZERO;
            for (column, wedges) in cells.iter().enumerate() {
                let place = if is_after { MIDDLE + column } else { MIDDLE - column };
                let bit = u32x4::splat(1 << place);
                let shades = (clear & bit).simd_eq(u32x4::ZERO) & u32x4::splat(wedges.span);
                let is_dark = (*lit & (shades | u32x4::splat(wedges.centre))).simd_eq(u32x4::ZERO);
                seen |= !is_dark & bit;
                shadow |= shades;
            }
            *lit &= !shadow;
        }
        seen
    }

    #[inline(always)]
    fn clear_cells(&self, depth: i32) -> u32x4 {
        let Opacity { clear, clear_transposed } = self.opacity;
        let turned = transposed(self.origin);
        u32x4::from_array([
            clear.stretch(self.origin.offset(-RADIUS, -depth)) as u32,
            clear.stretch(self.origin.offset(-RADIUS, depth)) as u32,
            clear_transposed.stretch(turned.offset(-RADIUS, -depth)) as u32,
            clear_transposed.stretch(turned.offset(-RADIUS, depth)) as u32,
        ])
    }
}

/// Clears the cells beyond the floor, which shade only each other. Returns the box of the rest.
#[cold]
fn crop(rows: &mut [u64; SIDE], corner: Pos, floor: Rect) -> Rect {
    let on_floor =
        |start: i32, side: i32| mask((-start).max(0), (side - start).min(SIDE as i32) - 1);
    let (columns, lines) = (on_floor(corner.x, floor.width), on_floor(corner.y, floor.height));
    for (nth, row) in rows.iter_mut().enumerate() {
        *row &= columns * (lines >> nth & 1);
    }
    bounding(rows, corner)
}

fn bounding(rows: &[u64; SIDE], corner: Pos) -> Rect {
    let columns = rows.iter().fold(0, |columns, row| columns | row);
    let lines = rows.iter().rfold(0, |lines, &row| lines << 1 | u64::from(row != 0));
    let span = |bits: u64| {
        let first = bits.trailing_zeros() as i32;
        (first, bits.ilog2() as i32 + 1 - first)
    };
    let ((x, width), (y, height)) = (span(columns), span(lines));
    Rect::new(corner.x + x, corner.y + y, width, height)
}
