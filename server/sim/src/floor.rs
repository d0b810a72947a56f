//! One floor in play: its tiles, monsters, loot and fires.

use std::collections::BTreeMap;
use std::num::NonZeroU16;

use deepwarren_protocol::{ActorId, Grid, HazardKind, Pos};
use serde::{Deserialize, Serialize};

use crate::body::Flame;
use crate::item::Item;
use crate::level::LevelType;
use crate::monster::{Mind, Monster};
use crate::pack::Bundle;
use crate::plan::{Birth, Plan};
use crate::rules::Rules;
use crate::stored::{count, small};
use crate::tile::Tile;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Floor {
    pub depth: u32,
    pub level: LevelType,
    #[serde(with = "crate::stored::glyph_rows")]
    pub tiles: Grid<Tile>,
    /// Where heroes arrive, in the order in which they join.
    pub starts: Vec<Pos>,
    /// Drawn by a player, so its monsters are exactly as listed and do not grow with the party.
    pub custom: bool,
    /// In turn order: by birthplace, then the summoned. The dead keep their place, so indices hold.
    pub monsters: Vec<Monster>,
    /// One more than the index of the living monster on each cell.
    #[serde(skip)]
    occupants: Grid<Option<NonZeroU16>>,
    pub loot: Vec<Find>,
    #[serde(with = "crate::stored::pairs")]
    pub fires: BTreeMap<Pos, Fire>,
    /// How many rounds have resolved here.
    #[serde(deserialize_with = "count")]
    pub rounds: u32,
}

/// Items on the floor. Each hero takes its own, so nobody can steal.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Find {
    pub pos: Pos,
    pub item: Item,
    pub bundle: Bundle,
    pub claim: Claim,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Claim {
    /// One for each hero, bar those who have had theirs.
    Everyone { but: Vec<ActorId> },
    /// Thrown, or left over from a full pack.
    Left(ActorId),
    /// Put down on purpose, so not taken by merely stepping here.
    Dropped(ActorId),
}

impl Find {
    pub fn for_everyone(pos: Pos, item: Item, count: u32) -> Self {
        Self { pos, item, bundle: Bundle::of(count), claim: Claim::Everyone { but: Vec::new() } }
    }

    pub fn is_for(&self, hero: ActorId) -> bool {
        match &self.claim {
            Claim::Everyone { but } => !but.contains(&hero),
            Claim::Left(owner) | Claim::Dropped(owner) => *owner == hero,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Fire {
    pub flame: Flame,
    /// How many more cells of short grass it can cross.
    #[serde(deserialize_with = "small")]
    pub vigour: i32,
}

impl Floor {
    pub fn planned(plan: Plan, depth: u32, rules: &Rules) -> Self {
        let Plan { level, monsters, loot } = plan;
        let mut floor =
            Self::new(depth, level.kind, level.tiles, vec![level.start], monsters, rules);
        let finds = loot.into_iter().map(|(pos, item, count)| Find::for_everyone(pos, item, count));
        floor.loot.extend(finds);
        floor
    }

    pub fn new(
        depth: u32,
        level: LevelType,
        tiles: Grid<Tile>,
        starts: Vec<Pos>,
        mut births: Vec<Birth>,
        rules: &Rules,
    ) -> Self {
        let mut floor = Self {
            depth,
            level,
            occupants: Grid::new(tiles.width(), tiles.height(), None),
            tiles,
            starts,
            custom: false,
            monsters: Vec::with_capacity(births.len()),
            loot: Vec::new(),
            fires: BTreeMap::new(),
            rounds: 0,
        };
        births.sort_by_key(|birth| birth.pos);
        for Birth { species, pos, asleep } in births {
            let mind = if asleep { Mind::Asleep } else { Mind::IDLE };
            floor.add_monster(Monster { mind, ..Monster::new(species, pos, depth, 0, rules) });
        }
        floor
    }

    /// Fills the occupancy grid of a floor that was read back. None if monsters clash or stray.
    pub fn index_monsters(&mut self) -> Option<()> {
        self.occupants = Grid::new(self.tiles.width(), self.tiles.height(), None);
        for (index, monster) in self.monsters.iter().enumerate() {
            let slot = NonZeroU16::new(u16::try_from(index + 1).ok()?);
            let occupant = self.occupants.get_mut(monster.pos())?;
            if monster.is_alive() && std::mem::replace(occupant, slot).is_some() {
                return None;
            }
        }
        Some(())
    }

    /// Beyond the edge is wall.
    pub fn tile(&self, pos: Pos) -> Tile {
        self.tiles.get(pos).copied().unwrap_or(Tile::Wall)
    }

    pub fn monster_at(&self, pos: Pos) -> Option<usize> {
        self.occupants.get(pos).copied().flatten().map(|slot| usize::from(slot.get()) - 1)
    }

    /// The living monsters with their indices, in turn order.
    pub fn living(&self) -> impl Iterator<Item = (usize, &Monster)> {
        self.monsters.iter().enumerate().filter(|(_, monster)| monster.is_alive())
    }

    pub fn add_monster(&mut self, monster: Monster) -> usize {
        let pos = monster.pos();
        self.monsters.push(monster);
        let slot = u16::try_from(self.monsters.len()).expect("births and calls are limited");
        self.occupants[pos] = NonZeroU16::new(slot);
        self.monsters.len() - 1
    }

    pub fn move_monster(&mut self, index: usize, to: Pos) {
        let from = std::mem::replace(&mut self.monsters[index].body.pos, to);
        self.occupants[to] = self.occupants[from].take();
    }

    /// Frees a dead monster's cell, and takes its marks off the floor.
    pub fn bury(&mut self, index: usize) {
        let monster = &mut self.monsters[index];
        monster.windup = None;
        self.occupants[monster.body.pos] = None;
    }

    /// Every cell where a blow will land.
    pub fn marks(&self) -> impl Iterator<Item = (Pos, HazardKind)> {
        let windups = self.monsters.iter().filter_map(|monster| monster.windup.as_ref());
        windups.flat_map(|windup| windup.cells.iter().map(|&pos| (pos, windup.hazard)))
    }

    /// Every cell that burns or is marked.
    pub fn hazards(&self) -> impl Iterator<Item = (Pos, HazardKind)> {
        self.fires.keys().map(|&pos| (pos, HazardKind::Fire)).chain(self.marks())
    }

    pub fn is_hazard(&self, pos: Pos) -> bool {
        self.fires.contains_key(&pos) || self.marks().any(|(marked, _)| marked == pos)
    }

    /// Adds to a like find on that cell if there is one, so that the list cannot grow without end.
    pub fn leave(&mut self, find: Find) {
        let like = |old: &&mut Find| {
            (old.pos, old.item, &old.claim) == (find.pos, find.item, &find.claim)
                && old.bundle.enchantment == find.bundle.enchantment
        };
        match self.loot.iter_mut().find(like) {
            Some(old) => old.bundle.count = old.bundle.count.saturating_add(find.bundle.count),
            None => self.loot.push(find),
        }
    }
}
