//! What builders put in rooms: pillars, basins, beds of tall grass and barricades. Each gives a
//! fight there a shape, and none touches a wall, so none can block a way.

use deepwarren_protocol::{Pos, Rect};
use rand::RngExt;

use crate::content::level_types::RoomType;
use crate::mapgen::level::site::Site;
use crate::terrain::tile::Tile;

/// Steps around the boss room's heart that stay bare.
const ARENA_HEART: i32 = 2;

pub(super) fn furnish(site: &mut Site, kind: RoomType, plot: Rect) {
    if kind == RoomType::Double || maybe_pillars(site, plot) || !site.chance(site.style.features) {
        return;
    }
    match site.rng.random_range(0..3) {
        0 => centrepiece(site, kind, plot, Tile::ShallowWater, Tile::DeepWater),
        1 => centrepiece(site, kind, plot, Tile::Grass, Tile::TallGrass),
        _ => barricade(site, plot),
    }
}

/// Four pillars, or two rows in a long room. Says whether it raised any.
pub(super) fn maybe_pillars(site: &mut Site, plot: Rect) -> bool {
    let wanted = plot.width.min(plot.height) >= 6 && site.chance(site.style.pillars);
    if wanted {
        // A circle has no corners for them to stand in.
        let least = if site.is_rock(Pos::new(plot.x, plot.y)) { 2 } else { 1 };
        let inset = |side: i32| if side >= 9 { 2 } else { least };
        let (dx, dy) = (inset(plot.width), inset(plot.height));
        pillars(site, plot, dx, dy);
        let longest = plot.width.max(plot.height);
        if longest >= 11 && plot.width != plot.height {
            let inner = if longest % 2 == 1 { longest / 2 } else { longest / 2 - 2 };
            let (dx, dy) = if plot.width == longest { (inner, dy) } else { (dx, inner) };
            pillars(site, plot, dx, dy);
        }
    }
    wanted
}

/// A few pillars to break a line of fire, around an open heart.
pub(super) fn furnish_arena(site: &mut Site, plot: Rect) {
    pillars(site, plot, (plot.width / 4).max(3), (plot.height / 4).max(3));
    if plot.width >= 17 && site.chance(50) {
        pillars(site, plot, 2, plot.height / 2);
    }
    for pos in Rect::around(plot.centre(), ARENA_HEART).cells() {
        site.tiles[pos] = Tile::Stone;
    }
}

/// One pillar `dx` and `dy` in from each corner, where it would stand free.
fn pillars(site: &mut Site, plot: Rect, dx: i32, dy: i32) {
    for y in [plot.y + dy, plot.y + plot.height - 1 - dy] {
        for x in [plot.x + dx, plot.x + plot.width - 1 - dx] {
            if site.is_clear_of_rock(Pos::new(x, y)) {
                site.tiles[Pos::new(x, y)] = Tile::Wall;
            }
        }
    }
}

/// A patch in the middle that follows the room's shape, with a walk around it.
fn centrepiece(site: &mut Site, kind: RoomType, plot: Rect, rim: Tile, core: Tile) {
    let walk = if plot.width.min(plot.height) >= 7 { 2 } else { 1 };
    for (inset, tile) in [(walk, rim), (walk + 1, core)] {
        let patch = plot.grown(-inset);
        let radius = patch.width / 2;
        for pos in patch.cells() {
            let in_shape = kind != RoomType::Circle
                || pos.distance_squared(plot.centre()) <= radius * (radius + 1);
            if in_shape {
                site.tiles[pos] = tile;
            }
        }
    }
}

/// A line of rubble across the room's length, with a gap at each end.
fn barricade(site: &mut Site, plot: Rect) {
    let inner = plot.grown(-1);
    let centre = inner.centre();
    let shift = site.rng.random_range(-1..=1);
    for pos in inner.cells() {
        let off_line = if plot.width >= plot.height { pos.x - centre.x } else { pos.y - centre.y };
        let heaped = off_line == shift || (off_line == shift + 1 && site.chance(35));
        if heaped && site.is_clear_of_rock(pos) {
            site.tiles[pos] = Tile::Rubble;
        }
    }
}
