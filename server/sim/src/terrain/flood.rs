//! Spreads out from a cell step by step, for paths, shouts and finding room.

use deepwarren_protocol::{Pos, Rect};

use crate::terrain::bits::Bits;

/// A cell that the flood has reached.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Reached {
    pub pos: Pos,
    pub steps: i32,
    /// The first cell of a shortest way there; for the origin, itself.
    pub first: Pos,
}

pub(crate) struct Flood<Open> {
    max_steps: i32,
    open: Open,
    tried: Bits,
    reached: Vec<Reached>,
    /// How many of `reached` have been given out.
    given: usize,
}

/// The origin, then each cell within `max_steps` of it over `open` cells, nearest first.
pub(crate) fn flood<Open: FnMut(Pos) -> bool>(
    bounds: Rect,
    origin: Pos,
    max_steps: i32,
    open: Open,
) -> Flood<Open> {
    let mut tried = Bits::empty(if max_steps < bounds.width.max(bounds.height) {
        bounds.intersection(Rect::around(origin, max_steps))
    } else {
        bounds
    });
    tried.insert(origin);
    let mut reached = Vec::with_capacity(48);
    reached.push(Reached { pos: origin, steps: 0, first: origin });
    Flood { max_steps, open, tried, reached, given: 0 }
}

impl<Open: FnMut(Pos) -> bool> Flood<Open> {
    /// Keeps out of these cells too, which is quicker than `open` searching a list for each cell.
    pub fn avoiding(mut self, cells: impl Iterator<Item = Pos>) -> Self {
        cells.for_each(|pos| _ = self.tried.insert(pos));
        self
    }

    fn pop(&mut self) -> Option<Reached> {
        self.reached.get(self.given).copied().inspect(|_| self.given += 1)
    }

    fn spread(&mut self, from: Reached) {
        // Most neighbours have been tried already, and three reads tell which.
        let tried = [-1, 0, 1].map(|dy| self.tried.stretch(from.pos.offset(-1, dy)));
        for pos in from.pos.neighbours() {
            let is_tried =
                tried[(pos.y - from.pos.y + 1) as usize] >> (pos.x - from.pos.x + 1) & 1 == 1;
            if !is_tried && self.tried.insert(pos) && (self.open)(pos) {
                let first = if from.steps == 0 { pos } else { from.first };
                self.reached.push(Reached { pos, steps: from.steps + 1, first });
            }
        }
    }
}

impl<Open: FnMut(Pos) -> bool> Iterator for Flood<Open> {
    type Item = Reached;

    fn next(&mut self) -> Option<Reached> {
        let here = self.pop()?;
        if here.steps < self.max_steps {
            self.spread(here);
        }
        Some(here)
    }
}
