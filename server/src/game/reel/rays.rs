//! Which rays from a hero meet each cell of a quadrant. This is the reel's own guess at where shadows
//! fall, and never changes. Where a sim sees otherwise, that costs only bytes.

use std::sync::LazyLock;

pub(super) const RADIUS: i32 = 8;
/// The slope 1, in units of which every edge and middle of a cell is a whole number.
const DIAGONAL: i32 = 1680;

/// A bit for each range of slopes between two edges of cells. There are 63.
pub(super) type Rays = u64;

pub(super) struct Cell {
    pub whole: Rays,
    pub middle: Rays,
}

/// From depth 1. Each is as wide to the left as to the right.
pub(super) static ROWS: LazyLock<Vec<Vec<Cell>>> = LazyLock::new(|| {
    let edges_at = |depth: i32| (-depth - 1..=depth).map(move |it| slope(2 * it + 1, depth));
    let mut edges: Vec<_> = (1..=RADIUS).flat_map(edges_at).collect();
    edges.sort_unstable();
    edges.dedup();
    let row = |depth: i32| {
        let columns = (-depth..=depth).filter(|it| it * it + depth * depth <= RADIUS * RADIUS);
        columns.map(|column| Cell::new(depth, column, &edges)).collect()
    };
    (1..=RADIUS).map(row).collect()
});

impl Cell {
    fn new(depth: i32, column: i32, edges: &[i32]) -> Self {
        let [start, middle, end] = [-1, 0, 1].map(|by| slope(2 * column + by, depth));
        let rays = |meets: &dyn Fn(i32, i32) -> bool| {
            let met = edges.windows(2).enumerate().filter(|(_, it)| meets(it[0], it[1]));
            met.fold(0, |rays, (nth, _)| rays | 1 << nth)
        };
        Self {
            whole: rays(&|from, to| start <= from && to <= end),
            middle: rays(&|from, to| from <= middle && middle <= to),
        }
    }
}

fn slope(half_columns: i32, depth: i32) -> i32 {
    (half_columns * DIAGONAL / 2 / depth).clamp(-DIAGONAL, DIAGONAL)
}
