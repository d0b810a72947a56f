use std::collections::BTreeSet;

use deepwarren_protocol::Grid;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::terrain::tile::Tile;

/// A scatter of walls, a clear origin and a radius, all from one seed. Half have the usual radius.
fn scatter(seed: u64, max_side: i32) -> (Grid<Tile>, Pos, i32) {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let [width, height] = [(); 2].map(|()| rng.random_range(1..=max_side));
    let mut tiles = Grid::new(width, height, Tile::Stone);
    let walls = rng.random_range(0..500) >> rng.random_range(0..8);
    for pos in tiles.bounds().cells().filter(|_| rng.random_ratio(walls, 1000)) {
        tiles[pos] = Tile::Wall;
    }
    let origin = Pos::new(rng.random_range(0..tiles.width()), rng.random_range(0..tiles.height()));
    tiles[origin] = Tile::Stone;
    let radius = rng.random_range(1..=max_side).min(limits::SIGHT);
    (tiles, origin, if rng.random() { lanes::RADIUS } else { radius })
}

/// The rule read as geometry, with no rows or recursion. Division rounds equal fractions alike, and
/// these are far too coarse for unequal ones to meet.
fn slow_reference(tiles: &Grid<Tile>, origin: Pos, radius: i32) -> BTreeSet<Pos> {
    let mut seen = BTreeSet::from([origin]);
    for (ax, ay) in [(0, -1), (1, 0), (0, 1), (-1, 0)] {
        let mut lit = vec![(-1.0, 1.0)];
        for depth in 1..=radius {
            let mut shadows = Vec::new();
            for column in -depth..=depth {
                let pos = origin.offset(ax * depth + ay * column, ay * depth + ax * column);
                let slope = |halves: i32| f64::from(halves) / f64::from(2 * depth);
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
                    |&(start, end): &(f64, f64)| [(start, end.min(low)), (start.max(high), end)];
                lit = lit.iter().flat_map(split).filter(|(start, end)| start < end).collect();
            }
        }
    }
    seen
}

#[test]
fn sight_equals_a_slow_exact_reference() {
    let mut field = Field::default();
    for seed in 0..3000 {
        let (tiles, origin, radius) = scatter(seed, if seed % 5 == 0 { 150 } else { 25 });
        field.look(&Opacity::of(&tiles), origin, radius);
        let expected = slow_reference(&tiles, origin, radius);
        assert_eq!(field.cells().collect::<BTreeSet<_>>(), expected, "seed {seed}");
        let cells_of =
            |(start, length): (Pos, usize)| (0..length as i32).map(move |dx| start.offset(dx, 0));
        assert!(field.runs().flat_map(cells_of).eq(field.cells()), "seed {seed}");
        assert_eq!(field.bounds(), Rect::bounding(expected), "seed {seed}");
    }
}

#[test]
fn whatever_can_see_you_you_can_see() {
    for seed in 0..300 {
        let (tiles, origin, radius) = scatter(seed, 25);
        let opacity = Opacity::of(&tiles);
        let field = Field::new(&opacity, origin, radius);
        for (other, _) in tiles.iter().filter(|(_, tile)| !tile.is_opaque()) {
            let sees_back = Field::new(&opacity, other, radius).contains(origin);
            assert_eq!(field.contains(other), sees_back, "seed {seed}, {other:?}");
        }
    }
}
