//! Digs hallways from doorway to doorway: straight where built, winding in caves and woods.

use deepwarren_protocol::{Dir, Grid, Pos};
use pathfinding::directed::astar::astar;
use rand::RngExt;

use super::doorways::{self, Doorway};
use super::noise::Layer;
use super::site::Site;
use super::{LevelType, Room, links, weather};

const STEP_COST: i32 = 10;
const BEND_COST: i32 = 12;
/// Rock beside another hallway is dear, or the two would run together into a wide one.
const CROWDING_COST: i32 = 40;

pub(super) fn dig(site: &mut Site, rooms: &mut [Room]) {
    // Hallways keep out of every room's box and the wall around it, and so cannot open one.
    let mut walled = Grid::new(site.tiles.width(), site.tiles.height(), false);
    for pos in rooms.iter().flat_map(|room| room.bounds.grown(1).cells()) {
        walled[pos] = true;
    }
    for (a, b) in links::choose(rooms, site.style.loops, site.style.gap.max) {
        let (from, to) = choose_doorways(site, &rooms[a], &rooms[b]);
        for pos in route(site, &walled, from, to) {
            site.tiles[pos] = weather::hallway_ground(site, pos);
        }
        from.open(site, &rooms[a]);
        to.open(site, &rooms[b]);
        [a, b].into_iter().for_each(|room| rooms[room].hallways += 1);
    }
}

fn winds(site: &Site) -> bool {
    matches!(site.kind, LevelType::Found | LevelType::Overworld)
}

fn choose_doorways(site: &mut Site, a: &Room, b: &Room) -> (Doorway, Doorway) {
    let (from, to) = (a.bounds.centre(), b.bounds.centre());
    let across = if to.x > from.x { Dir::E } else { Dir::W };
    let down = if to.y > from.y { Dir::S } else { Dir::N };
    let (x_gap, y_gap) = links::gaps(a.bounds, b.bounds);
    let (out, other) = if x_gap > y_gap { (across, down) } else { (down, across) };
    // Rooms that lie corner to corner are joined by one bend.
    let back = if x_gap.min(y_gap) >= 0 { other } else { out }.turned(4);

    let (exits, entries) = (doorways::on_side(site, a, out), doorways::on_side(site, b, back));
    let [exit_middle, entry_middle] = [&exits, &entries].map(|side| side[side.len() / 2].porch());
    // A winding hallway needs its ends out of line.
    let wanted = if winds(site) { x_gap.max(y_gap) + site.rng.random_range(0..=3) } else { 0 };
    let pairs = exits.iter().flat_map(|&exit| entries.iter().map(move |&entry| (exit, entry)));
    let best = pairs.min_by_key(|(exit, entry)| {
        let (exit, entry) = (exit.porch(), entry.porch());
        let off_middle = exit.distance_squared(exit_middle) + entry.distance_squared(entry_middle);
        20 * (blocks(exit, entry) - wanted).abs() + off_middle
    });
    best.expect("every side of a room has a doorway")
}

/// A cheap way from porch to porch.
fn route(site: &Site, walled: &Grid<bool>, from: Doorway, to: Doorway) -> Vec<Pos> {
    let (inland, end) = (site.tiles.bounds().grown(-1), to.porch());
    let is_hallway = |pos: Pos| !walled[pos] && !site.is_rock(pos);
    let cost = |heading: Dir, dir: Dir, next: Pos| {
        let beside = [2, -2].map(|turn| next.step(dir.turned(turn)));
        let crowded = !is_hallway(next) && beside.into_iter().any(is_hallway);
        let lie = if winds(site) {
            (site.noise.at(Layer::Rock, next) + 300).max(0) / 60
                + if dir == heading { 3 } else { 0 }
        } else if dir == heading {
            0
        } else {
            BEND_COST
        };
        STEP_COST + lie + if crowded { CROWDING_COST } else { 0 }
    };
    let steps = |&(pos, heading): &(Pos, Dir)| {
        [0, 2, -2].into_iter().filter_map(move |turn| {
            let dir = heading.turned(turn);
            let next = pos.step(dir);
            (inland.contains(next) && !walled[next])
                .then(|| ((next, dir), cost(heading, dir, next)))
        })
    };
    // A winding way need not be the very cheapest, and is found much sooner so.
    let usual_step = if winds(site) { STEP_COST * 3 / 2 } else { STEP_COST };
    let start = (from.porch(), from.outward);
    let found =
        astar(&start, steps, |&(pos, _)| usual_step * blocks(pos, end), |&(pos, _)| pos == end);
    let (path, _) = found.expect("plots leave a way round every room");
    path.into_iter().map(|(pos, _)| pos).collect()
}

/// The distance in four directions.
fn blocks(a: Pos, b: Pos) -> i32 {
    (a.x - b.x).abs() + (a.y - b.y).abs()
}
