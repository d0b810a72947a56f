//! The first step of a shortest way, found by spreading whole rows of cells at once.

use std::ops::{BitAnd, BitOr, Not, Shl, Shr};

use deepwarren_protocol::{Grid, Pos, Rect};

use crate::terrain::flood::flood;
use crate::terrain::tile::Tile;

/// A row of cells, one for each bit.
trait Row:
    Copy
    + Eq
    + From<bool>
    + Not<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + Shl<i32, Output = Self>
    + Shr<i32, Output = Self>
{
    fn widened(self) -> Self {
        self | self << 1 | self >> 1
    }
}

impl Row for u64 {}
impl Row for u128 {}

/// A search for a way of at most `max_steps`.
pub(crate) struct Way<'a, Suits> {
    pub tiles: &'a Grid<Tile>,
    pub from: Pos,
    pub goal: Pos,
    pub max_steps: i32,
    pub suits: Suits,
}

impl<Suits: Fn(Tile) -> bool> Way<'_, Suits> {
    /// Every cell that such a way could cross.
    pub fn area(&self) -> Rect {
        let (from, goal, most) = (self.from, self.goal, self.max_steps);
        let corner = |by| Pos::new((from.x + goal.x + by) >> 1, (from.y + goal.y + by) >> 1);
        Rect::bounding([corner(1 - most), corner(most)]).intersection(self.tiles.bounds())
    }

    /// Of equally good steps it gives the first in the order of [`Pos::neighbours`], and at the goal
    /// itself, that.
    pub fn first_step(&self, obstacles: impl Iterator<Item = Pos>) -> Option<Pos> {
        let area = self.area();
        let side = area.width.max(area.height);
        match () {
            () if self.from == self.goal => Some(self.from),
            () if self.from.steps_to(self.goal) > self.max_steps => None,
            () if side <= 64 => self.row_by_row::<u64, 66>(area, obstacles),
            () if side <= 128 => self.row_by_row::<u128, 130>(area, obstacles),
            () => self.cell_by_cell(obstacles),
        }
    }

    fn cell_by_cell(&self, obstacles: impl Iterator<Item = Pos>) -> Option<Pos> {
        let open = |pos| (self.suits)(self.tiles[pos]);
        let mut near =
            flood(self.tiles.bounds(), self.from, self.max_steps, open).avoiding(obstacles);
        near.find(|it| it.pos == self.goal).map(|it| it.first)
    }

    /// Spreads from the goal until it comes beside the walker.
    fn row_by_row<R: Row, const ROWS: usize>(
        &self,
        area: Rect,
        obstacles: impl Iterator<Item = Pos>,
    ) -> Option<Pos> {
        let (none, one) = (R::from(false), R::from(true));
        // Each has a blank row at both ends. A row's tiles are read when the spreading gets to it.
        let (mut open, mut reached) = ([!none; ROWS], [none; ROWS]);
        let place = |pos: Pos| {
            area.contains(pos).then(|| ((pos.y - area.y + 1) as usize, one << (pos.x - area.x)))
        };
        let suited = |row: usize| {
            let tiles =
                self.tiles.run(Pos::new(area.x, area.y + row as i32 - 1), area.width as usize);
            tiles.iter().rfold(none, |cells, &tile| cells << 1 | R::from((self.suits)(tile)))
        };
        obstacles.filter_map(place).for_each(|(row, bit)| open[row] = open[row] & !bit);
        let ((home, own), (start, goal)) = (place(self.from)?, place(self.goal)?);
        open[start] = open[start] & suited(start);
        reached[start] = goal & open[start];
        let (mut top, mut bottom) = (start, start);
        for _ in 0..self.max_steps {
            if (reached[home - 1] | reached[home] | reached[home + 1]) & own.widened() != none {
                let is_reached =
                    |&pos: &Pos| place(pos).is_some_and(|(row, bit)| reached[row] & bit != none);
                return self.from.neighbours().into_iter().find(is_reached);
            }
            if top > 1 && reached[top] != none {
                top -= 1;
                open[top] = open[top] & suited(top);
            }
            if bottom < area.height as usize && reached[bottom] != none {
                bottom += 1;
                open[bottom] = open[bottom] & suited(bottom);
            }
            let (mut above, mut has_spread) = (none, false);
            for row in top..=bottom {
                let next = (above | reached[row] | reached[row + 1]).widened() & open[row];
                above = std::mem::replace(&mut reached[row], next);
                has_spread |= next != above;
            }
            if !has_spread {
                break;
            }
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn rows_and_cells_find_the_same_step() {
        // The second needs the wider rows.
        for (side, trials, walls, steps) in [(14, 3000, 70, 1..25), (90, 150, 3000, 64..100)] {
            let mut dice = rand_chacha::ChaCha8Rng::seed_from_u64(1);
            let mut found = 0;
            for _ in 0..trials {
                let mut tiles = Grid::new(side, side, Tile::Stone);
                let mut cell = || Pos::new(dice.random_range(0..side), dice.random_range(0..side));
                (0..walls).for_each(|_| tiles[cell()] = Tile::Wall);
                let (from, goal, obstacles) = (cell(), cell(), [cell(), cell(), cell()]);
                let max_steps = dice.random_range(steps.clone());
                let way = Way { tiles: &tiles, from, goal, max_steps, suits: Tile::is_walkable };
                let step = way.first_step(obstacles.into_iter());
                assert_eq!(step, way.cell_by_cell(obstacles.into_iter()), "{from:?} to {goal:?}");
                found += usize::from(step.is_some());
            }
            assert!((trials / 3..trials * 5 / 6).contains(&found), "{found}");
        }
    }
}
