//! One floor in play: its tiles, monsters, loot and ground.

use std::collections::BTreeMap;

use deepwarren_protocol::{ActorId, Grid, Pos, Rect, flight};
use serde::{Deserialize, Serialize};

use crate::content::Content;
use crate::content::grounds::{Ground, Layer};
use crate::content::ids::Id;
use crate::content::level_types::LevelType;
use crate::content::mechanics::Mark;
use crate::content::places::{Place, Trap};
use crate::mapgen::dressing::Prize;
use crate::mapgen::plan::Plan;
use crate::mapgen::population::Birth;
use crate::terrain::bits::Bits;
use crate::terrain::sight::{Field, Opacity};
use crate::terrain::tile::Tile;
use crate::world::coats::{Coat, Coats};
use crate::world::find::{Claim, Find};
use crate::world::inventory::Bundle;
use crate::world::light::Lighting;
use crate::world::monster::{Mind, Monster};
use crate::world::stored::count;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Floor {
    pub depth: u32,
    pub level: LevelType,
    #[serde(with = "crate::world::stored::glyph_rows")]
    pub tiles: Grid<Tile>,
    /// Kept true to `tiles` by [`Floor::set_tile`].
    #[serde(skip)]
    pub opacity: Opacity,
    /// Where heroes arrive, in the order in which they join.
    pub starts: Vec<Pos>,
    /// Drawn by a player, so its monsters are exactly as listed and do not grow with the party.
    pub custom: bool,
    /// In turn order: by birthplace, then the summoned. The dead keep their place, so indices hold.
    pub monsters: Vec<Monster>,
    /// The cells of the living monsters.
    #[serde(skip)]
    pub occupied: Bits,
    pub loot: Vec<Find>,
    pub coats: Coats,
    #[serde(default)]
    pub clouds: Coats,
    #[serde(
        default,
        skip_serializing_if = "BTreeMap::is_empty",
        with = "crate::world::stored::pairs"
    )]
    pub traps: BTreeMap<Pos, LaidTrap>,
    /// Its special rooms, and its hall.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub places: Vec<(Rect, Place)>,
    /// Boxes that are lit or dark of themselves, each painted over those before it.
    #[serde(default)]
    pub ambient: Vec<(Rect, bool)>,
    /// Kept true by [`Floor::relight`].
    #[serde(skip)]
    pub lighting: Option<Box<Lighting>>,
    /// How many rounds have resolved here.
    #[serde(deserialize_with = "count")]
    pub rounds: u32,
}

/// A trap that nobody has set off.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct LaidTrap {
    pub trap: Trap,
    /// It is shown to whoever sees its cell.
    pub found: bool,
}

impl Floor {
    pub fn planned(plan: Plan, depth: u32, content: &Content) -> Self {
        let Plan { level, monsters, loot, dressing } = plan;
        let places =
            level.rooms.iter().filter_map(|room| Some((room.bounds, room.place?))).collect();
        let mut floor =
            Self::new(depth, level.kind, level.tiles, vec![level.start], monsters, content);
        let finds = loot.into_iter().map(|(pos, item, count)| Find::for_everyone(pos, item, count));
        floor.loot.extend(finds);
        floor.loot.extend(dressing.prizes.into_iter().map(|Prize { pos, item, choice, price }| {
            Find {
                choice,
                price,
                ..Find::for_everyone(pos, item, content.items[item].bundle as u32)
            }
        }));
        for (pos, ground) in dressing.ground {
            floor.furnish(pos, Coat::new(ground, 0, None, content), content);
        }
        floor.traps.extend(
            dressing.traps.into_iter().map(|(pos, trap)| (pos, LaidTrap { trap, found: false })),
        );
        floor.places = places;
        floor.ambient = dressing.ambient;
        floor.lighting = Lighting::of(&floor, content);
        floor
    }

    pub fn new(
        depth: u32,
        level: LevelType,
        tiles: Grid<Tile>,
        starts: Vec<Pos>,
        mut births: Vec<Birth>,
        content: &Content,
    ) -> Self {
        let mut floor = Self {
            depth,
            level,
            opacity: Opacity::of(&tiles),
            occupied: Bits::empty(tiles.bounds()),
            tiles,
            starts,
            custom: false,
            monsters: Vec::with_capacity(births.len()),
            loot: Vec::new(),
            coats: Coats::default(),
            clouds: Coats::default(),
            traps: BTreeMap::new(),
            places: Vec::new(),
            ambient: Vec::new(),
            lighting: None,
            rounds: 0,
        };
        births.sort_by_key(|birth| birth.pos);
        for Birth { species, pos, asleep } in births {
            let mind = if asleep { Mind::Asleep } else { Mind::IDLE };
            floor.add_monster(Monster { mind, ..Monster::new(species, pos, depth, 0, content) });
        }
        floor
    }

