//! The overworld: turns the rock around clearings, ruins and paths into meadow, woods and lakes.

use deepwarren_protocol::{Grid, Pos};
use rand::RngExt;

use super::noise::Layer;
use super::site::Site;
use super::{Room, RoomType};
use crate::terrain::tile::Tile;

const SHORE: i32 = -250;
const DEPTHS: i32 = -420;

/// Whether a path here runs through a lake.
pub(super) fn is_ford(site: &Site, pos: Pos) -> bool {
    site.noise.at(Layer::Lakes, pos) < DEPTHS
}

pub(super) fn meadow(growth: i32) -> Tile {
    if growth > 420 { Tile::TallGrass } else { Tile::Grass }
}

/// Carries a path on from where it enters a clearing to the middle, where it meets the others. So a
/// hero who follows paths finds every room.
pub(super) fn tread_trail(site: &mut Site, mut pos: Pos, middle: Pos) {
    site.tiles[pos] = Tile::Dirt;
    while pos != middle {
        let (dx, dy) = (middle.x - pos.x, middle.y - pos.y);
        let across = site.rng.random_range(0..dx.abs() + dy.abs()) < dx.abs();
        pos = if across { pos.offset(dx.signum(), 0) } else { pos.offset(0, dy.signum()) };
        site.tiles[pos] = Tile::Dirt;
    }
}

/// It changes only rock, so every way that was open stays open.
pub(super) fn grow(site: &mut Site, rooms: &[Room]) {
    let (map, outskirts) = (site.tiles.bounds(), site.sizes.outskirts);
    let walls: Vec<_> = rooms.iter().flat_map(|room| ruined_walls(site, room)).collect();
    let remoteness = remoteness(site, rooms);
    for (pos, &from_room) in remoteness.iter() {
        if site.is_rock(pos) {
            // Towards the map's edge it rises regardless, so that the forest closes the border.
            let inland = pos.x.min(pos.y).min(map.width - 1 - pos.x).min(map.height - 1 - pos.y);
            let far = i32::from(from_room).max(outskirts - 2 * inland);
            site.tiles[pos] = if far < outskirts { wild(site, pos, far) } else { Tile::Tree };
        }
    }
    for (pos, tile) in walls {
        site.tiles[pos] = tile;
    }
}

/// How far each cell is from the nearest room, up to the outskirts.
fn remoteness(site: &Site, rooms: &[Room]) -> Grid<u8> {
    let (map, outskirts) = (site.tiles.bounds(), site.sizes.outskirts);
    let mut remoteness = Grid::new(map.width, map.height, outskirts as u8);
    let beyond =
        |n: i32, first: i32, length: i32| (first - n).max(n + 1 - first - length).max(0) as u8;
    for &Room { bounds: room, .. } in rooms {
        let around = room.grown(outskirts - 1).intersection(map);
        let columns = around.x..around.x + around.width;
        let across: Vec<_> = columns.map(|x| beyond(x, room.x, room.width)).collect();
        for (start, length) in around.rows() {
            let dy = beyond(start.y, room.y, room.height);
            for (far, &dx) in remoteness.run_mut(start, length).iter_mut().zip(&across) {
                *far = (dx.max(dy) + dx.min(dy) / 2).min(*far);
            }
        }
    }
    remoteness
}

fn wild(site: &mut Site, pos: Pos, remoteness: i32) -> Tile {
    let lake = site.noise.at(Layer::Lakes, pos) + (remoteness - 3).max(0).pow(2) * 45;
    if lake < SHORE {
        return if lake < DEPTHS { Tile::DeepWater } else { Tile::ShallowWater };
    }
    let woods = site.noise.at(Layer::Woods, pos) + remoteness.pow(2) * 20;
    if woods > 120 || site.chance(if woods > -100 { 18 } else { 3 }) {
        Tile::Tree
    } else {
        meadow(site.noise.at(Layer::Growth, pos))
    }
}

/// The walls that a built room keeps under the sky, some of them fallen to rubble.
fn ruined_walls(site: &Site, room: &Room) -> Vec<(Pos, Tile)> {
    if !room.kind.is_built() {
        return Vec::new();
    }
    // A circle is entered only at the middle of a side, and the boss room only by its door.
    let crumbles = !matches!(room.kind, RoomType::Circle | RoomType::Boss);
    let is_floor = |pos: Pos| room.bounds.contains(pos) && !site.is_rock(pos);
    let is_door = |pos: Pos| site.tiles[pos] == Tile::ClosedDoor;
    let walls = room.bounds.grown(1).cells();
    let walls =
        walls.filter(|&pos| site.is_rock(pos) && pos.neighbours().into_iter().any(is_floor));
    let stands = |pos: Pos| {
        !crumbles
            || room.bounds.contains(pos)
            || pos.sides().into_iter().any(is_door)
            || site.noise.at(Layer::Rock, pos) > -300
    };
    walls.map(|pos| (pos, if stands(pos) { Tile::Wall } else { Tile::Rubble })).collect()
}
