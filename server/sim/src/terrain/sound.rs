//! How far a sound carries: round corners, weakened by shut doors, and never through walls.

use std::cell::OnceCell;

use deepwarren_protocol::{Grid, Pos, Rect};

use crate::terrain::tile::Tile;

/// What it costs a sound to get to the cells around its origin.
pub(crate) struct Carry<'a> {
    tiles: &'a Grid<Tile>,
    origin: Pos,
    reach: i32,
    door: i32,
    /// For the square within reach. Most sounds have a straight way to each listener, and need none.
    costs: OnceCell<Vec<u8>>,
}

impl<'a> Carry<'a> {
    /// Each step costs 1, and one into a shut door `door` more. It goes as far as `reach`.
    pub fn new(tiles: &'a Grid<Tile>, origin: Pos, reach: i32, door: i32) -> Self {
        Self { tiles, origin, reach, door, costs: OnceCell::new() }
    }

    /// None if that is more than `most`, or out of reach.
    pub fn cost(&self, pos: Pos, most: i32) -> Option<i32> {
        let (steps, most) = (self.origin.steps_to(pos), most.min(self.reach));
        if steps > most {
            return None;
        }
        if self.is_straight(self.origin, pos) || self.is_straight(pos, self.origin) {
            return Some(steps);
        }
        Some(self.flooded(pos)).filter(|&cost| cost <= most)
    }

    /// In reading order.
    pub fn cells_within(&self, most: i32) -> impl Iterator<Item = Pos> {
        let near = Rect::around(self.origin, most.min(self.reach));
        near.cells().filter(move |&pos| self.flooded(pos) <= most)
    }

    /// Whether nothing muffles the way that goes diagonally first.
    fn is_straight(&self, mut from: Pos, to: Pos) -> bool {
        while from == self.origin || self.toll(from) == Some(1) {
            if from == to {
                return true;
            }
            from = from.offset((to.x - from.x).signum(), (to.y - from.y).signum());
        }
        false
    }

    fn toll(&self, pos: Pos) -> Option<i32> {
        match self.tiles.get(pos)? {
            Tile::Wall => None,
            Tile::ClosedDoor => Some(1 + self.door),
            _ => Some(1),
        }
    }

    fn flooded(&self, pos: Pos) -> i32 {
        self.costs.get_or_init(|| self.flood())[self.index(pos)].into()
    }

    fn index(&self, pos: Pos) -> usize {
        let local = pos.offset(self.reach - self.origin.x, self.reach - self.origin.y);
        (local.y * (2 * self.reach + 1) + local.x) as usize
    }

    fn flood(&self) -> Vec<u8> {
        let side = 2 * self.reach as usize + 1;
        let mut costs = vec![u8::MAX; side * side];
        costs[self.index(self.origin)] = 0;
        // A cell may be queued again if a way with fewer doors comes to it later.
        let mut queue = Vec::with_capacity(side * side / 2);
        queue.extend((self.reach > 0).then_some(self.origin));
        let mut next = 0;
        while let Some(&from) = queue.get(next) {
            next += 1;
            let (middle, least) = (self.index(from), costs[self.index(from)] + 1);
            for (west, dy) in [(middle - side - 1, -1), (middle - 1, 0), (middle + side - 1, 1)] {
                // Most have been reached as cheaply already, and need no look at their tile.
                let dearer = costs[west..west + 3].iter_mut().zip(-1..).filter(|it| *it.0 > least);
                for (known, dx) in dearer {
                    let to = from.offset(dx, dy);
                    let Some(toll) = self.toll(to) else { continue };
                    let cost = i32::from(least) - 1 + toll;
                    if cost <= self.reach && cost < i32::from(*known) {
                        *known = cost as u8;
                        if cost < self.reach {
                            queue.push(to);
                        }
                    }
                }
            }
        }
        costs
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn a_straight_way_costs_what_the_flood_finds() {
        let mut dice = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        let kinds = [Tile::Wall, Tile::ClosedDoor, Tile::Stone, Tile::Stone, Tile::TallGrass];
        for _ in 0..200 {
            let mut tiles = Grid::new(12, 12, Tile::Stone);
            tiles.bounds().cells().for_each(|pos| tiles[pos] = kinds[dice.random_range(0..5)]);
            let origin = Pos::new(dice.random_range(0..12), dice.random_range(0..12));
            let (most, door) = (dice.random_range(0..8), dice.random_range(0..5));
            let carry = Carry::new(&tiles, origin, 7, door);
            for pos in Rect::around(origin, 7).cells() {
                assert_eq!(
                    carry.cost(pos, most),
                    Some(carry.flooded(pos)).filter(|&it| it <= most)
                );
            }
        }
    }
}