    /// Works out what is not stored, for a floor that was read back. None if monsters clash or stray.
    pub fn index(&mut self, content: &Content) -> Option<()> {
        self.opacity = Opacity::of(&self.tiles);
        for (pos, _) in self.clouds.iter().filter(|(_, cloud)| cloud.obscures) {
            self.opacity.set(pos, true);
        }
        self.lighting = Lighting::of(self, content);
        self.occupied = Bits::empty(self.tiles.bounds());
        let placed = self.monsters.iter().all(|monster| {
            self.tiles.get(monster.pos()).is_some()
                && (!monster.is_alive() || self.occupied.insert(monster.pos()))
        });
        placed.then_some(())
    }

    /// Beyond the edge is wall.
    pub fn tile(&self, pos: Pos) -> Tile {
        self.tiles.get(pos).copied().unwrap_or(Tile::Wall)
    }

    /// Returns whether that changes what can be seen past it.
    pub fn set_tile(&mut self, pos: Pos, tile: Tile) -> bool {
        let old = std::mem::replace(&mut self.tiles[pos], tile);
        debug_assert!(tile.is_walkable() || !old.is_walkable(), "the way down must stay open");
        let changes_sight = old.is_opaque() != tile.is_opaque();
        if changes_sight {
            self.set_opaque(pos, tile.is_opaque() || self.is_obscured(pos));
        }
        changes_sight
    }

    fn set_opaque(&mut self, pos: Pos, opaque: bool) {
        self.opacity.set(pos, opaque);
        self.lighting.iter_mut().for_each(|lighting| lighting.reshaped.push(pos));
    }

    /// The surfaces, and then the clouds.
    pub fn grounds(&self) -> impl Iterator<Item = (Pos, &Coat)> {
        self.coats.iter().chain(self.clouds.iter())
    }

    /// Likewise, but only in an area.
    pub fn grounds_near(&self, area: Rect) -> impl Iterator<Item = (Pos, &Coat)> {
        self.coats.within(area).chain(self.clouds.within(area))
    }

    pub fn layer(&self, layer: Layer) -> &Coats {
        if layer == Layer::Cloud { &self.clouds } else { &self.coats }
    }

    /// Lays ground on a floor that is not yet in play, with a footing if it is a prop.
    pub fn furnish(&mut self, pos: Pos, coat: Coat, content: &Content) {
        if content.grounds[coat.ground].layer == Layer::Prop {
            self.tiles[pos] = Tile::Footing;
        }
        self.lay(pos, coat, content);
    }

    /// Puts ground in place of any in its layer. Returns whether that changes what can be seen.
    pub fn lay(&mut self, pos: Pos, coat: Coat, content: &Content) -> bool {
        self.replace(pos, content.grounds[coat.ground].layer, Some(coat))
    }

    /// Likewise; with none, the layer is left bare.
    pub fn replace(&mut self, pos: Pos, layer: Layer, coat: Option<Coat>) -> bool {
        let was_obscured = self.is_obscured(pos);
        let coats = if layer == Layer::Cloud { &mut self.clouds } else { &mut self.coats };
        let old = coats.replace(pos, coat);
        if old.map(|it| it.ground) != coat.map(|it| it.ground) {
            self.lighting.iter_mut().for_each(|lighting| lighting.relaid.push(pos));
        }
        let changes_sight = was_obscured != self.is_obscured(pos);
        if changes_sight {
            self.set_opaque(pos, !was_obscured || self.tile(pos).is_opaque());
        }
        changes_sight
    }

    /// The surface of a cell: what has been laid there, or else what shallow water counts as.
    #[inline]
    pub fn surface(&self, pos: Pos, content: &Content) -> Option<Coat> {
        let water = || content.physics.water.filter(|_| self.tile(pos) == Tile::ShallowWater);
        self.coats.get(pos).copied().or_else(|| Some(Coat::new(water()?, 0, None, content)))
    }

    /// What an actor on a cell is in: its [surface](Floor::surface), and then its cloud.
    #[inline]
    pub fn surface_and_cloud(&self, pos: Pos, content: &Content) -> [Option<Coat>; 2] {
        [self.surface(pos, content), self.clouds.get(pos).copied()]
    }

    /// What has been laid on a cell, in either layer.
    #[inline]
    pub fn laid_at(&self, pos: Pos) -> impl Iterator<Item = &Coat> {
        [&self.coats, &self.clouds].into_iter().filter_map(move |layer| layer.get(pos))
    }

    pub fn found_trap_at(&self, pos: Pos) -> Option<Trap> {
        self.traps.get(&pos).filter(|it| it.found).map(|it| it.trap)
    }

    pub fn prop_at(&self, pos: Pos) -> Option<Ground> {
        self.coats.get(pos).filter(|_| self.tile(pos) == Tile::Footing).map(|coat| coat.ground)
    }

    /// Whether a cell has that ground.
    pub fn has(&self, pos: Pos, ground: Ground) -> bool {
        self.laid_at(pos).any(|it| it.ground == ground)
    }

