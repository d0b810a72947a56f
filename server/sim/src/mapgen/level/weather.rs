//! How a level type marks its hallways and its plain rooms, so that the whole floor is of a piece.

use deepwarren_protocol::{Pos, Rect};

use super::noise::Layer;
use super::site::Site;
use super::{LevelType, wilds};
use crate::terrain::tile::Tile;

/// On a flooded level, ground below this height is under water.
pub(super) const WATER_TABLE: i32 = 150;

/// Lays a little of the level's ground in a room that has none of its own.
pub(super) fn wear_room(site: &mut Site, plot: Rect) {
    if site.kind == LevelType::Normal {
        return;
    }
    for pos in site.floor_of(plot) {
        site.tiles[pos] = worn(site, pos, 250);
    }
}

pub(super) fn hallway_ground(site: &Site, pos: Pos) -> Tile {
    match site.kind {
        LevelType::Found => Tile::Dirt,
        LevelType::Overworld if wilds::is_ford(site, pos) => Tile::ShallowWater,
        LevelType::Overworld => Tile::Dirt,
        _ => worn(site, pos, 0),
    }
}

/// The more `shelter`, the more of the stone stays bare.
fn worn(site: &Site, pos: Pos, shelter: i32) -> Tile {
    let noise = |layer| site.noise.at(layer, pos);
    match site.kind {
        LevelType::Normal => Tile::Stone,
        LevelType::Flooded if noise(Layer::Height) + shelter < WATER_TABLE => Tile::ShallowWater,
        LevelType::Flooded => Tile::Stone,
        LevelType::Overgrown | LevelType::Overworld => match noise(Layer::Growth) - shelter {
            -50.. => Tile::Grass,
            -250.. => Tile::Dirt,
            _ => Tile::Stone,
        },
        LevelType::Found if noise(Layer::Height) + shelter < 200 => Tile::Dirt,
        LevelType::Found => Tile::Stone,
        LevelType::Abandoned => match noise(Layer::Rock) - shelter / 2 {
            520.. => Tile::Rubble,
            200.. => Tile::Dirt,
            _ => Tile::Stone,
        },
    }
}
