//! Four kinds of map to look around in.

use deepwarren_protocol::{Grid, Pos};
use deepwarren_sim::{LevelType, Rules, Survey, legend};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

const SIDE: i32 = 100;

/// Each map's name, and which of its cells are opaque.
pub fn all() -> [(&'static str, Grid<bool>); 4] {
    [("open", scatter(0)), ("rooms", rooms()), ("caves", caves()), ("pillars", scatter(10))]
}

fn walled(mut is_opaque: impl FnMut(Pos) -> bool) -> Grid<bool> {
    let mut map = Grid::new(SIDE, SIDE, true);
    map.bounds().grown(-1).cells().for_each(|pos| map[pos] = is_opaque(pos));
    map
}

fn scatter(percent: u32) -> Grid<bool> {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    walled(|_| rng.random_ratio(percent, 100))
}

/// A normal floor of the game.
fn rooms() -> Grid<bool> {
    let floor = Survey::new("rooms", 1, Some(LevelType::Normal), &Rules::default()).unwrap();
    let legend = legend();
    walled(|pos| floor.glyph(pos).is_none_or(|glyph| legend[&glyph].opaque))
}

/// The usual cellular automaton: rock stays where most of the cells around are rock.
fn caves() -> Grid<bool> {
    (0..4).fold(scatter(45), |map, _| {
        walled(|pos| pos.neighbours().iter().chain([&pos]).filter(|&&it| map[it]).count() >= 5)
    })
}