    /// The cells of the fires, and of the props that burn.
    pub fn flames(&self, area: Rect, content: &Content) -> impl Iterator<Item = Pos> {
        let flames =
            self.coats.within(area).filter(|(_, it)| content.grounds[it.ground].is_flame());
        flames.map(|(pos, _)| pos)
    }

    /// Whether its ground is a danger.
    pub fn has_hazardous_ground(&self, pos: Pos) -> bool {
        self.laid_at(pos).any(|it| it.is_hazard)
    }

    /// The edge keeps everyone in, so it cannot be dug.
    pub fn is_diggable(&self, pos: Pos) -> bool {
        self.tile(pos) == Tile::Wall && self.tiles.bounds().grown(-1).contains(pos)
    }

    pub fn monster_at(&self, pos: Pos) -> Option<usize> {
        let is_there = |monster: &Monster| monster.pos() == pos && monster.is_alive();
        self.occupied.contains(pos).then(|| self.monsters.iter().position(is_there))?
    }

    /// The living monsters with their indices, in turn order.
    pub fn living(&self) -> impl Iterator<Item = (usize, &Monster)> {
        self.monsters.iter().enumerate().filter(|(_, monster)| monster.is_alive())
    }

    pub fn add_monster(&mut self, monster: Monster) -> usize {
        self.occupied.insert(monster.pos());
        self.monsters.push(monster);
        self.monsters.len() - 1
    }

    pub fn move_monster(&mut self, index: usize, to: Pos) {
        let from = std::mem::replace(&mut self.monsters[index].body.pos, to);
        self.monsters[index].facing = None;
        self.occupied.remove(from);
        self.occupied.insert(to);
    }

    /// Frees a dead monster's cell, takes its marks off the floor, and leaves what it stole.
    pub fn bury(&mut self, index: usize) {
        let monster = &mut self.monsters[index];
        monster.windup = None;
        let (pos, booty) = (monster.body.pos, monster.booty.take());
        self.occupied.remove(pos);
        if let Some((item, owner)) = booty.filter(|_| self.tile(pos).is_walkable()) {
            self.leave(Find::new(pos, item, Bundle::of(1), Claim::Left(owner)));
        }
    }

    /// Every cell where a blow will land.
    pub fn marks(&self) -> impl Iterator<Item = (Pos, Id<Mark>)> {
        let windups = self.monsters.iter().filter_map(|monster| monster.windup.as_ref());
        windups.flat_map(|windup| windup.cells.iter().map(|&pos| (pos, windup.mark)))
    }

    /// Every cell that is marked, and those of an area whose ground is a danger.
    pub fn hazards(&self, area: Rect) -> impl Iterator<Item = Pos> {
        let grounds =
            self.grounds_near(area).filter(|(_, coat)| coat.is_hazard).map(|(pos, _)| pos);
        grounds.chain(self.marks().map(|(pos, _)| pos))
    }

    pub fn is_hazard(&self, pos: Pos) -> bool {
        self.has_hazardous_ground(pos) || self.is_marked(pos)
    }

    pub fn is_marked(&self, pos: Pos) -> bool {
        self.marks().any(|(marked, _)| marked == pos)
    }

    /// Makes all that was one hero's another's: its claims, and the ground and statuses that it made.
    pub fn pass_on(&mut self, from: ActorId, to: ActorId) {
        let claimants = self.loot.iter_mut().flat_map(|find| match &mut find.claim {
            Claim::Everyone { but } => &mut but[..],
            Claim::Left(id) | Claim::Dropped(id) | Claim::Offered(id) => std::slice::from_mut(id),
        });
        let robbed = self.monsters.iter_mut().filter_map(|it| it.booty.as_mut());
        robbed.filter(|it| it.1 == from).for_each(|it| it.1 = to);
        let statuses = self.monsters.iter_mut().flat_map(|it| &mut it.body.statuses);
        let makers = statuses.map(|it| &mut it.maker);
        let makers = makers
            .chain(self.coats.iter_mut().chain(self.clouds.iter_mut()).map(|it| &mut it.maker))
            .flatten();
        claimants.chain(makers).filter(|id| **id == from).for_each(|id| *id = to);
    }

    /// The cells that a hero's missile crosses, from its own. Only those that it sees count, so a
    /// throw can be foretold and reveals nothing. It flies over allies.
    pub fn flight(&self, from: Pos, sees: &Field, at: Pos) -> Vec<Pos> {
        let mut cells = vec![from];
        for pos in flight(from, at).filter(|&pos| sees.contains(pos)) {
            cells.push(pos);
            if self.tile(pos).is_cover() || self.monster_at(pos).is_some() {
                break;
            }
        }
        cells
    }

    /// Whether an enemy or a hazard is in that field.
    pub fn shows_danger(&self, field: &Field) -> bool {
        self.living()
            .map(|(_, it)| it.pos())
            .chain(self.hazards(field.bounds()))
            .any(|pos| field.contains(pos))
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
