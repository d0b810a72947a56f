//! Random dungeons in which heroes with every item meet every kind of monster.

use std::ops::RangeInclusive;
use std::sync::Arc;

use deepwarren_protocol::Practice;
use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use crate::tests::game::{Game, LETTERS, modded, pinned_rules, request};
use crate::{Dungeon, FLOORS, Input, Pack, Rules};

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
    let request = drawn(rng);
    open(rng, pinned_rules(), request)
}

/// Likewise, under today's rules for parties, and for half of them in a new pack.
pub fn for_parties(rng: &mut ChaCha8Rng) -> Game {
    if rng.random() {
        let mut game = any(rng);
        game.apply(Input::Upgrade).unwrap();
        return game;
    }
    let (pack, request) = (modded(&heroes(rng)), drawn(rng));
    let request = with_everything(rng, &pack, request);
    Game::empty(pack, &request)
}

pub fn drawn(rng: &mut ChaCha8Rng) -> Practice {
    let (width, height) = (rng.random_range(6..36), rng.random_range(4..16));
    let mut rows = ground(rng, width, height);
    scatter(rng, &mut rows, '>', 0..=1);
    scatter(rng, &mut rows, '@', 1..=4);
    map_request(&rows)
}

pub fn open(rng: &mut ChaCha8Rng, rules: Rules, request: Practice) -> Game {
    let rules = rules.overridden(&heroes(rng)).unwrap();
    let request = with_everything(rng, &rules.pack(), request);
    let seed = request.seed.as_deref().unwrap();
    Game::around(Dungeon::new("test", seed, Arc::new(rules), &request).unwrap())
}

/// Keys that a rules file and a pack have alike.
pub fn heroes(rng: &mut ChaCha8Rng) -> String {
    let (health, attack) = *[(25, 4), (80, 8), (400, 30)].choose(rng).unwrap();
    format!(
        "hero = {{ health = {health}, attack = {attack}, dodge = 10, crit = 10 }}\ntribe.wake = 20\n"
    )
}

pub fn with_everything(rng: &mut ChaCha8Rng, pack: &Pack, mut request: Practice) -> Practice {
    request.seed = Some(rng.random::<u64>().to_string());
    request.depth = Some(rng.random_range(1..=FLOORS));
    request.sight = [1, 2, 3, 5, 8, 8, 14].choose(rng).copied();
    request.experience = rng.random_range(0..200);
    request.max_rounds = rng.random_ratio(1, 10).then_some(60);
    let items = pack.content.items.iter().filter(|(_, row)| !row.wins);
    request.items = items.flat_map(|(item, _)| [item.name(); 3]).map(Into::into).collect();
    request
}
