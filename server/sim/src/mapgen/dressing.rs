//! What a pack may add to a floor: darkness, ground, props, traps, and finds that are a choice.

use std::collections::BTreeMap;

use deepwarren_protocol::{Pos, Rect};
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_chacha::ChaCha8Rng;

use super::level::Level;
use super::population::Birth;
use super::seed::{Seed, Stream};
use crate::content::Content;
use crate::content::grounds::{Ground, Layer};
use crate::content::items::Item;
use crate::content::numbers::{ByFloor, on_floor};
use crate::content::places::{Offer, Trap};
use crate::terrain::flood::flood;
use crate::terrain::tile::Tile;

const PATCH_CELLS: std::ops::RangeInclusive<usize> = 4..=9;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Dressing {
    /// Boxes that are lit or dark, each painted over those before it. None in a pack with no darkness.
    pub ambient: Vec<(Rect, bool)>,
    pub ground: BTreeMap<Pos, Ground>,
    pub traps: BTreeMap<Pos, Trap>,
    pub prizes: Vec<Prize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Prize {
    pub pos: Pos,
    pub item: Item,
    /// Of those that have the same, a hero can take one.
    pub choice: Option<Pos>,
    pub price: Option<u32>,
}

impl Dressing {
    /// `taken` are the cells that hold other loot.
    pub fn new(
        seed: &Seed,
        depth: u32,
        level: &Level,
        content: &Content,
        taken: Vec<Pos>,
        monsters: &[Birth],
    ) -> Self {
        let rng = seed.rng(Stream::Dressing { depth });
        let mut dresser = Dresser { level, content, depth, rng, taken, laid: Self::default() };
        dresser.choices();
        dresser.places();
        dresser.ambient();
        dresser.patches();
        dresser.taken.extend(monsters.iter().map(|birth| birth.pos));
        dresser.strew(monsters);
        dresser.props();
        dresser.traps();
        dresser.laid
    }

    pub fn has_prop(&self, pos: Pos, content: &Content) -> bool {
        self.ground.get(&pos).is_some_and(|&it| content.grounds[it].layer == Layer::Prop)
    }
}

struct Dresser<'a> {
    level: &'a Level,
    content: &'a Content,
    depth: u32,
    rng: ChaCha8Rng,
    taken: Vec<Pos>,
    laid: Dressing,
}

