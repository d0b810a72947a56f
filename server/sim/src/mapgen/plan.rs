//! A floor as the first hero finds it: a level, with its monsters and loot in place.

#[cfg(test)]
mod tests;

use deepwarren_protocol::{Pos, Usage};
use rand::seq::{IndexedRandom, SliceRandom};

use crate::content::Content;
use crate::content::items::Item;
use crate::content::level_types::LevelType;
use crate::content::numbers::on_floor;
use crate::mapgen::dressing::Dressing;
use crate::mapgen::level::{self, Flaw, Level};
use crate::mapgen::population::{Birth, Populator};
use crate::mapgen::seed::{Seed, Stream};
use crate::terrain::sight::{Field, Opacity};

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
        let monsters = Populator::new(seed, depth, &level, content, sight).fill_rooms();
        let loot = scatter_loot(seed, depth, &level, content);
        let taken = loot.iter().map(|&(pos, ..)| pos).collect();
        let dressing = Dressing::new(seed, depth, &level, content, taken, &monsters);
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

        let prizes = || self.dressing.prizes.iter().map(|it| it.pos);
        let loot = || self.loot.iter().map(|&(pos, ..)| pos).chain(prizes());
        Flaw::if_any("loot is out of reach", loot().filter(|&pos| !tiles[pos].is_walkable()))?;
        let props = || {
            self.dressing.ground.keys().copied().filter(|&pos| self.dressing.has_prop(pos, content))
        };
        self.level.check_around(props())?;
        let is_taken =
            |&pos: &Pos| loot().any(|it| it == pos) || places(&|it| it.pos == pos).is_some();
        Flaw::if_any("a prop shares its cell", props().filter(is_taken))?;
        let shared = self.monsters.windows(2).filter(|pair| pair[0].pos == pair[1].pos);
        Flaw::if_any("two monsters share a tile", shared.map(|pair| pair[0].pos))
    }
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
    let mut rooms: Vec<_> = level.ordinary_rooms().iter().collect();
    rooms.shuffle(&mut rng);
    let mut loot: Vec<(Pos, Item, u32)> = Vec::new();
    for (nth, (item, count)) in finds.enumerate() {
        let is_free = |&pos: &Pos| {
            let taken = pos == level.goal || loot.iter().any(|find| find.0 == pos);
            !taken && !level.tiles[pos].is_wet()
        };
        // A pack may ask for more loot than the ordinary rooms can hold.
        let in_turn = rooms.iter().copied().cycle().skip(nth).take(rooms.len());
        let pos =
            in_turn.chain(level.rooms.iter().filter(|it| it.place.is_none())).find_map(|room| {
                let free: Vec<_> = level.inner_cells(room.bounds).filter(is_free).collect();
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
