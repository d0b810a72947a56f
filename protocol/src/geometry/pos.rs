//! A cell, and the eight ways out of it.

use std::cmp::Ordering;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A cell. Cells sort in reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
pub struct Pos {
    /// Cells east of the west edge.
    pub x: i32,
    /// Cells south of the north edge.
    pub y: i32,
}

impl Pos {
    /// The cell at `x`, `y`.
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The cell `dx` east and `dy` south of this one.
    pub const fn offset(self, dx: i32, dy: i32) -> Self {
        Self::new(self.x + dx, self.y + dy)
    }

    /// The next cell in a direction.
    pub const fn step(self, dir: Dir) -> Self {
        let (dx, dy) = dir.delta();
        self.offset(dx, dy)
    }

    /// The eight cells around, the four straight ones first.
    #[inline]
    pub fn neighbours(self) -> [Self; 8] {
        // Spelt out, since `map` over an array is not inlined here, and floods spend their time in it.
        let [a, b, c, d, e, f, g, h] = Dir::STRAIGHT_FIRST;
        let to = |dir| self.step(dir);
        [to(a), to(b), to(c), to(d), to(e), to(f), to(g), to(h)]
    }

    /// The four cells that share a side with this one.
    #[inline]
    pub fn sides(self) -> [Self; 4] {
        Dir::STRAIGHT.map(|dir| self.step(dir))
    }

    /// How many steps apart two cells are on open ground. Reach and range are measured this way.
    pub fn steps_to(self, other: Self) -> i32 {
        (self.x - other.x).abs().max((self.y - other.y).abs())
    }

    /// The square of the straight-line distance. Sight and groups are measured this way.
    pub const fn distance_squared(self, other: Self) -> i32 {
        (self.x - other.x).pow(2) + (self.y - other.y).pow(2)
    }

    /// The direction whose signs match the way to `other`; none for the same cell.
    pub fn dir_to(self, other: Self) -> Option<Dir> {
        let delta = ((other.x - self.x).signum(), (other.y - self.y).signum());
        Dir::ALL.into_iter().find(|dir| dir.delta() == delta)
    }
}

impl Ord for Pos {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.y, self.x).cmp(&(other.y, other.x))
    }
}

impl PartialOrd for Pos {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// A point of the compass.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[expect(missing_docs, reason = "the names say it")]
pub enum Dir {
    N,
    NE,
    E,
    SE,
    S,
    SW,
    W,
    NW,
}

impl Dir {
    /// Clockwise from north.
    pub const ALL: [Self; 8] =
        [Self::N, Self::NE, Self::E, Self::SE, Self::S, Self::SW, Self::W, Self::NW];
    /// The four that cross a side.
    pub const STRAIGHT: [Self; 4] = [Self::N, Self::E, Self::S, Self::W];
    const STRAIGHT_FIRST: [Self; 8] =
        [Self::N, Self::E, Self::S, Self::W, Self::NE, Self::SE, Self::SW, Self::NW];

    /// The change in x and y of one step.
    pub const fn delta(self) -> (i32, i32) {
        [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)][self as usize]
    }

    /// Turned clockwise by eighths of a circle; negative turns the other way.
    pub const fn turned(self, eighths: i32) -> Self {
        Self::ALL[(self as i32 + eighths).rem_euclid(8) as usize]
    }
}
