//! The shape of each room type. Each is dug as bare stone, in one piece.

use deepwarren_protocol::{Pos, Rect};
use rand::RngExt;

use crate::mapgen::level::noise::Layer;
use crate::mapgen::level::site::Site;
use crate::mapgen::level::{LevelType, reach};
use crate::terrain::tile::Tile;

pub(super) fn rectangle(site: &mut Site, plot: Rect) {
    dig_where(site, plot, |_, _| true);
}

pub(super) fn circle(site: &mut Site, plot: Rect) {
    let radius = plot.width / 2;
    // Half a cell more than the radius, or each side would end in a single cell.
    dig_where(site, plot, |_, pos| pos.distance_squared(plot.centre()) <= radius * (radius + 1));
}

/// Two boxes are cut from its corners, or from facing walls so that they all but part it in two.
pub(super) fn double(site: &mut Site, plot: Rect) {
    let cuts = if site.chance(50) { corner_cuts(site, plot) } else { facing_cuts(site, plot) };
    dig_where(site, plot, |_, pos| !cuts.iter().any(|cut| cut.contains(pos)));
}

fn corner_cuts(site: &mut Site, plot: Rect) -> [Rect; 2] {
    let first_is_west = site.chance(50);
    [(first_is_west, true), (!first_is_west, false)].map(|(west, north)| {
        let [width, height] =
            [plot.width, plot.height].map(|side| site.rng.random_range(side / 3..side / 2));
        let x = if west { plot.x } else { plot.x + plot.width - width };
        let y = if north { plot.y } else { plot.y + plot.height - height };
        Rect::new(x, y, width, height)
    })
}

fn facing_cuts(site: &mut Site, plot: Rect) -> [Rect; 2] {
    let turn = |rect: Rect| {
        if plot.height > plot.width {
            Rect::new(rect.y, rect.x, rect.height, rect.width)
        } else {
            rect
        }
    };
    let Rect { x, y, width, height } = turn(plot);
    let neck = site.rng.random_range(1..=3);
    let north = site.rng.random_range(2..=height - neck - 2);
    let parting = x + site.rng.random_range(3..width - 3);
    [(y, north), (y + north + neck, height - north - neck)].map(|(top, depth)| {
        let thickness = site.rng.random_range(1..=3).min(x + width - 3 - parting);
        turn(Rect::new(parting, top, thickness, depth))
    })
}

/// Floor lies where the noise is within a range that narrows towards the plot's edge.
pub(super) fn cave(site: &mut Site, plot: Rect) {
    dig_where(site, plot, |site, pos| {
        site.noise.at(Layer::Rock, pos) < 900 - remoteness(plot, pos) * 5 / 4
    });
    keep_one_piece(site, plot);
}

/// Rock has come down where the noise is highest.
pub(super) fn collapsed(site: &mut Site, plot: Rect) {
    let mut rock = site.noise.sample(Layer::Rock, plot.cells().collect());
    rock.0.retain(|&(pos, _)| !heart(plot).contains(pos));
    let limit = rock.percentile(site.rng.random_range(80..=90));
    for (pos, value) in rock.0 {
        if value < limit {
            site.tiles[pos] = Tile::Stone;
        }
    }
    keep_one_piece(site, plot);
}

/// A hall with its corners cut off or, among caves, a great cavern.
pub(super) fn arena(site: &mut Site, plot: Rect) {
    let bevel = site.rng.random_range(1..=4);
    dig_where(site, plot, |site, pos| {
        let dx = (pos.x - plot.x).min(plot.x + plot.width - 1 - pos.x);
        let dy = (pos.y - plot.y).min(plot.y + plot.height - 1 - pos.y);
        if site.kind == LevelType::Found {
            site.noise.at(Layer::Rock, pos) < 3000 - remoteness(plot, pos) * 14 / 5
        } else {
            dx + dy >= bevel
        }
    });
    keep_one_piece(site, plot);
}

/// 0 in the middle of the plot, rising with the square to 1000 on the ellipse that fills it.
fn remoteness(plot: Rect, pos: Pos) -> i32 {
    let along = |offset: i32, side: i32| (2 * offset + 1 - side).pow(2) * 1000 / side.pow(2);
    along(pos.x - plot.x, plot.width) + along(pos.y - plot.y, plot.height)
}

/// Always floor, so that no noise can leave a room too small to use.
fn heart(plot: Rect) -> Rect {
    Rect::around(plot.centre(), 1)
}

fn dig_where(site: &mut Site, plot: Rect, is_floor: impl Fn(&Site, Pos) -> bool) {
    for pos in plot.cells() {
        if is_floor(site, pos) {
            site.tiles[pos] = Tile::Stone;
        }
    }
}

/// Digs the heart, and fills in whatever the noise has parted from it.
fn keep_one_piece(site: &mut Site, plot: Rect) {
    rectangle(site, heart(plot));
    let steps = reach::Steps::within(&site.tiles, plot, plot.centre());
    for pos in plot.cells().filter(|&pos| steps.to(pos).is_none()) {
        site.tiles[pos] = Tile::Wall;
    }
}
