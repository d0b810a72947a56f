use std::collections::BTreeSet;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;

/// A scatter of walls, a clear origin and a radius, all from one seed.
fn scatter(seed: u64) -> (Grid<Tile>, Pos, i32) {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let mut tiles = Grid::new(rng.random_range(1..26), rng.random_range(1..26), Tile::Stone);
    let walls = rng.random_range(0..50);
    for pos in tiles.bounds().cells().filter(|_| rng.random_ratio(walls, 100)) {
        tiles[pos] = Tile::Wall;
    }
    let origin = Pos::new(rng.random_range(0..tiles.width()), rng.random_range(0..tiles.height()));
    tiles[origin] = Tile::Stone;
    (tiles, origin, rng.random_range(1..=20))
}

/// The rule read as geometry, with no rows or recursion. Slopes are multiples of a unit so fine
/// that every cell's edge and centre is one, and no lit interval is narrower than two.
fn slow_reference(tiles: &Grid<Tile>, origin: Pos, radius: i32) -> BTreeSet<Pos> {
    const ONE: i64 = 4 * 232_792_560; // 4 × the least common multiple of 1 to 20
    let mut seen = BTreeSet::from([origin]);
    for (ax, ay) in [(0, -1), (1, 0), (0, 1), (-1, 0)] {
        let mut lit = vec![(-ONE, ONE)];
        for depth in 1..=radius {
            let mut shadows = Vec::new();
            for column in -depth..=depth {
                let pos = origin.offset(ax * depth + ay * column, ay * depth + ax * column);
                let slope = |halves: i32| i64::from(halves) * ONE / i64::from(2 * depth);
                let (low, centre, high) =
                    (slope(2 * column - 1), slope(2 * column), slope(2 * column + 1));
                let visible = if tiles.get(pos).is_none_or(|tile| tile.is_opaque()) {
                    shadows.push((low, high));
                    lit.iter().any(|&(start, end)| low < end && start < high)
                } else {
                    lit.iter().any(|&(start, end)| start <= centre && centre <= end)
                };
                let in_range = origin.distance_squared(pos) <= radius * radius;
                if visible && in_range && tiles.get(pos).is_some() {
                    seen.insert(pos);
                }
            }
            for (low, high) in shadows {
                let split =
                    |&(start, end): &(i64, i64)| [(start, end.min(low)), (start.max(high), end)];
                lit = lit.iter().flat_map(split).filter(|(start, end)| start < end).collect();
            }
        }
    }
    seen
}

#[test]
fn sight_equals_a_slow_exact_reference() {
    for seed in 0..1500 {
        let (tiles, origin, radius) = scatter(seed);
        let field = Field::new(&tiles, origin, radius);
        let expected = slow_reference(&tiles, origin, radius);
        assert_eq!(field.cells().collect::<BTreeSet<_>>(), expected, "seed {seed}");
        assert_eq!(field.bounds(), Rect::bounding(expected), "seed {seed}");
    }
}

#[test]
fn whatever_can_see_you_you_can_see() {
    for seed in 0..300 {
        let (tiles, origin, radius) = scatter(seed);
        let field = Field::new(&tiles, origin, radius);
        for (other, _) in tiles.iter().filter(|(_, tile)| !tile.is_opaque()) {
            let sees_back = Field::new(&tiles, other, radius).contains(origin);
            assert_eq!(field.contains(other), sees_back, "seed {seed}, {other:?}");
        }
    }
}
