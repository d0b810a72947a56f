//! Shadowcasting at any radius, a whole row of a lit interval at a time.

use deepwarren_protocol::{Pos, Rect};

use super::opacity::{Opacity, transposed};
use super::{HALF_WIDTHS, RADII, runs_in};
use crate::terrain::bits::{Bits, mask};

/// Columns over depth, in fixed point, so that nothing is divided.
type Slope = i32;
const POINT: u32 = 24;
const ONE: Slope = 1 << POINT;
const HALF: Slope = ONE / 2;
/// Makes the fixed point exact. A depth times a slope is off by less than 2¹³, and its true value is
/// either on a whole or half column or at least 2¹⁷ away, so this decides just the ties.
const NUDGE: Slope = 1 << 14;

/// Half a column, at each depth.
const HALF_COLUMNS: [Slope; RADII] = {
    let (mut table, mut depth) = ([0; RADII], 1);
    while depth < RADII {
        table[depth] = HALF / depth as Slope;
        depth += 1;
    }
    table
};

/// Sets the visible cells in the `words` of a field, and returns their bounding box.
pub(super) fn cast(
    opacity: &Opacity,
    origin: Pos,
    radius: i32,
    words: &mut [u64],
    words_per_row: usize,
) -> Rect {
    words.fill(0);
    let slot = |dx: i32, dy: i32| {
        let column = (radius + dx) as usize;
        ((radius + dy) as usize * words_per_row + column / 64, column % 64)
    };
    // East and west, a run lies down a column. Only its ends are marked, and one sweep fills all in.
    let [west, east] = [-1, 1].map(|sign| {
        // Two intervals can end on the same opaque cell, whose marks would then cancel out.
        let mut next_unmarked = [i8::MIN; RADII];
        let reveal = |depth: i32, first: i32, last: i32| {
            let unmarked = std::mem::replace(&mut next_unmarked[depth as usize], last as i8 + 1);
            for dy in [first.max(unmarked.into()), last + 1] {
                let (word, bit) = slot(sign * depth, dy);
                words[word] ^= 1 << bit;
            }
        };
        Quadrant::scan_all(&opacity.clear_transposed, transposed(origin), sign, radius, reveal)
    });
    let (top, bottom) = (west.first.min(east.first), west.last.max(east.last));
    for word in slot(-radius, top).0..slot(-radius, bottom + 1).0 {
        words[word + words_per_row] ^= words[word];
    }

    let mut reveal_row = |dy: i32, first: i32, last: i32| {
        let (word, bit) = slot(first, dy);
        let run = u128::from(mask(0, last - first)) << bit;
        words[word] |= run as u64;
        words[word + 1] |= (run >> 64) as u64;
    };
    reveal_row(0, 0, 0);
    let [north, south] = [-1, 1].map(|sign| {
        let reveal = |depth: i32, first: i32, last: i32| reveal_row(sign * depth, first, last);
        Quadrant::scan_all(&opacity.clear, origin, sign, radius, reveal)
    });

    let (left, right) = (north.first.min(south.first), north.last.max(south.last));
    Rect::bounding([
        origin.offset(left.min(-west.depth), top.min(-north.depth)),
        origin.offset(right.max(east.depth), bottom.max(south.depth)),
    ])
}

/// The deepest row and the outermost columns that are visible in a quadrant.
#[derive(Clone, Copy, Default)]
struct Extent {
    depth: i32,
    first: i32,
    last: i32,
}

/// Cells beyond the floor or the radius are left out, as they shade only others that are.
struct Quadrant<'a, Reveal> {
    clear: &'a Bits,
    origin: Pos,
    /// Whether its rows lie after the origin's, or before.
    sign: i32,
    half_widths: &'a [u8; RADII],
    /// How far it can reach on this floor.
    limit: Extent,
    seen: Extent,
    /// Takes a depth, and the first and last column of a run. At each depth they come in order.
    reveal: Reveal,
}

impl<'a, Reveal: FnMut(i32, i32, i32)> Quadrant<'a, Reveal> {
    fn scan_all(clear: &'a Bits, origin: Pos, sign: i32, radius: i32, reveal: Reveal) -> Extent {
        let Rect { width, height, .. } = clear.bounds();
        let rows = if sign < 0 { origin.y } else { height - 1 - origin.y };
        let limit =
            Extent { depth: rows.min(radius), first: -origin.x, last: width - 1 - origin.x };
        let (half_widths, seen) = (&HALF_WIDTHS[radius as usize], Extent::default());
        let mut quadrant = Self { clear, origin, sign, half_widths, limit, seen, reveal };
        quadrant.scan(1, -ONE, ONE);
        quadrant.seen
    }

    /// Scans the interval from `start` to `end`, from the row at `depth` on.
    fn scan(&mut self, mut depth: i32, mut start: Slope, mut end: Slope) {
        while depth <= self.limit.depth {
            let (from, to) = (depth * start, depth * end);
            let half_width = i32::from(self.half_widths[depth as usize]);
            let first = ((from + HALF + NUDGE) >> POINT).max(self.limit.first.max(-half_width));
            let last = ((to + HALF - NUDGE) >> POINT).min(self.limit.last.min(half_width));
            if first > last {
                return;
            }
            if last - first >= Bits::STRETCH {
                self.scan(depth, start, 0);
                start = 0;
                continue;
            }
            let all = mask(0, last - first);
            let clear = self.clear.stretch(self.origin.offset(first, self.sign * depth)) & all;

            // Only a cell at either end can have its centre outside the interval.
            let first_is_dark = (clear & 1 == 1) & (first * ONE < from - NUDGE);
            let last_is_dark = (clear >> (last - first) == 1) & (last * ONE > to + NUDGE);
            self.show(depth, first + i32::from(first_is_dark), last - i32::from(last_is_dark));

            if clear == 0 {
                return;
            }
            if clear != all {
                let edge_before = |column: i32| (2 * column - 1) * HALF_COLUMNS[depth as usize];
                let mut gaps = runs_in(clear).map(|(offset, length)| {
                    let (opens, closes) = (first + offset, first + offset + length);
                    (start.max(edge_before(opens)), end.min(edge_before(closes)))
                });
                let Some(mut gap) = gaps.next() else { return };
                for next in gaps {
                    self.scan(depth + 1, gap.0, gap.1);
                    gap = next;
                }
                (start, end) = gap;
            }
            depth += 1;
        }
    }

    fn show(&mut self, depth: i32, first: i32, last: i32) {
        if first <= last {
            (self.reveal)(depth, first, last);
            let seen = &mut self.seen;
            (seen.first, seen.last) = (seen.first.min(first), seen.last.max(last));
            seen.depth = seen.depth.max(depth);
        }
    }
}
