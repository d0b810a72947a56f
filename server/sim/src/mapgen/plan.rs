//! A floor as the first hero finds it: a level, with its monsters and loot in place.

#[cfg(test)]
mod tests;

use deepwarren_protocol::{Pos, Rect, Usage};
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_chacha::ChaCha8Rng;

use crate::content::Content;
use crate::content::items::Item;
use crate::content::level_types::LevelType;
use crate::content::monsters::Species;
use crate::content::numbers::on_floor;
use crate::mapgen::dressing::Dressing;
use crate::mapgen::level::{self, Flaw, Level, Room};
use crate::mapgen::seed::{Seed, Stream};
use crate::terrain::sight::{Field, Opacity};
use crate::terrain::tile::Tile;

/// Guards stand this close to the way down.
const GUARD_STEPS: i32 = 3;
/// A swimmer starts only where this many cells around it are water, so that it has room to swim.
const SWIMMING_WATER: usize = 5;

/// A monster before the game starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Birth {
    pub species: Species,
    pub pos: Pos,
    pub asleep: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Plan {
    pub level: Level,
    /// In reading order.
    pub monsters: Vec<Birth>,
    /// Each with how many lie there.
    pub loot: Vec<(Pos, Item, u32)>,
    pub dressing: Dressing,
}

impl Plan {
    pub fn new(
        seed: &Seed,
        depth: u32,
        kind: Option<LevelType>,
        content: &Content,
        sight: i32,
    ) -> Self {
        let level = level::generate(seed, depth, kind, content);
        let monsters = Muster::new(seed, depth, &level, content, sight).fill_rooms();
        let loot = scatter_loot(seed, depth, &level, content);
        let taken = loot.iter().map(|&(pos, ..)| pos).collect();
        let dressing = Dressing::new(seed, depth, &level, content, taken);
        Self { level, monsters, loot, dressing }
    }

    /// Checks the level, and that everything on it is where it may be.
    pub fn check(&self, depth: u32, content: &Content) -> Result<(), Flaw> {
        let Level { tiles, start, goal, .. } = &self.level;
        self.level.check(depth)?;
        let places = |is_wrong: &dyn Fn(&Birth) -> bool| {
            self.monsters.iter().find(|birth| is_wrong(birth)).map(|birth| birth.pos)
        };
        let seen = Field::new(&Opacity::of(tiles), *start, content.sight);
        Flaw::if_any("a monster is in sight of the arrival", places(&|it| seen.contains(it.pos)))?;
        let is_stuck = |it: &Birth| {
            !tiles[it.pos].is_standable() || !content.monsters[it.species].can_enter(tiles[it.pos])
        };
        Flaw::if_any("a monster is on a tile that it cannot stand on", places(&is_stuck))?;
        let leads = |it: &Birth| {
            it.species == on_floor(&content.tribe.leaders, depth) && it.pos.steps_to(*goal) <= 1
        };
        Flaw::unless(places(&leads).is_some(), "the leader is missing", *goal)?;

        let loot = || self.loot.iter().map(|&(pos, ..)| pos);
        Flaw::if_any("loot is out of reach", loot().filter(|&pos| !tiles[pos].is_walkable()))?;
        let shared = self.monsters.windows(2).filter(|pair| pair[0].pos == pair[1].pos);
        Flaw::if_any("two monsters share a tile", shared.map(|pair| pair[0].pos))
    }
}

struct Muster<'a> {
    level: &'a Level,
    content: &'a Content,
    depth: u32,
    rng: ChaCha8Rng,
    /// From the arrival tile and from those around it, where the rest of a party lands.
    seen_on_arrival: Vec<Field>,
    monsters: Vec<Birth>,
}

impl<'a> Muster<'a> {
    fn new(seed: &Seed, depth: u32, level: &'a Level, content: &'a Content, sight: i32) -> Self {
        let (landing, opacity) = (Rect::around(level.start, 1).cells(), Opacity::of(&level.tiles));
        let seen_on_arrival = landing.map(|pos| Field::new(&opacity, pos, sight)).collect();
        let rng = seed.rng(Stream::Monsters { depth });
        Self { level, content, depth, rng, seen_on_arrival, monsters: Vec::new() }
    }

