//! A rectangle of cells.

use serde::{Deserialize, Serialize};

use super::Pos;

/// The cells from `x`, `y` up to but not including `x + width`, `y + height`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Rect {
    /// The westmost column.
    pub x: i32,
    /// The northmost row.
    pub y: i32,
    /// The number of columns.
    pub width: i32,
    /// The number of rows.
    pub height: i32,
}

impl Rect {
    /// The rectangle with its north-west corner at `x`, `y`.
    pub const fn new(x: i32, y: i32, width: i32, height: i32) -> Self {
        Self { x, y, width, height }
    }

    /// The square of cells within `steps` of `centre`.
    pub const fn around(centre: Pos, steps: i32) -> Self {
        Self::new(centre.x, centre.y, 1, 1).grown(steps)
    }

    /// The smallest rectangle that holds all the cells; an empty one for none.
    pub fn bounding(cells: impl IntoIterator<Item = Pos>) -> Self {
        let mut cells = cells.into_iter();
        let Some(first) = cells.next() else { return Self::default() };
        let (low, high) = cells.fold((first, first), |(low, high), Pos { x, y }| {
            (Pos::new(low.x.min(x), low.y.min(y)), Pos::new(high.x.max(x), high.y.max(y)))
        });
        Self::new(low.x, low.y, high.x - low.x + 1, high.y - low.y + 1)
    }

    /// Wider by `margin` on every side; narrower if it is negative.
    pub const fn grown(self, margin: i32) -> Self {
        let both = 2 * margin;
        Self::new(self.x - margin, self.y - margin, self.width + both, self.height + both)
    }

    /// The middle cell, or the one south-east of the middle where a side is even.
    pub const fn centre(self) -> Pos {
        Pos::new(self.x + self.width / 2, self.y + self.height / 2)
    }

    /// Whether the cell is inside.
    pub const fn contains(self, Pos { x, y }: Pos) -> bool {
        x >= self.x && y >= self.y && x < self.x + self.width && y < self.y + self.height
    }

    /// Whether the two share a cell.
    pub const fn overlaps(self, other: Self) -> bool {
        self.x < other.x + other.width
            && other.x < self.x + self.width
            && self.y < other.y + other.height
            && other.y < self.y + self.height
    }

    /// The smallest rectangle that holds the cells of both.
    #[inline]
    pub fn union(self, other: Self) -> Self {
        match [self, other].map(|rect| rect.width > 0 && rect.height > 0) {
            [false, false] => Self::default(),
            [true, false] => self,
            [false, true] => other,
            [true, true] => {
                let (x, y) = (self.x.min(other.x), self.y.min(other.y));
                let east = (self.x + self.width).max(other.x + other.width);
                let south = (self.y + self.height).max(other.y + other.height);
                Self::new(x, y, east - x, south - y)
            }
        }
    }

    /// The cells that the two share.
    #[inline]
    pub fn intersection(self, other: Self) -> Self {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        let east = (self.x + self.width).min(other.x + other.width);
        let south = (self.y + self.height).min(other.y + other.height);
        Self::new(x, y, (east - x).max(0), (south - y).max(0))
    }

    /// Each row's first cell and length, from north to south.
    pub fn rows(self) -> impl Iterator<Item = (Pos, usize)> {
        let length = self.width.max(0) as usize;
        (self.y..self.y + self.height).map(move |y| (Pos::new(self.x, y), length))
    }

    /// Every cell, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Pos> {
        // A `for` loop over nested ranges that have been flattened is several times slower.
        let (east, south) = (self.x + self.width, self.y + self.height);
        let mut next = Pos::new(self.x, if self.width > 0 { self.y } else { south });
        std::iter::from_fn(move || {
            let pos = (next.y < south).then_some(next)?;
            next = if pos.x + 1 < east { pos.offset(1, 0) } else { Pos::new(self.x, pos.y + 1) };
            Some(pos)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn unions_and_intersections_agree_with_the_cells() {
        let rects = [(0, 0, 3, 2), (2, 1, 4, 4), (-5, 9, 1, 1), (20, 20, 0, 3), (20, 20, 3, -1)];
        let rects = rects.map(|(x, y, width, height)| Rect::new(x, y, width, height));
        for (one, other) in rects.iter().flat_map(|&one| rects.map(|other| (one, other))) {
            assert_eq!(one.cells().count() as i32, (one.width * one.height).max(0));
            assert_eq!(one.union(other), Rect::bounding(one.cells().chain(other.cells())));
            let shared = one.cells().filter(|&pos| other.contains(pos));
            assert!(one.intersection(other).cells().eq(shared));
        }
    }
}
