//! Symmetric shadowcasting, as Albert Ford defined it, in exact integers.

use deepwarren_protocol::{Grid, Pos, Rect};

use crate::tile::Tile;

/// The cells visible from one place. Between clear cells, each is in the other's field or neither.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Field {
    /// The square that `bits` covers, in reading order.
    window: Rect,
    bits: Vec<u64>,
    bounds: Rect,
}

impl Field {
    /// What lies beyond the grid is opaque, and is not in the field.
    pub fn new(tiles: &Grid<Tile>, origin: Pos, radius: i32) -> Self {
        let window = Rect::around(origin, radius);
        let bits = vec![0; ((window.width * window.height) as usize).div_ceil(64)];
        let field = Self { window, bits, bounds: Rect::default() };
        let mut cast = Cast { tiles, origin, radius, field, low: origin, high: origin };
        cast.reveal(origin);
        for axis in [(0, -1), (1, 0), (0, 1), (-1, 0)] {
            cast.scan(axis, 1, Slope { rise: -1, run: 1 }, Slope { rise: 1, run: 1 });
        }
        Self { bounds: Rect::bounding([cast.low, cast.high]), ..cast.field }
    }

    pub fn contains(&self, pos: Pos) -> bool {
        self.bounds.contains(pos) && {
            let bit = self.bit(pos);
            self.bits[bit / 64] >> (bit % 64) & 1 == 1
        }
    }

    /// The bounding box of the visible cells.
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// In reading order.
    pub fn cells(&self) -> impl Iterator<Item = Pos> {
        self.bounds.cells().filter(|&pos| self.contains(pos))
    }

    fn bit(&self, pos: Pos) -> usize {
        ((pos.y - self.window.y) * self.window.width + pos.x - self.window.x) as usize
    }
}

/// Columns over depth. `run` is positive.
#[derive(Clone, Copy)]
struct Slope {
    rise: i32,
    run: i32,
}

impl Slope {
    /// The edge between a cell and the column before it.
    fn before(depth: i32, column: i32) -> Self {
        Self { rise: 2 * column - 1, run: 2 * depth }
    }
}

struct Cast<'a> {
    tiles: &'a Grid<Tile>,
    origin: Pos,
    radius: i32,
    field: Field,
    low: Pos,
    high: Pos,
}

impl Cast<'_> {
    /// Scans the lit part of one row of the quadrant along `axis`, and the rows that it lights.
    fn scan(&mut self, axis: (i32, i32), depth: i32, mut start: Slope, end: Slope) {
        if depth > self.radius {
            return;
        }
        let first = (2 * depth * start.rise + start.run).div_euclid(2 * start.run);
        let last = -(end.run - 2 * depth * end.rise).div_euclid(2 * end.run);
        let mut was_opaque = None;
        for column in first..=last {
            let (ax, ay) = axis;
            let pos = self.origin.offset(ax * depth + ay * column, ay * depth + ax * column);
            let tile = self.tiles.get(pos);
            let opaque = tile.is_none_or(|tile| tile.is_opaque());
            let centre_lit =
                column * start.run >= depth * start.rise && column * end.run <= depth * end.rise;
            let in_range = depth * depth + column * column <= self.radius * self.radius;
            if tile.is_some() && in_range && (opaque || centre_lit) {
                self.reveal(pos);
            }
            match (was_opaque, opaque) {
                (Some(true), false) => start = Slope::before(depth, column),
                (Some(false), true) => {
                    self.scan(axis, depth + 1, start, Slope::before(depth, column));
                }
                _ => {}
            }
            was_opaque = Some(opaque);
        }
        if was_opaque == Some(false) {
            self.scan(axis, depth + 1, start, end);
        }
    }

    fn reveal(&mut self, pos: Pos) {
        let bit = self.field.bit(pos);
        self.field.bits[bit / 64] |= 1 << (bit % 64);
        self.low = Pos::new(self.low.x.min(pos.x), self.low.y.min(pos.y));
        self.high = Pos::new(self.high.x.max(pos.x), self.high.y.max(pos.y));
    }
}

#[cfg(test)]
mod tests;