    fn fill_rooms(mut self) -> Vec<Birth> {
        let tribe = &self.content.tribe;
        for room in ordinary_rooms(self.level) {
            if tribe.per_room > 0 && !self.rng.random_ratio(tribe.empty_rooms as u32, 100) {
                // The larger of two rolls, since the tribe is more interesting in company.
                let [one, other] = [(); 2].map(|()| self.rng.random_range(1..=tribe.per_room));
                self.fill(self.free_cells(room.bounds), one.max(other));
            }
        }
        let goal = self.level.goal;
        let mut cells = self.free_cells(Rect::around(goal, GUARD_STEPS + 1));
        cells.retain(|&pos| self.level.tiles[pos] != Tile::Stairs);
        cells.sort_by_key(|pos| pos.distance_squared(goal));
        if !cells.is_empty() {
            let species = on_floor(&tribe.leaders, self.depth);
            self.monsters.push(Birth { species, pos: cells.remove(0), asleep: false });
        }
        self.fill(cells, on_floor(&tribe.guards, self.depth));
        self.monsters.sort_by_key(|birth| birth.pos);
        self.monsters
    }

    fn free_cells(&self, room: Rect) -> Vec<Pos> {
        let is_unseen = |&pos: &Pos| !self.seen_on_arrival.iter().any(|field| field.contains(pos));
        inner_cells(self.level, room).filter(is_unseen).collect()
    }

    fn fill(&mut self, mut cells: Vec<Pos>, count: i32) {
        for _ in 0..count.min(cells.len() as i32) {
            let pos = cells.swap_remove(self.rng.random_range(0..cells.len()));
            let wet = |pos: &Pos| self.level.tiles[*pos].is_wet();
            let swimmable =
                wet(&pos) && pos.neighbours().into_iter().filter(wet).count() >= SWIMMING_WATER;
            let weight = |&species: &Species| {
                let row = &self.content.monsters[species];
                if swimmable || !row.swims { on_floor(&row.weight, self.depth) } else { 0 }
            };
            if let Ok(&species) = self.content.monsters.ids().choose_weighted(&mut self.rng, weight)
            {
                let asleep = self.rng.random_ratio(self.content.tribe.asleep as u32, 100);
                self.monsters.push(Birth { species, pos, asleep });
            }
        }
    }
}

/// All but the start room and the boss room.
pub(super) fn ordinary_rooms(level: &Level) -> &[Room] {
    &level.rooms[1..level.rooms.len() - 1]
}

/// The cells of a room where an actor can stand, less its perimeter.
pub(super) fn inner_cells(level: &Level, room: Rect) -> impl Iterator<Item = Pos> {
    let open = |pos: Pos| !matches!(level.tiles[pos], Tile::Wall | Tile::Tree);
    let inner =
        move |&pos: &Pos| level.tiles[pos].is_standable() && pos.sides().into_iter().all(open);
    room.grown(-1).cells().filter(inner)
}

/// Each find goes to another room while rooms last, so that exploring pays.
fn scatter_loot(
    seed: &Seed,
    depth: u32,
    level: &Level,
    content: &Content,
) -> Vec<(Pos, Item, u32)> {
    let supplies = content.items.iter().flat_map(|(item, supply)| {
        std::iter::repeat_n((item, supply.bundle as u32), on_floor(&supply.finds, depth) as usize)
    });
    let finds =
        gear_on_floor(seed, depth, content).into_iter().map(|item| (item, 1)).chain(supplies);
    let mut rng = seed.rng(Stream::Loot { depth });
    let mut rooms: Vec<_> = ordinary_rooms(level).iter().collect();
    rooms.shuffle(&mut rng);
    let mut loot: Vec<(Pos, Item, u32)> = Vec::new();
    for (nth, (item, count)) in finds.enumerate() {
        let is_free = |&pos: &Pos| {
            let taken = pos == level.goal || loot.iter().any(|find| find.0 == pos);
            !taken && !level.tiles[pos].is_wet()
        };
        // A pack may ask for more loot than the ordinary rooms can hold.
        let in_turn = rooms.iter().copied().cycle().skip(nth).take(rooms.len());
        let pos = in_turn.chain(&level.rooms).find_map(|room| {
            let free: Vec<_> = inner_cells(level, room.bounds).filter(is_free).collect();
            free.choose(&mut rng).copied()
        });
        loot.push((pos.unwrap_or(level.start), item, count));
    }
    loot
}

/// A dungeon offers no weapon or armour twice, and has an order of its own for them.
fn gear_on_floor(seed: &Seed, depth: u32, content: &Content) -> Vec<Item> {
    let (mut rng, mut offers) = (seed.rng(Stream::Gear), Vec::new());
    for (slot, floors) in
        [(Usage::Wield, &content.gear.weapons), (Usage::Wear, &content.gear.armour)]
    {
        let suits = content.items.iter().filter(|(_, row)| row.fills(slot));
        let mut gear: Vec<_> = suits.map(|(item, _)| item).collect();
        gear.shuffle(&mut rng);
        let here = gear.into_iter().zip(floors).filter(|(_, floor)| floor.0 as u32 == depth);
        offers.extend(here.map(|(item, _)| item));
    }
    offers
}
