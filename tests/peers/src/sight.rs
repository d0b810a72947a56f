//! Sight, beside a peer: the same maps, origins and radii.

use std::hint::black_box;

use deepwarren_protocol::{Grid, Pos};
use deepwarren_sim::Lookout;
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use crate::maps;
use crate::race::{race, time};

const COURSES: usize = 40;
const ORIGINS_PER_COURSE: usize = 50;

/// A map as a peer likes it best. Seen cells are stamped, so that nothing need be cleared.
pub struct PeerMap {
    pub side: usize,
    pub opaque: Vec<bool>,
    pub seen: Vec<u8>,
    pub stamp: u8,
}

pub fn beside(peer: &str, look: impl Fn(&mut PeerMap, Pos, i32)) {
    println!("Sight: ns for ours / for {peer} (how many times faster)");
    let maps = maps::all();
    println!(
        "radius{}  geometric mean",
        maps.each_ref().map(|it| format!("{:>24}", it.0)).concat()
    );
    for radius in [8, 12, 20, 60] {
        let times = maps.each_ref().map(|(_, map)| compare(map, radius, &look));
        let mean = times.iter().map(|[ours, theirs]| theirs / ours).product::<f64>().powf(0.25);
        let cells = times.map(|[ours, theirs]| {
            format!("{:>24}", format!("{ours:.0} / {theirs:.0} ({:.1}×)", theirs / ours))
        });
        println!("{radius:>6}{}{mean:>15.1}×", cells.concat());
    }
}

/// Nanoseconds for one field: ours, and the peer's.
fn compare(map: &Grid<bool>, radius: i32, look: impl Fn(&mut PeerMap, Pos, i32)) -> [f64; 2] {
    let rng = &mut ChaCha8Rng::seed_from_u64(2);
    let clear: Vec<_> = map.bounds().cells().filter(|&pos| !map[pos]).collect();
    let courses: [[Pos; ORIGINS_PER_COURSE]; COURSES] =
        std::array::from_fn(|_| std::array::from_fn(|_| *clear.choose(rng).unwrap()));

    let mut lookout = Lookout::new(map);
    let mut ours = |course: usize| {
        time(|| {
            for &origin in &courses[course] {
                black_box(&mut lookout).look(origin, black_box(radius));
            }
        })
    };
    let opaque: Vec<_> = map.iter().map(|(_, &opaque)| opaque).collect();
    let (side, seen) = (map.width() as usize, vec![0; opaque.len()]);
    let mut peer_map = PeerMap { side, opaque, seen, stamp: 0 };
    let mut theirs = |course: usize| {
        time(|| {
            for &origin in &courses[course] {
                peer_map.stamp = peer_map.stamp.wrapping_add(1);
                look(black_box(&mut peer_map), origin, black_box(radius));
            }
        })
    };
    let totals = race(COURSES, 7, [&mut ours, &mut theirs]);
    totals.map(|micros| micros * 1000.0 / (COURSES * ORIGINS_PER_COURSE) as f64)
}
