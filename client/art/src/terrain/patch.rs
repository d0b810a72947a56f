//! Patches of dirt, grass and water, whose edges curve freely across the grid.
//!
//! Each quarter of a cell is cut along a contour of the four cells that meet at its corner, as in
//! marching squares. A lone cell becomes a round pool and a staircase a diagonal shore, while the
//! middle of a cell always shows what the cell is.

use crate::SpriteId;
use crate::numbering::Numbering;
use crate::sprite::{CLEAR, Rgba, SIZE, Sprite};

const HALF: usize = SIZE / 2;
const CORNERS: [(i32, i32); 4] = [(-1, -1), (1, -1), (-1, 1), (1, 1)];

/// How far an edge strays along a cell, in pixels. It ends where it starts, so that cells join.
pub(super) type Wobble = [f32; SIZE];
pub(super) const WAVY: Wobble =
    [0., 0.3, 0.6, 0.8, 0.8, 0.6, 0.3, 0., 0., -0.3, -0.6, -0.8, -0.8, -0.6, -0.3, 0.];
pub(super) const RAGGED: Wobble =
    [0., 1., 0.6, -0.6, -1., 0., 1., 1.4, 0., -0.6, 0.6, -1., -1.4, 0., 0.6, -0.4];

pub(super) struct Patch {
    whole: SpriteId,
    /// By corner, then by which of the four cells are members.
    quarters: [[Option<SpriteId>; 16]; 4],
}

impl Patch {
    /// Cuts up a `texture`, and edges it with `rings` of colour from the outside in.
    pub fn paint(
        numbering: &mut Numbering,
        texture: &Sprite,
        wobble: &Wobble,
        rings: &[Rgba],
    ) -> Self {
        let quarters = CORNERS.map(|(dx, dy)| {
            std::array::from_fn(|members| {
                let quarter = Sprite::from_fn(|x, y| {
                    if (x < HALF) != (dx < 0) || (y < HALF) != (dy < 0) {
                        return CLEAR;
                    }
                    match depth(members, x, y) + (wobble[x] + wobble[(y + 3) % SIZE]) * 0.7 {
                        ..0.0 => CLEAR,
                        depth => rings.get(depth as usize).copied().unwrap_or(texture.pixel(x, y)),
                    }
                });
                (quarter.bounds().width > 0).then(|| numbering.add(quarter))
            })
        });
        Self { whole: numbering.add(texture.clone()), quarters }
    }

    /// Each corner's sixteen quarters, and then the whole.
    pub fn list(&self) -> Vec<Option<SpriteId>> {
        self.quarters.as_flattened().iter().copied().chain([Some(self.whole)]).collect()
    }

    /// Lays a cell's share of the patch on its stack. `member` tells whether the cell at an offset
    /// is part of the patch, or `None` if its ground is hidden or unknown.
    pub fn lay(&self, stack: &mut Vec<SpriteId>, member: impl Fn(i32, i32) -> Option<bool>) {
        let centre = member(0, 0).unwrap_or_else(|| {
            let votes = (-1..=1)
                .flat_map(|dy| (-1..=1).map(move |dx| (dx, dy)))
                .filter_map(|(dx, dy)| member(dx, dy));
            votes.map(|vote| if vote { 1 } else { -1 }).sum::<i32>() > 0
        });
        let members = CORNERS.map(|(dx, dy)| {
            let (beside, beyond) = (member(dx, 0), member(0, dy));
            // Hidden ground continues what leads up to it, so an edge meets a wall squarely.
            let diagonal = member(dx, dy).unwrap_or(match (beside, beyond) {
                (Some(a), Some(b)) => a && b,
                _ => beside.or(beyond).unwrap_or(centre),
            });
            let cells = [centre, beside.unwrap_or(centre), beyond.unwrap_or(centre), diagonal];
            cells.iter().rev().fold(0, |bits, &cell| bits << 1 | usize::from(cell))
        });
        if members == [0b1111; 4] {
            stack.clear();
            stack.push(self.whole);
        } else {
            stack.extend(
                self.quarters.iter().zip(members).filter_map(|(quarter, members)| quarter[members]),
            );
        }
    }
}

/// Roughly how many pixels inside the patch a pixel lies. The bits of `members` are the cell, its
/// neighbour across, its neighbour up or down, and the diagonal one.
fn depth(members: usize, x: usize, y: usize) -> f32 {
    // A linear blend alone would make a lone cell a star, and a smooth one would scallop diagonals.
    let pull = |n: usize| {
        let t = (n as f32 + 0.5 - HALF as f32).abs() / SIZE as f32;
        (t + t * t * (3.0 - 2.0 * t)) / 2.0
    };
    let (u, v) = (pull(x), pull(y));
    let weights = [(1.0 - u) * (1.0 - v), u * (1.0 - v), (1.0 - u) * v, u * v];
    let share: f32 =
        weights.iter().enumerate().filter(|(bit, _)| members >> bit & 1 == 1).map(|(_, w)| w).sum();
    (share - 0.47) * 14.0
}
