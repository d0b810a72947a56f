//! Finds the way across the learned map.

use deepwarren_protocol::{Dir, Pos};
use pathfinding::prelude::dijkstra;

use crate::Map;

/// A diagonal takes one round like any step. It costs a little more so that paths do not zigzag.
const STRAIGHT_COST: u32 = 100;
const DIAGONAL_COST: u32 = 101;

/// A walk from one cell to another.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Path(Vec<Pos>);

impl Path {
    /// The cells to step onto, in order. Empty when the start is the goal.
    pub fn steps(&self) -> &[Pos] {
        &self.0[1..]
    }

    /// The way to move first.
    pub fn first_step(&self) -> Option<Dir> {
        self.0[0].dir_to(*self.steps().first()?)
    }

    /// Where it ends.
    pub fn goal(&self) -> Pos {
        self.0[self.0.len() - 1]
    }
}

impl Map {
    /// The cheapest walk over known, walkable cells from `start` to any goal.
    ///
    /// `toll` gives how many steps of detour are worth taking to keep off a cell, or none if the
    /// cell must not be entered.
    pub fn path(
        &self,
        start: Pos,
        is_goal: impl Fn(Pos) -> bool,
        toll: impl Fn(Pos) -> Option<u16>,
    ) -> Option<Path> {
        let toll = &toll;
        let exits = |&from: &Pos| {
            from.neighbours().into_iter().filter(|&to| self.is_walkable(to)).filter_map(move |to| {
                let straight = from.x == to.x || from.y == to.y;
                let step = if straight { STRAIGHT_COST } else { DIAGONAL_COST };
                Some((to, u64::from(step + STRAIGHT_COST * u32::from(toll(to)?))))
            })
        };
        dijkstra(&start, exits, |&pos| is_goal(pos)).map(|(cells, _)| Path(cells))
    }
}
