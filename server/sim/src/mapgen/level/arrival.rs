//! Where heroes arrive: on dry, open ground in the room that is the longest walk from the boss.

use deepwarren_protocol::{Pos, Rect};

use super::reach::Steps;
use super::site::Site;
use super::{LevelType, Room};
use crate::terrain::tile::Tile;

/// Moves the start room to the front of `rooms`, and returns the arrival tile. `steps` are counted
/// from the boss room, which is the last.
pub(super) fn choose(site: &mut Site, rooms: &mut [Room], steps: &Steps) -> Pos {
    let walk = |&room: &usize| rooms[room].bounds.cells().filter_map(|pos| steps.to(pos)).min();
    let farthest = (0..rooms.len() - 1)
        .filter(|&it| rooms[it].place.is_none())
        .max_by_key(walk)
        .expect("the rules leave space for a room");
    rooms.swap(0, farthest);

    let room = rooms[0].bounds;
    let clutter = |pos: Pos| match site.tiles[pos] {
        Tile::Wall | Tile::Tree => 100,
        Tile::DeepWater => 10,
        tile => i32::from(!is_landing(tile)),
    };
    let start = room.grown(-1).cells().min_by_key(|&pos| {
        (
            Rect::around(pos, 1).cells().map(clutter).sum::<i32>(),
            pos.distance_squared(room.centre()),
        )
    });
    let start = start.expect("every room is three cells across");

    let landing = match site.kind {
        LevelType::Overworld | LevelType::Overgrown => Tile::Grass,
        LevelType::Found => Tile::Dirt,
        _ => Tile::Stone,
    };
    for pos in Rect::around(start, 1).cells() {
        if !is_landing(site.tiles[pos]) {
            site.tiles[pos] = landing;
        }
    }
    start
}

/// Whether a hero may arrive on it.
pub(super) fn is_landing(tile: Tile) -> bool {
    matches!(tile, Tile::Stone | Tile::Dirt | Tile::Grass)
}
