//! What covers the floor of the room types that noise has shaped: water, grass, dirt and rubble.

use deepwarren_protocol::{Pos, Rect};
use rand::RngExt;

use crate::mapgen::level::noise::Layer;
use crate::mapgen::level::site::Site;
use crate::mapgen::level::weather::WATER_TABLE;
use crate::mapgen::level::{LevelType, wilds};
use crate::terrain::tile::Tile;

/// Water, with land where the noise passes the water table.
pub(super) fn flood(site: &mut Site, plot: Rect) {
    let heights = site.noise.sample(Layer::Height, site.floor_of(plot));
    let shore = WATER_TABLE.clamp(heights.percentile(55), heights.percentile(85));
    let depths = heights.percentile(30);
    for (pos, height) in heights.0 {
        // Shallows run along every wall, so deep water never parts one doorway from another.
        if height < depths && site.is_clear_of_rock(pos) {
            site.tiles[pos] = Tile::DeepWater;
        } else if height < shore {
            site.tiles[pos] = Tile::ShallowWater;
        }
    }
}

/// Tall grass where growth is highest, then grass, then a fringe of dirt on the stone.
pub(super) fn overgrow(site: &mut Site, plot: Rect) {
    let stone = plot.cells().filter(|&pos| site.tiles[pos] == Tile::Stone);
    let growth = site.noise.sample(Layer::Growth, stone.collect());
    let [one, other] = [(); 2].map(|()| site.rng.random_range(8..=96));
    let cover: usize = match site.kind {
        LevelType::Overgrown | LevelType::Overworld => one.max(other),
        LevelType::Abandoned => one.min(other),
        _ => one,
    };
    let bands =
        [(Tile::TallGrass, cover * 3 / 10), (Tile::Grass, cover * 4 / 5), (Tile::Dirt, cover)]
            .map(|(tile, percent)| (tile, growth.percentile(100 - percent)));
    for (pos, value) in growth.0 {
        if let Some(&(tile, _)) = bands.iter().find(|&&(_, least)| value >= least) {
            site.tiles[pos] = tile;
        }
    }
}

/// Dirt around each part that has fallen in, and rubble in a heap or two.
pub(super) fn spill_debris(site: &mut Site, plot: Rect) {
    for pos in site.floor_of(plot) {
        let fallen = |near: &Pos| plot.contains(*near) && site.is_rock(*near);
        if pos.neighbours().iter().any(fallen) {
            let heaped = pos.sides().iter().any(fallen) && site.noise.at(Layer::Height, pos) > 100;
            site.tiles[pos] = if heaped { Tile::Rubble } else { Tile::Dirt };
        }
    }
}

/// A cave's floor of dirt, bare stone, pools and moss; under the sky, a clearing's grass.
pub(super) fn leave_wild(site: &mut Site, plot: Rect) {
    for pos in site.floor_of(plot) {
        let growth = site.noise.at(Layer::Growth, pos);
        site.tiles[pos] = if site.kind == LevelType::Overworld {
            wilds::meadow(growth)
        } else {
            match (site.noise.at(Layer::Height, pos), growth) {
                (..-700, _) if site.is_clear_of_rock(pos) => Tile::DeepWater,
                (..-480, _) => Tile::ShallowWater,
                (..0, 560..) => Tile::TallGrass,
                (..0, 400..) => Tile::Grass,
                (200.., ..-560) => Tile::Rubble,
                (200.., _) => Tile::Stone,
                _ => Tile::Dirt,
            }
        };
    }
}
