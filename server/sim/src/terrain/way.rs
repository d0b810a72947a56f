//! The first step of a shortest way, found by spreading whole rows of cells at once.

use deepwarren_protocol::{Grid, Pos, Rect};

use crate::terrain::flood::flood;
use crate::terrain::tile::Tile;

/// The side of the largest area whose rows fit a word.
const SIDE: i32 = 64;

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
        match () {
            () if self.from == self.goal => Some(self.from),
            () if self.from.steps_to(self.goal) > self.max_steps => None,
            () if area.width.max(area.height) > SIDE => self.cell_by_cell(obstacles),
            () => self.row_by_row(area, obstacles),
        }
    }

    fn cell_by_cell(&self, obstacles: impl Iterator<Item = Pos>) -> Option<Pos> {
        let open = |pos| (self.suits)(self.tiles[pos]);
        let mut near =
            flood(self.tiles.bounds(), self.from, self.max_steps, open).avoiding(obstacles);
        near.find(|it| it.pos == self.goal).map(|it| it.first)
    }

    /// Spreads from the goal until it comes beside the walker.
    fn row_by_row(&self, area: Rect, obstacles: impl Iterator<Item = Pos>) -> Option<Pos> {
        // Each has a blank row at both ends. A row's tiles are read when the spreading gets to it.
        let (mut open, mut reached) = ([u64::MAX; SIDE as usize + 2], [0; SIDE as usize + 2]);
        let place = |pos: Pos| {
            area.contains(pos).then(|| ((pos.y - area.y + 1) as usize, 1 << (pos.x - area.x)))
        };
        let suited = |row: usize| {
            let tiles =
                self.tiles.run(Pos::new(area.x, area.y + row as i32 - 1), area.width as usize);
            tiles.iter().rfold(0, |cells, &tile| cells << 1 | u64::from((self.suits)(tile)))
        };
        obstacles.filter_map(place).for_each(|(row, bit): (_, u64)| open[row] &= !bit);
        let ((home, own), (start, goal)) = (place(self.from)?, place(self.goal)?);
        open[start] &= suited(start);
        reached[start] = goal & open[start];
        let (mut top, mut bottom) = (start, start);
        for _ in 0..self.max_steps {
            if (reached[home - 1] | reached[home] | reached[home + 1]) & widened(own) != 0 {
                let is_reached =
                    |&pos: &Pos| place(pos).is_some_and(|(row, bit)| reached[row] & bit != 0);
                return self.from.neighbours().into_iter().find(is_reached);
            }
            if top > 1 && reached[top] != 0 {
                top -= 1;
                open[top] &= suited(top);
            }
            if bottom < area.height as usize && reached[bottom] != 0 {
                bottom += 1;
                open[bottom] &= suited(bottom);
            }
            let (mut above, mut news) = (0, 0);
            for row in top..=bottom {
                let next = widened(above | reached[row] | reached[row + 1]) & open[row];
                above = std::mem::replace(&mut reached[row], next);
                news |= next ^ above;
            }
            if news == 0 {
                break;
            }
        }
        None
    }
}

fn widened(cells: u64) -> u64 {
    cells | cells << 1 | cells >> 1
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn rows_and_cells_find_the_same_step() {
        let mut dice = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        let mut found = 0;
        for _ in 0..3000 {
            let mut tiles = Grid::new(14, 14, Tile::Stone);
            let mut cell = || Pos::new(dice.random_range(0..14), dice.random_range(0..14));
            (0..70).for_each(|_| tiles[cell()] = Tile::Wall);
            let (from, goal, obstacles) = (cell(), cell(), [cell(), cell(), cell()]);
            let max_steps = dice.random_range(1..25);
            let way = Way { tiles: &tiles, from, goal, max_steps, suits: Tile::is_walkable };
            let step = way.first_step(obstacles.into_iter());
            assert_eq!(step, way.cell_by_cell(obstacles.into_iter()), "{from:?} to {goal:?}");
            found += usize::from(step.is_some());
        }
        assert!((1000..2500).contains(&found), "{found}");
    }
}
