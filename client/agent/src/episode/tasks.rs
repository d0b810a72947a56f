//! The registered tasks, each of which draws a practice request from a seed.

use std::sync::LazyLock;

use deepwarren_sdk::protocol::{
    Grid, Kind, MonsterState, Placed, Pos, Practice, PracticeMonster, Rect, Stats,
};
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde::Deserialize;

use super::{Goal, Rewards};

/// One layout in so many is held out.
const HELD_OUT_SHARE: u64 = 5;

static TASKS: LazyLock<Vec<Task>> = LazyLock::new(|| {
    #[derive(Deserialize)]
    struct File {
        task: Vec<Task>,
    }
    toml::from_str::<File>(include_str!("tasks.toml")).expect("a test reads it").task
});

/// A goal, and the dungeons in which to meet it. `tasks.toml` explains the keys.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[expect(missing_docs, reason = "tasks.toml explains them")]
pub struct Task {
    pub name: String,
    pub about: String,
    pub classes: Vec<String>,
    pub goal: Option<Goal>,
    pub max_rounds: u64,
    #[serde(default = "usual_rewards")]
    pub rewards: Rewards,
    depth: Option<u32>,
    #[serde(default)]
    experience: u32,
    #[serde(default)]
    items: Vec<Kind>,
    #[serde(default)]
    cards: Vec<Kind>,
    #[serde(default)]
    dark: bool,
    map: Option<String>,
    #[serde(default)]
    things: Vec<Thing>,
}

fn usual_rewards() -> Rewards {
    Rewards { goal: 1.0, experience: 0.01, ..Rewards::default() }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Thing {
    on: String,
    count: Option<usize>,
    tile: Option<char>,
    ground: Option<Kind>,
    loot: Option<Kind>,
    trap: Option<Kind>,
    monster: Option<Kind>,
    #[serde(default)]
    asleep: bool,
    health: Option<i32>,
    stats: Option<Stats>,
    #[serde(default)]
    statuses: Vec<Kind>,
}

impl Task {
    /// Every task, the easiest first.
    pub fn all() -> &'static [Self] {
        &TASKS
    }

    /// The task's dungeon for a seed. No layout is drawn both for training and held out.
    pub fn request(&self, seed: u64, is_held_out: bool) -> Practice {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let mut request = loop {
            let Some(map) = &self.map else { break Practice::default() };
            let layout = self.layout(map, &mut rng);
            if fingerprint(&layout).is_multiple_of(HELD_OUT_SHARE) == is_held_out {
                break layout;
            }
        };
        (request.depth, request.experience) = (self.depth, self.experience);
        (request.items, request.cards) = (self.items.clone(), self.cards.clone());
        request.light = self.dark.then(Vec::new);
        request
    }

    fn layout(&self, map: &str, rng: &mut ChaCha8Rng) -> Practice {
        let letters = turned(map, rng);
        let is_mark = |it: char| self.things.iter().any(|thing| thing.on.contains(it));
        let (mut tiles, mut taken) = (letters.clone(), Vec::new());
        letters.find_all(|&it| is_mark(it)).for_each(|pos| tiles[pos] = '.');
        let mut request = Practice::default();
        for thing in &self.things {
            let mut cells: Vec<_> = letters.find_all(|&it| thing.on.contains(it)).collect();
            if let Some(count) = thing.count {
                cells.retain(|pos| !taken.contains(pos));
                cells = cells.partial_shuffle(rng, count).0.to_vec();
                cells.sort_unstable();
                taken.extend_from_slice(&cells);
            }
            for pos in cells {
                tiles[pos] = thing.tile.unwrap_or(tiles[pos]);
                thing.place(pos, &mut request);
            }
        }
        let rows =
            tiles.bounds().rows().map(|(start, length)| tiles.run(start, length).iter().collect());
        request.map = Some(rows.collect());
        request
    }
}

impl Thing {
    fn place(&self, Pos { x, y }: Pos, request: &mut Practice) {
        let placed = |kind: &Option<Kind>| kind.clone().map(|kind| Placed::new(kind, x, y));
        request.ground.extend(placed(&self.ground));
        request.loot.extend(placed(&self.loot));
        request.traps.extend(placed(&self.trap));
        request.monsters.extend(self.monster.clone().map(|kind| {
            let mut monster = PracticeMonster::new(kind, x, y);
            monster.state = self.asleep.then_some(MonsterState::Asleep);
            (monster.health, monster.stats) = (self.health, self.stats);
            monster.statuses.clone_from(&self.statuses);
            monster
        }));
    }
}

/// One of a map's eight turns and reflections.
fn turned(map: &str, rng: &mut ChaCha8Rng) -> Grid<char> {
    let [flips_x, flips_y, transposes]: [bool; 3] = rng.random();
    let rows: Vec<_> = map.lines().map(str::as_bytes).collect();
    let (width, height) = (rows[0].len() as i32, rows.len() as i32);
    let mut grid =
        if transposes { Grid::new(height, width, ' ') } else { Grid::new(width, height, ' ') };
    for Pos { x, y } in Rect::new(0, 0, width, height).cells() {
        let glyph = rows[y as usize][x as usize].into();
        let (x, y) =
            (if flips_x { width - 1 - x } else { x }, if flips_y { height - 1 - y } else { y });
        grid[if transposes { Pos::new(y, x) } else { Pos::new(x, y) }] = glyph;
    }
    grid
}

/// FNV-1a, which is the same on every platform and in every release, as a split must be.
fn fingerprint(layout: &Practice) -> u64 {
    let placed = [&layout.ground, &layout.loot, &layout.traps].into_iter().flatten();
    let cells = placed.map(|it| [it.x, it.y]).chain(layout.monsters.iter().map(|it| [it.x, it.y]));
    let rows = layout.map.iter().flatten().flat_map(|row| row.bytes());
    let bytes = rows.chain(cells.flatten().map(|it| it as u8));
    bytes.fold(0xcbf2_9ce4_8422_2325, |hash: u64, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    }) >> 32
}
