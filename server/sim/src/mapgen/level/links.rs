//! Which rooms get a hallway between them: the nearest, until all are joined, and then a few loops.

use deepwarren_protocol::Rect;

use super::Room;

/// A loop is worth digging if the way round by other hallways passes at least this many.
const LOOP_HALLWAYS: u8 = 3;
/// How much wider than the level's gap a loop may reach.
const LOOP_STRETCH: i32 = 6;
const UNJOINED: u8 = u8::MAX;

/// Pairs of indexes into `rooms`. The boss room, the last, is in only one, so that no way to another
/// room leads through it.
pub(super) fn choose(rooms: &[Room], loops: i32, gap: i32) -> Vec<(usize, usize)> {
    let boss = rooms.len() - 1;
    let length = |(a, b): (usize, usize)| separation(rooms[a].bounds, rooms[b].bounds);
    let mut pairs: Vec<_> = (0..boss).flat_map(|b| (0..b).map(move |a| (a, b))).collect();
    pairs.sort_by_cached_key(|&pair| length(pair));

    let mut network = Network::new(boss);
    for &pair in &pairs {
        if network.hops(pair) == UNJOINED {
            network.join(pair);
        }
    }
    pairs.retain(|&pair| length(pair) <= gap + LOOP_STRETCH);
    for _ in 0..loops {
        let worthwhile = pairs.iter().filter(|&&pair| network.hops(pair) >= LOOP_HALLWAYS);
        let best = worthwhile.max_by_key(|&&pair| 2 * i32::from(network.hops(pair)) - length(pair));
        let Some(&pair) = best else { break };
        network.join(pair);
    }
    let mut links = network.links;
    links.extend((0..boss).map(|room| (room, boss)).min_by_key(|&pair| length(pair)));
    links
}

/// The cells from one box to the other, from west to east and from north to south. It is negative
/// where they lie side by side along that axis.
pub(super) fn gaps(a: Rect, b: Rect) -> (i32, i32) {
    (
        (a.x - b.x - b.width).max(b.x - a.x - a.width),
        (a.y - b.y - b.height).max(b.y - a.y - a.height),
    )
}

/// About how long a hallway between two rooms would be.
fn separation(a: Rect, b: Rect) -> i32 {
    let (x, y) = gaps(a, b);
    // Rooms that barely face each other need a bend.
    x.max(y) + (x.min(y) + 3).max(0)
}

struct Network {
    links: Vec<(usize, usize)>,
    /// The fewest hallways between each two rooms.
    hops: Vec<Vec<u8>>,
}

impl Network {
    fn new(rooms: usize) -> Self {
        let row = |a| (0..rooms).map(|b| if a == b { 0 } else { UNJOINED }).collect();
        Self { links: Vec::new(), hops: (0..rooms).map(row).collect() }
    }

    fn hops(&self, (a, b): (usize, usize)) -> u8 {
        self.hops[a][b]
    }

    fn join(&mut self, (a, b): (usize, usize)) {
        self.links.push((a, b));
        let (from_a, from_b) = (self.hops[a].clone(), self.hops[b].clone());
        for row in &mut self.hops {
            let (via_a, via_b) = (row[a].saturating_add(1), row[b].saturating_add(1));
            for (hops, (from_a, from_b)) in row.iter_mut().zip(from_a.iter().zip(&from_b)) {
                let by_link = via_a.saturating_add(*from_b).min(via_b.saturating_add(*from_a));
                *hops = by_link.min(*hops);
            }
        }
    }
}
