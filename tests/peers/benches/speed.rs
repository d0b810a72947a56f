//! The timed benchmarks, and how each peer is called.

use std::hint::black_box;

use adam_fov_rs::{IVec2, compute_fov};
use deepwarren_peers::sight::PeerMap;
use deepwarren_peers::{checkpoints, floors, party, rounds, run, sight};
use deepwarren_protocol::Pos;
use tatami_dungeon::{Dungeon, GenerateDungeonParams};

fn main() {
    run("sight", || sight::beside("adam_fov_rs", adam_field));
    run("floors", || floors::beside("tatami-dungeon", tatami_floor));
    run("rounds", rounds::table);
    run("party", party::table);
    run("checkpoints", checkpoints::table);
}

fn adam_field(PeerMap { side, opaque, seen, stamp }: &mut PeerMap, origin: Pos, radius: i32) {
    let (side, stamp, opaque, seen) = (*side, *stamp, &opaque[..], &mut seen[..]);
    let slot = |cell: IVec2| cell.y as usize * side + cell.x as usize;
    let (origin, size) = ([origin.x, origin.y], [side as u32; 2]);
    compute_fov(origin, radius as usize, size, |it| opaque[slot(it)], |it| seen[slot(it)] = stamp);
}

/// One floor of 25 × 25 cells, each of 4 × 4 tiles, with the default 16 rooms. With its usual
/// thick walls, cells this small have no space for items, and it panics.
fn tatami_floor(seed: u8) {
    let params = GenerateDungeonParams {
        dimensions: (25, 25),
        tiles_per_cell: 4,
        wall_dimensions: (1, 1),
        num_floors: 1,
        ..GenerateDungeonParams::default()
    };
    black_box(Dungeon::generate_with_seed_and_params([seed; 32], params).unwrap());
}
