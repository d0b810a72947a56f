mod catalogue;
mod floors;
mod hallways;
mod odd_rules;
mod rooms;
mod soundness;

use super::*;
use crate::{NoSuchFloor, Pack, Rules, check_floor};

/// The first floors of seeds counted from 0.
fn sample(kind: LevelType, count: u32, pack: &Pack) -> impl Iterator<Item = Level> {
    (0..count)
        .map(move |seed| generate(&Seed::new(&seed.to_string()), 1, Some(kind), &pack.content))
}

/// `count` of each level type, of classic.
fn sample_all(count: u32) -> Vec<Level> {
    let pack = Pack::classic();
    LevelType::ALL.iter().flat_map(|&kind| sample(kind, count, &pack)).collect()
}

/// An area as glyphs, for hashing and for the message of a failed test.
fn draw(level: &Level, area: Rect) -> String {
    let tiles = deepwarren_protocol::Tiles::draw(area, |pos| Some(level.tiles[pos].glyph()));
    tiles.rows().flat_map(|row| ["\n", row]).collect()
}

/// Whether a wall stands free, with none in the eight cells around.
fn is_pillar(level: &Level, pos: Pos) -> bool {
    level.tiles[pos] == Tile::Wall
        && pos.neighbours().iter().all(|&near| level.tiles[near] != Tile::Wall)
}
