//! A floor as the first hero finds it: a level, with its monsters and loot in place.

#[cfg(test)]
mod tests;

use deepwarren_protocol::{Pos, Rect};
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_chacha::ChaCha8Rng;

use crate::item::Item;
use crate::level::{self, Flaw, Level, LevelType, Room};
use crate::rules::Rules;
use crate::rules::numbers::on_floor;
use crate::seed::{Seed, Stream};
use crate::sight::{Field, Opacity};
use crate::species::Species;
use crate::tile::Tile;

/// Guards stand this close to the way down.
const GUARD_STEPS: i32 = 3;
/// An eel starts only where this many cells around it are water, so that it has room to swim.
const EEL_WATER: usize = 5;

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
}

impl Plan {
    pub fn new(seed: &Seed, depth: u32, kind: Option<LevelType>, rules: &Rules) -> Self {
        let level = level::generate(seed, depth, kind, rules);
        let monsters = Muster::new(seed, depth, &level, rules).fill_rooms();
        let loot = scatter_loot(seed, depth, &level, rules);
        Self { level, monsters, loot }
    }

    /// Checks the level, and that everything on it is where it may be.
    pub fn check(&self, depth: u32, sight: i32) -> Result<(), Flaw> {
        let Level { tiles, start, goal, .. } = &self.level;
        self.level.check(depth)?;
        let places = |is_wrong: &dyn Fn(&Birth) -> bool| {
            self.monsters.iter().find(|birth| is_wrong(birth)).map(|birth| birth.pos)
        };
        let seen = Field::new(&Opacity::of(tiles), *start, sight);
        Flaw::if_any("a monster is in sight of the arrival", places(&|it| seen.contains(it.pos)))?;
        let is_stuck =
            |it: &Birth| !tiles[it.pos].is_standable() || !it.species.can_enter(tiles[it.pos]);
        Flaw::if_any("a monster is on a tile that it cannot stand on", places(&is_stuck))?;
        let leads =
            |it: &Birth| it.species == Species::leader_of(depth) && it.pos.steps_to(*goal) <= 1;
        Flaw::unless(places(&leads).is_some(), "the leader is missing", *goal)?;

        let loot = || self.loot.iter().map(|&(pos, ..)| pos);
        Flaw::if_any("loot is out of reach", loot().filter(|&pos| !tiles[pos].is_walkable()))?;
        let shared = self.monsters.windows(2).filter(|pair| pair[0].pos == pair[1].pos);
        Flaw::if_any("two monsters share a tile", shared.map(|pair| pair[0].pos))
    }
}

struct Muster<'a> {
    level: &'a Level,
    rules: &'a Rules,
    depth: u32,
    rng: ChaCha8Rng,
    /// From the arrival tile and from those around it, where the rest of a party lands.
    seen_on_arrival: Vec<Field>,
    monsters: Vec<Birth>,
}

impl<'a> Muster<'a> {
    fn new(seed: &Seed, depth: u32, level: &'a Level, rules: &'a Rules) -> Self {
        let (landing, opacity) = (Rect::around(level.start, 1).cells(), Opacity::of(&level.tiles));
        let seen_on_arrival = landing.map(|pos| Field::new(&opacity, pos, rules.sight)).collect();
        let rng = seed.rng(Stream::Monsters { depth });
        Self { level, rules, depth, rng, seen_on_arrival, monsters: Vec::new() }
    }

    fn fill_rooms(mut self) -> Vec<Birth> {
        let tribe = &self.rules.tribe;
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
            let species = Species::leader_of(self.depth);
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
                wet(&pos) && pos.neighbours().into_iter().filter(wet).count() >= EEL_WATER;
            let weight = |&species: &Species| {
                let fits = species != Species::Eel || swimmable;
                if fits { on_floor(&self.rules.monsters[&species].weight, self.depth) } else { 0 }
            };
            if let Ok(&species) = Species::ALL.choose_weighted(&mut self.rng, weight) {
                let asleep = self.rng.random_ratio(self.rules.tribe.asleep as u32, 100);
                self.monsters.push(Birth { species, pos, asleep });
            }
        }
    }
}

/// All but the start room and the boss room.
fn ordinary_rooms(level: &Level) -> &[Room] {
    &level.rooms[1..level.rooms.len() - 1]
}

/// The cells of a room where an actor can stand, less its perimeter.
fn inner_cells(level: &Level, room: Rect) -> impl Iterator<Item = Pos> {
    let open = |pos: Pos| !matches!(level.tiles[pos], Tile::Wall | Tile::Tree);
    let inner =
        move |&pos: &Pos| level.tiles[pos].is_standable() && pos.sides().into_iter().all(open);
    room.grown(-1).cells().filter(inner)
}

/// Each find goes to another room while rooms last, so that exploring pays.
fn scatter_loot(seed: &Seed, depth: u32, level: &Level, rules: &Rules) -> Vec<(Pos, Item, u32)> {
    let supplies = rules.supplies.iter().flat_map(|(&item, supply)| {
        std::iter::repeat_n((item, supply.bundle as u32), on_floor(&supply.finds, depth) as usize)
    });
    let finds = gear_on_floor(seed, depth).map(|item| (item, 1)).chain(supplies);
    let mut rng = seed.rng(Stream::Loot { depth });
    let mut rooms: Vec<_> = ordinary_rooms(level).iter().collect();
    rooms.shuffle(&mut rng);
    let mut loot: Vec<(Pos, Item, u32)> = Vec::new();
    for (nth, (item, count)) in finds.enumerate() {
        let is_free = |&pos: &Pos| {
            let taken = pos == level.goal || loot.iter().any(|find| find.0 == pos);
            !taken && !level.tiles[pos].is_wet()
        };
        // Rules may ask for more loot than the ordinary rooms can hold.
        let in_turn = rooms.iter().copied().cycle().skip(nth).take(rooms.len());
        let pos = in_turn.chain(&level.rooms).find_map(|room| {
            let free: Vec<_> = inner_cells(level, room.bounds).filter(is_free).collect();
            free.choose(&mut rng).copied()
        });
        loot.push((pos.unwrap_or(level.start), item, count));
    }
    loot
}

/// Every dungeon offers each weapon and armour once, in an order of its own.
fn gear_on_floor(seed: &Seed, depth: u32) -> impl Iterator<Item = Item> {
    let mut rng = seed.rng(Stream::Gear);
    let (mut weapons, mut armours) = (Item::WEAPONS, Item::ARMOURS);
    weapons.shuffle(&mut rng);
    armours.shuffle(&mut rng);
    let offers = weapons.into_iter().zip([1, 2, 3]).chain(armours.into_iter().zip([2, 4]));
    offers.filter(move |&(_, floor)| floor == depth).map(|(item, _)| item)
}
