//! A floor in one byte a cell, with a plain breadth-first search. The SDK's map knows more, and
//! would cost thousands of players more time than their sockets do.

use deepwarren_sdk::protocol::{Dir, FloorInfo, Grid, Legend, Pos, Tiles, limits};

/// Straight steps come first, so that routes do not zigzag.
const WAYS: [Dir; 8] = [Dir::N, Dir::E, Dir::S, Dir::W, Dir::NE, Dir::SE, Dir::SW, Dir::NW];
const STAIRS: char = '>';

#[derive(Clone, Copy, PartialEq)]
enum Ground {
    Unknown,
    Blocked,
    Open,
}

pub struct Chart {
    /// By ASCII glyph. Any other is taken for an obstacle.
    legend: [Ground; 128],
    cells: Grid<Ground>,
    pub stairs: Option<Pos>,
}

impl Chart {
    pub fn new(legend: &Legend) -> Self {
        let legend = std::array::from_fn(|glyph| match legend.get(&char::from(glyph as u8)) {
            Some(tile) if tile.walkable => Ground::Open,
            _ => Ground::Blocked,
        });
        Self { legend, cells: Grid::new(0, 0, Ground::Unknown), stairs: None }
    }

    pub fn enter(&mut self, floor: &FloorInfo) {
        let [width, height] = [floor.width, floor.height].map(|side| side.min(limits::MAP_SIDE));
        (self.cells, self.stairs) = (Grid::new(width, height, Ground::Unknown), None);
        self.see(&floor.remembered);
    }

    pub fn see(&mut self, tiles: &Tiles) {
        tiles.cells().for_each(|(pos, glyph)| {
            if let Some(cell) = self.cells.get_mut(pos) {
                *cell = self.legend.get(glyph as usize).copied().unwrap_or(Ground::Blocked);
            }
            if glyph == STAIRS {
                self.stairs = Some(pos);
            }
        });
    }

    /// Whether standing on a cell would show something new.
    pub fn is_frontier(&self, pos: Pos) -> bool {
        WAYS.iter().any(|&way| self.cells.get(pos.step(way)) == Some(&Ground::Unknown))
    }

    /// The walk to the nearest goal other than `start`: the goal first, and the next step last.
    pub fn route(&self, start: Pos, is_goal: impl Fn(Pos) -> bool) -> Option<Vec<Pos>> {
        let mut came_by = Grid::new(self.cells.width(), self.cells.height(), None);
        let mut reached = Vec::with_capacity(256);
        reached.push(start);
        for index in 0.. {
            let from = *reached.get(index)?;
            for way in WAYS {
                let to = from.step(way);
                let is_open = self.cells.get(to) == Some(&Ground::Open);
                if !is_open || to == start || came_by[to].is_some() {
                    continue;
                }
                came_by[to] = Some(way);
                if is_goal(to) {
                    let back = |&pos: &Pos| Some(pos.step(came_by[pos]?.turned(4)));
                    let cells = std::iter::successors(Some(to), |pos| {
                        back(pos).filter(|&before| before != start)
                    });
                    return Some(cells.collect());
                }
                reached.push(to);
            }
        }
        None
    }
}
