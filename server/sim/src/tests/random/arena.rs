//! Random dungeons in which heroes with every item meet every kind of monster.

use std::ops::RangeInclusive;

use deepwarren_protocol::Practice;
use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use crate::item::Item;
use crate::tests::game::{Game, LETTERS, pinned_rules, request};
use crate::{FLOORS, Rules};

const GROUNDS: [&str; 4] =
    ["..........##:+", ".....;;;;;&&&T,", "........~~~~=#", "........#T,;;&~=:+/"];

/// Rows of one kind of ground, with about one monster in each 25 cells.
pub fn ground(rng: &mut ChaCha8Rng, width: usize, height: usize) -> Vec<Vec<char>> {
    let glyphs: Vec<_> = GROUNDS.choose(rng).unwrap().chars().collect();
    let mut cell = || match (rng.random_range(0..75), LETTERS.choose(rng).unwrap().0) {
        (0, letter) => letter.to_ascii_uppercase(),
        (1 | 2, letter) => letter,
        _ => *glyphs.choose(rng).unwrap(),
    };
    (0..height).map(|_| (0..width).map(|_| cell()).collect()).collect()
}

/// Puts a glyph on some cells.
pub fn scatter(
    rng: &mut ChaCha8Rng,
    rows: &mut [Vec<char>],
    glyph: char,
    times: RangeInclusive<u32>,
) {
    for _ in 0..rng.random_range(times) {
        let (x, y) = (rng.random_range(0..rows[0].len()), rng.random_range(0..rows.len()));
        rows[y][x] = glyph;
    }
}

pub fn map_request(rows: &[Vec<char>]) -> Practice {
    request(&rows.iter().flat_map(|row| row.iter().chain(&[' '])).collect::<String>())
}

/// A drawn map, or for one in four a generated floor under the built-in rules.
pub fn any(rng: &mut ChaCha8Rng) -> Game {
    if rng.random_ratio(1, 4) {
        return open(rng, Rules::default(), Practice::default());
    }
    let (width, height) = (rng.random_range(6..36), rng.random_range(4..16));
    let mut rows = ground(rng, width, height);
    scatter(rng, &mut rows, '>', 0..=1);
    scatter(rng, &mut rows, '@', 1..=4);
    open(rng, pinned_rules(), map_request(&rows))
}

pub fn open(rng: &mut ChaCha8Rng, mut rules: Rules, mut request: Practice) -> Game {
    (rules.hero.health, rules.hero.attack) = *[(25, 4), (80, 8), (400, 30)].choose(rng).unwrap();
    (rules.hero.dodge, rules.hero.crit, rules.tribe.wake) = (10, 10, 20);
    request.seed = Some(rng.random::<u64>().to_string());
    request.depth = Some(rng.random_range(1..=FLOORS));
    request.sight = [1, 2, 3, 5, 8, 8, 14].choose(rng).copied();
    request.experience = rng.random_range(0..200);
    request.max_rounds = rng.random_ratio(1, 10).then_some(60);
    let items = Item::ALL.iter().filter(|&&item| item != Item::Crown);
    request.items = items.flat_map(|item| [item.name(); 3]).map(Into::into).collect();
    Game::empty(rules, &request)
}
