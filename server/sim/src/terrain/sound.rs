//! How far a sound carries: round corners, weakened by shut doors, and never through walls.

use deepwarren_protocol::{Grid, Pos, Rect};

use crate::terrain::tile::Tile;

/// What it costs a sound to get to each cell around its origin.
pub(crate) struct Carry {
    corner: Pos,
    costs: Grid<u8>,
}

impl Carry {
    /// Each step costs 1, and one into a shut door `door` more. It goes as far as `reach`.
    pub fn new(tiles: &Grid<Tile>, origin: Pos, reach: i32, door: i32) -> Self {
        let (corner, side) = (origin.offset(-reach, -reach), 2 * reach + 1);
        let local = |pos: Pos| pos.offset(-corner.x, -corner.y);
        let mut costs = Grid::new(side, side, u8::MAX);
        costs[local(origin)] = 0;
        // A cell may be queued again if a way with fewer doors comes to it later.
        let mut queue = std::collections::VecDeque::with_capacity(8 * reach as usize);
        queue.extend((reach > 0).then_some(origin));
        while let Some(from) = queue.pop_front() {
            let so_far = i32::from(costs[local(from)]);
            for to in from.neighbours() {
                // Most have been reached as cheaply already, and need no look at their tile.
                if i32::from(costs[local(to)]) <= so_far + 1 {
                    continue;
                }
                let toll = match tiles.get(to) {
                    None | Some(Tile::Wall) => continue,
                    Some(Tile::ClosedDoor) => 1 + door,
                    Some(_) => 1,
                };
                let cost = so_far + toll;
                if cost <= reach && (cost as u8) < costs[local(to)] {
                    costs[local(to)] = cost as u8;
                    queue.extend((cost < reach).then_some(to));
                }
            }
        }
        Self { corner, costs }
    }

    pub fn cost(&self, pos: Pos) -> Option<i32> {
        let cost = self.costs.get(pos.offset(-self.corner.x, -self.corner.y));
        cost.filter(|&&cost| cost < u8::MAX).map(|&cost| cost.into())
    }

    /// In reading order.
    pub fn cells_within(&self, most: i32) -> impl Iterator<Item = Pos> {
        let all = Rect::new(self.corner.x, self.corner.y, self.costs.width(), self.costs.height());
        all.cells().filter(move |&pos| self.cost(pos).is_some_and(|cost| cost <= most))
    }
}
