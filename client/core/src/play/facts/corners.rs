//! Tells the edges of the known floor that lead on from those that only hide a few cells.

use std::collections::BTreeSet;

use deepwarren_sdk::Map;
use deepwarren_sdk::protocol::Pos;

/// A longer stretch of the unknown may hide a room, or a way out of one.
const CORNER_CELLS: usize = 8;
/// No room fits between two doors that are this near.
const SHORT_CUT_CELLS: i32 = 5;
const SIDES: [(i32, i32); 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];

/// Whether all that is unknown beside a cell of the frontier is a short stretch, with no door or
/// hallway into it.
pub fn is_corner(map: &Map, frontier: Pos) -> bool {
    let is_rim = |at: &Pos| {
        is_unknown(map, *at) && at.neighbours().into_iter().any(|it| map.is_walkable(it))
    };
    let mut rim: Vec<_> = frontier.neighbours().into_iter().filter(is_rim).collect();
    let mut next = 0;
    while next < rim.len() && rim.len() <= CORNER_CELLS {
        let more: Vec<_> = rim[next]
            .neighbours()
            .into_iter()
            .filter(|it| is_rim(it) && !rim.contains(it))
            .collect();
        rim.extend(more);
        next += 1;
    }
    let edges: BTreeSet<_> =
        rim.iter().flat_map(|at| at.neighbours()).filter(|&it| map.is_walkable(it)).collect();
    rim.len() <= CORNER_CELLS && !edges.into_iter().any(|edge| is_way_in(map, edge))
}

fn is_unknown(map: &Map, cell: Pos) -> bool {
    map.bounds().contains(cell) && map.tile(cell).is_none()
}

/// A cell with the unknown straight ahead and no floor to either side, unless it only leads to known floor.
fn is_way_in(map: &Map, cell: Pos) -> bool {
    SIDES.into_iter().any(|(dx, dy)| {
        let sides = [cell.offset(dy, dx), cell.offset(-dy, -dx)];
        let mut ahead = (1..=SHORT_CUT_CELLS).map(|steps| cell.offset(steps * dx, steps * dy));
        let is_short_cut =
            ahead.find(|&it| !is_unknown(map, it)).is_some_and(|it| map.is_walkable(it));
        is_unknown(map, cell.offset(dx, dy))
            && !is_short_cut
            && !sides.into_iter().any(|it| map.is_walkable(it))
    })
}
