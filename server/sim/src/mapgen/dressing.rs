//! What a pack may add to a floor: darkness, patches of ground, and finds that are a choice.

use std::collections::BTreeMap;

use deepwarren_protocol::{Pos, Rect};
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_chacha::ChaCha8Rng;

use super::level::Level;
use super::plan::{inner_cells, ordinary_rooms};
use super::seed::{Seed, Stream};
use crate::content::Content;
use crate::content::grounds::Ground;
use crate::content::items::Item;
use crate::content::numbers::on_floor;
use crate::terrain::flood::flood;
use crate::terrain::tile::Tile;

const PATCH_CELLS: std::ops::RangeInclusive<usize> = 4..=9;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Dressing {
    /// Boxes that are lit or dark, each painted over those before it. None in a pack with no darkness.
    pub ambient: Vec<(Rect, bool)>,
    pub ground: BTreeMap<Pos, Ground>,
    /// Of each, a hero can take one.
    pub choices: Vec<Vec<(Pos, Item)>>,
}

impl Dressing {
    /// `taken` are the cells that hold other loot.
    pub fn new(seed: &Seed, depth: u32, level: &Level, content: &Content, taken: Vec<Pos>) -> Self {
        let rng = seed.rng(Stream::Dressing { depth });
        let mut dresser = Dresser { level, content, depth, rng, taken };
        let choices = dresser.choices();
        Self { ambient: dresser.ambient(), ground: dresser.patches(), choices }
    }
}

struct Dresser<'a> {
    level: &'a Level,
    content: &'a Content,
    depth: u32,
    rng: ChaCha8Rng,
    taken: Vec<Pos>,
}

impl Dresser<'_> {
    /// The first room and the last are always lit.
    fn ambient(&mut self) -> Vec<(Rect, bool)> {
        let Some(light) = &self.content.light else { return Vec::new() };
        let (rooms, dark) = (&self.level.rooms, on_floor(&light.dark_rooms, self.depth).0 as u32);
        let mut boxes =
            vec![(self.level.tiles.bounds(), !on_floor(&light.dark_hallways, self.depth))];
        for (nth, room) in rooms.iter().enumerate() {
            let is_lit = nth == 0 || nth == rooms.len() - 1 || !self.rng.random_ratio(dark, 100);
            boxes.push((room.bounds, is_lit));
        }
        boxes
    }

    fn patches(&mut self) -> BTreeMap<Pos, Ground> {
        let (tiles, mut ground) = (&self.level.tiles, BTreeMap::new());
        for (kind, row) in self.content.grounds.iter() {
            for _ in 0..on_floor(&row.patches, self.depth) {
                let Some(room) = self.level.rooms[1..].choose(&mut self.rng) else { continue };
                let is_bare = |pos: Pos| {
                    let is_plain = matches!(tiles[pos], Tile::Stone | Tile::Dirt | Tile::Grass);
                    is_plain && room.bounds.contains(pos) && !self.taken.contains(&pos)
                };
                let bare: Vec<_> = room.bounds.cells().filter(|&pos| is_bare(pos)).collect();
                let Some(&heart) = bare.choose(&mut self.rng) else { continue };
                let size = self.rng.random_range(PATCH_CELLS);
                // Some cells are passed over, or every patch would be a square.
                let ragged = |pos| is_bare(pos) && self.rng.random_ratio(2, 3);
                let patch: Vec<_> = flood(tiles.bounds(), heart, 2, ragged).take(size).collect();
                ground.extend(patch.into_iter().map(|reached| (reached.pos, kind)));
            }
        }
        ground
    }

    /// Each lies in a row in a room of its own, with a cell between its items to walk through.
    fn choices(&mut self) -> Vec<Vec<(Pos, Item)>> {
        let count = on_floor(&self.content.gear.choices, self.depth) as usize;
        let mut rooms: Vec<_> = ordinary_rooms(self.level).iter().filter(|_| count > 0).collect();
        rooms.shuffle(&mut self.rng);
        let mut choices = Vec::new();
        for room in rooms {
            let wants_gear = choices.len() % 2 == 0;
            let items = self.offer(wants_gear);
            let inner: Vec<_> = inner_cells(self.level, room.bounds).collect();
            let row = |first: Pos| (0..items.len() as i32).map(move |nth| first.offset(2 * nth, 0));
            let fits = |&&first: &&Pos| {
                row(first).all(|it| inner.contains(&it) && !self.taken.contains(&it))
            };
            let places: Vec<_> = inner.iter().filter(fits).collect();
            if let Some(&&first) = places.choose(&mut self.rng).filter(|_| choices.len() < count) {
                self.taken.extend(row(first));
                choices.push(row(first).zip(items.iter().copied()).collect());
            }
        }
        choices
    }

    /// Two or three different items: all gear, or all supplies.
    fn offer(&mut self, gear: bool) -> Vec<Item> {
        let (kinds, mut items) = (&self.content.items, Vec::new());
        for _ in 0..self.rng.random_range(2..=3) {
            let weight = |item: &Item| {
                let suits = kinds[*item].is_gear() == gear && !items.contains(item);
                if suits { on_floor(&kinds[*item].offered, self.depth) } else { 0 }
            };
            let item = kinds.ids().choose_weighted(&mut self.rng, weight).ok().copied();
            items.extend(item);
        }
        items
    }
}
