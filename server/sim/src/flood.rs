//! Spreads out from a cell step by step, for paths, shouts and finding room.

use std::collections::VecDeque;

use deepwarren_protocol::{Pos, Rect};

/// A cell that the flood has reached.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Reached {
    pub pos: Pos,
    pub steps: i32,
    /// The first cell of a shortest way there; for the origin, itself.
    pub first: Pos,
}

/// The origin, then each cell within `max_steps` of it over `open` cells, nearest first.
pub(crate) fn flood(
    bounds: Rect,
    origin: Pos,
    max_steps: i32,
    mut open: impl FnMut(Pos) -> bool,
) -> impl Iterator<Item = Reached> {
    let mut tried = vec![0u64; ((bounds.width * bounds.height) as usize).div_ceil(64)];
    let mut is_new = move |pos: Pos| {
        let bit = ((pos.y - bounds.y) * bounds.width + pos.x - bounds.x) as usize;
        let new = tried[bit / 64] >> (bit % 64) & 1 == 0;
        tried[bit / 64] |= 1 << (bit % 64);
        new
    };
    is_new(origin);
    let mut queue = VecDeque::from([Reached { pos: origin, steps: 0, first: origin }]);
    std::iter::from_fn(move || {
        let here = queue.pop_front()?;
        if here.steps < max_steps {
            for pos in here.pos.neighbours() {
                if bounds.contains(pos) && is_new(pos) && open(pos) {
                    let first = if here.steps == 0 { pos } else { here.first };
                    queue.push_back(Reached { pos, steps: here.steps + 1, first });
                }
            }
        }
        Some(here)
    })
}