impl Dresser<'_> {
    /// The first room and the last are lit, unless that is a place which is not.
    fn ambient(&mut self) {
        let Some(light) = &self.content.light else { return };
        let (rooms, dark) = (&self.level.rooms, on_floor(&light.dark_rooms, self.depth).0 as u32);
        self.laid
            .ambient
            .push((self.level.tiles.bounds(), !on_floor(&light.dark_hallways, self.depth)));
        for (nth, room) in rooms.iter().enumerate() {
            let is_lit = match room.place {
                Some(place) => !self.content.places[place].dark,
                None => nth == 0 || nth == rooms.len() - 1 || !self.rng.random_ratio(dark, 100),
            };
            self.laid.ambient.push((room.bounds, is_lit));
        }
    }

    fn is_bare(&self, pos: Pos) -> bool {
        matches!(self.level.tiles[pos], Tile::Stone | Tile::Dirt | Tile::Grass)
            && !self.taken.contains(&pos)
    }

    fn patches(&mut self) {
        let rooms: Vec<_> = self.level.rooms[1..].iter().filter(|it| it.place.is_none()).collect();
        for (kind, row) in self.content.grounds.iter().filter(|(_, it)| it.layer != Layer::Prop) {
            for _ in 0..on_floor(&row.patches, self.depth) {
                let Some(room) = rooms.choose(&mut self.rng) else { continue };
                let bare: Vec<_> = room.bounds.cells().filter(|&pos| self.is_bare(pos)).collect();
                let Some(&heart) = bare.choose(&mut self.rng) else { continue };
                let size = self.rng.random_range(PATCH_CELLS);
                // Some cells are passed over, or every patch would be a square.
                let ragged = |pos| bare.contains(&pos) && self.rng.random_ratio(2, 3);
                let patch = flood(self.level.tiles.bounds(), heart, 2, ragged).take(size);
                self.laid.ground.extend(patch.map(|reached| (reached.pos, kind)));
            }
        }
    }

    fn strew(&mut self, monsters: &[Birth]) {
        let Some(strews) = &self.content.tribe.strews else { return };
        for room in self.level.ordinary_rooms() {
            for sleeper in monsters.iter().filter(|it| it.asleep && room.bounds.contains(it.pos)) {
                let around = Rect::around(sleeper.pos, 2).intersection(room.bounds).cells();
                let bare: Vec<_> = around.filter(|&pos| self.is_bare(pos)).collect();
                let cells =
                    bare.sample(&mut self.rng, on_floor(&strews.cells, self.depth) as usize);
                self.laid.ground.extend(cells.map(|&pos| (pos, strews.ground)));
            }
        }
    }

    /// Each has open floor all round it, so none can block a way. They go to the rooms in turn.
    fn props(&mut self) {
        let rows = self.content.grounds.iter().filter(|(_, it)| it.layer == Layer::Prop);
        let counts = rows.map(|(prop, row)| (prop, row.patches));
        for (prop, room) in self.deal(counts) {
            let is_open = |pos: Pos| {
                self.level.tiles[pos].is_walkable() && !self.laid.has_prop(pos, self.content)
            };
            let fits = |&pos: &Pos| self.is_bare(pos) && Rect::around(pos, 1).cells().all(is_open);
            let cells: Vec<_> = room.grown(-1).cells().filter(fits).collect();
            if let Some(&pos) = cells.choose(&mut self.rng) {
                self.taken.push(pos);
                self.laid.ground.insert(pos, prop);
            }
        }
    }

    /// None lies by a wall, so there is always a way round.
    fn traps(&mut self) {
        let counts = self.content.traps.iter().map(|(trap, row)| (trap, row.count));
        for (trap, room) in self.deal(counts) {
            let cells: Vec<_> =
                self.level.inner_cells(room).filter(|&pos| self.is_bare(pos)).collect();
            if let Some(&pos) = cells.choose(&mut self.rng) {
                self.taken.push(pos);
                self.laid.traps.insert(pos, trap);
            }
        }
    }

    /// So many of each thing, shared out evenly among the ordinary rooms.
    fn deal<T: Clone>(&mut self, counts: impl Iterator<Item = (T, ByFloor)>) -> Vec<(T, Rect)> {
        let things = counts.flat_map(|(thing, count)| {
            std::iter::repeat_n(thing, on_floor(&count, self.depth) as usize)
        });
        let things: Vec<_> = things.collect();
        let rooms = self.level.ordinary_rooms().iter().filter(|_| !things.is_empty());
        let mut rooms: Vec<_> = rooms.map(|room| room.bounds).collect();
        rooms.shuffle(&mut self.rng);
        things.into_iter().zip(rooms.into_iter().cycle()).collect()
    }

    fn places(&mut self) {
        let mut offered = Vec::new();
        for (room, pos, spot) in self.level.spots(self.content) {
            self.laid.ground.extend(spot.ground.map(|it| (pos, it)));
            self.laid.traps.extend(spot.trap.map(|it| (pos, it)));
            let drawn = spot.offer.and_then(|offer| self.draw_item(offer, &offered));
            offered.extend(drawn);
            let (choice, price) =
                (spot.choice.then_some(room.bounds.centre()), spot.price.map(|it| it.0 as u32));
            let items = spot.items.iter().copied().chain(drawn);
            self.laid.prizes.extend(items.map(|item| Prize { pos, item, choice, price }));
        }
    }

    /// Each lies in a row in a room of its own, with a cell between its items to walk through. Every
    /// dead end has one, however many the pack asks for.
    fn choices(&mut self) {
        let count = on_floor(&self.content.gear.choices, self.depth) as usize;
        let mut rooms: Vec<_> = self.level.ordinary_rooms().iter().filter(|_| count > 0).collect();
        rooms.shuffle(&mut self.rng);
        rooms.sort_by_key(|room| room.hallways > 1);
        let mut made = 0;
        for room in rooms {
            if made >= count && room.hallways > 1 {
                break;
            }
            let mut items = Vec::new();
            for _ in 0..self.rng.random_range(2..=3) {
                let item =
                    self.draw_item(if made % 2 == 0 { Offer::Gear } else { Offer::Supply }, &items);
                items.extend(item);
            }
            made += usize::from(
                (1..=items.len()).rev().any(|many| self.lay_row(&items[..many], room.bounds)),
            );
        }
    }

    /// Returns whether the room has space for them.
    fn lay_row(&mut self, items: &[Item], room: Rect) -> bool {
        let inner: Vec<_> = self.level.inner_cells(room).collect();
        let row = |first: Pos| (0..items.len() as i32).map(move |nth| first.offset(2 * nth, 0));
        let fits =
            |&first: &Pos| row(first).all(|it| inner.contains(&it) && !self.taken.contains(&it));
        let places: Vec<_> = inner.iter().copied().filter(fits).collect();
        let Some(&first) = places.choose(&mut self.rng) else { return false };
        self.taken.extend(row(first));
        let choice = (items.len() > 1).then_some(first);
        self.laid.prizes.extend(row(first).zip(items).map(|(pos, &item)| Prize {
            pos,
            item,
            choice,
            price: None,
        }));
        true
    }

    fn draw_item(&mut self, offer: Offer, but: &[Item]) -> Option<Item> {
        let kinds = &self.content.items;
        let weight = |item: &Item| {
            let suits = kinds[*item].is_gear() == (offer == Offer::Gear) && !but.contains(item);
            if suits { on_floor(&kinds[*item].offered, self.depth) } else { 0 }
        };
        kinds.ids().choose_weighted(&mut self.rng, weight).ok().copied()
    }
}
