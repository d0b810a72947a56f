//! A whole floor laid bare, for the `map` command. Nothing that serves players may use it.

use std::sync::Arc;

use deepwarren_protocol::{Pos, Rect};

use crate::content::FLOORS;
use crate::content::level_types::{LevelType, NoSuchFloor, check_floor};
use crate::content::pack::Pack;
use crate::mapgen::level::Flaw;
use crate::mapgen::plan::Plan;
use crate::mapgen::seed::Seed;
use crate::terrain::tile::Tile;

/// A floor as the first hero to reach it finds it.
#[derive(Clone, Debug)]
pub struct Survey {
    plan: Plan,
    depth: u32,
    pack: Arc<Pack>,
}

impl Survey {
    /// The floor at `depth` of the dungeon with that seed; of the type `level` if that is given.
    pub fn with_pack(
        seed: &str,
        depth: u32,
        level: Option<LevelType>,
        pack: Arc<Pack>,
    ) -> Result<Self, NoSuchFloor> {
        check_floor(depth, level)?;
        let plan = Plan::new(&Seed::new(seed), depth, level, &pack.content, pack.content.sight);
        Ok(Self { plan, depth, pack })
    }

    /// Its level type.
    pub fn level(&self) -> LevelType {
        self.plan.level.kind
    }

    /// All of its cells.
    pub fn bounds(&self) -> Rect {
        self.plan.level.tiles.bounds()
    }

    /// The glyph of a tile, if the floor has that cell.
    pub fn glyph(&self, pos: Pos) -> Option<char> {
        let is_prop = self.plan.dressing.has_prop(pos, &self.pack.content);
        self.plan
            .level
            .tiles
            .get(pos)
            .map(|&tile| if is_prop { Tile::Footing } else { tile }.glyph())
    }

    /// Where heroes arrive.
    pub fn start(&self) -> Pos {
        self.plan.level.start
    }

    /// The way down. The last floor has none.
    pub fn stairs(&self) -> Option<Pos> {
        (self.depth < FLOORS).then_some(self.plan.level.goal)
    }

    /// The type and bounding box of each room: the start room first, the boss room last.
    pub fn rooms(&self) -> impl Iterator<Item = (&'static str, Rect)> {
        self.plan.level.rooms.iter().map(|room| (room.kind.name(), room.bounds))
    }

    /// The id and bounding box of each special room, and of the hall.
    pub fn places(&self) -> impl Iterator<Item = (&'static str, Rect)> {
        self.plan.level.rooms.iter().filter_map(|room| Some((room.place?.name(), room.bounds)))
    }

    /// The kind and place of each cell of ground, and of each prop.
    pub fn grounds(&self) -> impl Iterator<Item = (&'static str, Pos)> {
        self.plan.dressing.ground.iter().map(|(&pos, ground)| (ground.name(), pos))
    }

    /// The kind and place of each trap.
    pub fn traps(&self) -> impl Iterator<Item = (&'static str, Pos)> {
        self.plan.dressing.traps.iter().map(|(&pos, trap)| (trap.name(), pos))
    }

    /// The kind and place of each monster.
    pub fn monsters(&self) -> impl Iterator<Item = (&'static str, Pos)> {
        self.plan.monsters.iter().map(|birth| (birth.species.name(), birth.pos))
    }

    /// The kind and place of each find, and how many lie there.
    pub fn loot(&self) -> impl Iterator<Item = (&'static str, Pos, u32)> {
        let (items, prizes) = (&self.pack.content.items, self.plan.dressing.prizes.iter());
        let prizes = prizes.map(|it| (it.pos, it.item, items[it.item].bundle as u32));
        let all = self.plan.loot.iter().copied().chain(prizes);
        all.map(|(pos, item, count)| (item.name(), pos, count))
    }

    /// Checks what every floor promises, of its tiles and of what stands on them.
    pub fn check(&self) -> Result<(), Flaw> {
        self.plan.check(self.depth, &self.pack.content)
    }
}
