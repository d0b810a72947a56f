//! One floor while an input is being applied: everything that changes it goes through here.

mod actions;
mod blows;
mod ground;
mod loot;
mod senses;
mod sounds;
mod statuses;
mod traps;
mod witness;

use deepwarren_protocol::{ActorId, Pos, Rect};

use crate::content::traits::{Share, Traits};
use crate::content::{Content, limits};
use crate::engine::rules::Budget;
use crate::mapgen::seed::Seed;
use crate::terrain::flood::flood;
use crate::terrain::sight::Field;
use crate::terrain::tile::Tile;
use crate::world::body::{Body, Who, spares};
use crate::world::floor::Floor;
use crate::world::hero::Hero;
use crate::world::ledger::Ledger;
use crate::world::members::Members;
use crate::world::stats::percent_of;

pub(crate) struct Scene<'a> {
    pub seed: &'a Seed,
    pub content: &'a Content,
    /// The pack's, unless a practice dungeon asked for another.
    pub sight: i32,
    pub budget: Budget,
    pub ledger: &'a mut Ledger,
    pub floor: &'a mut Floor,
    /// All of the dungeon's heroes, wherever they are.
    pub heroes: &'a mut [Hero],
    /// Those whose round it is.
    pub group: Members,
}

impl Scene<'_> {
    pub fn body(&self, who: Who) -> &Body {
        match who {
            Who::Hero(index) => &self.heroes[index].body,
            Who::Monster(index) => &self.floor.monsters[index].body,
        }
    }

    pub fn body_mut(&mut self, who: Who) -> &mut Body {
        match who {
            Who::Hero(index) => &mut self.heroes[index].body,
            Who::Monster(index) => &mut self.floor.monsters[index].body,
        }
    }

    pub fn pos(&self, who: Who) -> Pos {
        self.body(who).pos
    }

    /// The heroes on this floor's map, with their indices.
    pub fn heroes_here(&self) -> impl Iterator<Item = (usize, &Hero)> {
        self.heroes.iter().enumerate().filter(|(_, hero)| hero.is_on(self.floor.depth))
    }

    pub fn occupant(&self, pos: Pos) -> Option<Who> {
        let hero = || self.heroes_here().find(|(_, hero)| hero.pos() == pos);
        let monster = self.floor.monster_at(pos).map(Who::Monster);
        monster.or_else(|| hero().map(|(index, _)| Who::Hero(index)))
    }

    /// Whether an actor is on this floor, alive, and past the grace of arriving.
    pub fn is_up(&self, who: Who) -> bool {
        match who {
            Who::Hero(index) => {
                self.heroes[index].is_on(self.floor.depth) && self.heroes[index].can_be_hurt()
            }
            Who::Monster(index) => self.floor.monsters[index].is_alive(),
        }
    }

    /// Whether this group's round may change an actor. What another group sees must stand still.
    pub fn can_be_reached(&self, who: Who) -> bool {
        match who {
            Who::Hero(index) => self.group.contains(index),
            Who::Monster(_) => !self.is_watched_by_others(self.pos(who)),
        }
    }

    /// Whether it is a hero, and `maker` is one of its allies.
    pub fn is_spared(&self, who: Who, maker: Option<ActorId>) -> bool {
        matches!(who, Who::Hero(index) if spares(maker, self.heroes[index].id))
    }

    /// Whether it is a monster that has noticed nobody.
    pub fn is_unaware(&self, who: Who) -> bool {
        matches!(who, Who::Monster(index) if self.floor.monsters[index].is_unaware())
    }

    /// Whether an actor could ever be on that cell.
    pub fn suits(&self, who: Who, pos: Pos) -> bool {
        let tile = self.floor.tile(pos);
        match who {
            Who::Hero(_) => tile.is_walkable(),
            Who::Monster(index) => {
                self.content.monsters[self.floor.monsters[index].species].can_enter(tile)
            }
        }
    }

    /// Whether it would step there now.
    pub fn is_open(&self, who: Who, pos: Pos) -> bool {
        self.suits(who, pos) && self.occupant(pos).is_none() && !self.floor.is_hazard(pos)
    }

    /// Every cell of an area that is taken or is a hazard, and perhaps some beyond it.
    pub fn obstacles(&self, area: Rect) -> impl Iterator<Item = Pos> {
        let heroes = self.heroes_here().map(|(_, hero)| hero.pos());
        let monsters = self.floor.living().map(|(_, monster)| monster.pos());
        heroes.chain(monsters).chain(self.floor.hazards(area))
    }

    pub fn field_from(&self, pos: Pos) -> Field {
        let mut field = Field::default();
        self.floor.look(&mut field, pos, self.sight);
        field
    }

    pub fn has_trait(&self, who: Who, test: impl Fn(&Traits) -> bool) -> bool {
        match who {
            _ if !self.content.has_traits => false,
            Who::Hero(index) => self.heroes[index].has_trait(self.content, test),
            Who::Monster(index) => self.floor.monsters[index].traits(self.content).any(test),
        }
    }

    /// Folds all of an actor's traits into a number.
    pub fn fold_traits(&self, who: Who, start: i32, add: impl Fn(i32, &Traits) -> i32) -> i32 {
        match who {
            _ if !self.content.has_traits => start,
            Who::Hero(index) => self.heroes[index].traits(self.content).fold(start, add),
            Who::Monster(index) => self.floor.monsters[index].traits(self.content).fold(start, add),
        }
    }

    /// An amount, scaled by each share that an actor's traits give.
    pub fn scaled_by_traits(
        &self,
        who: Who,
        amount: i32,
        share: impl Fn(&Traits) -> Option<Share>,
    ) -> i32 {
        let scale = |amount, traits: &_| {
            share(traits).map_or(amount, |it| percent_of(amount, it.0).min(limits::POWER))
        };
        self.fold_traits(who, amount, scale)
    }

    /// Call it after anything that may have lit, moved or put out a light.
    pub fn relight(&mut self) {
        if self.floor.lighting.is_some() {
            self.floor.relight(self.heroes, self.content, self.sight, false);
        }
    }

    /// Puts an actor on a cell, which opens a door, tramples tall grass or puts out its flames.
    pub fn put(&mut self, who: Who, to: Pos) {
        let tile = self.floor.tile(to);
        self.set_tile(to, tile.entered());
        match who {
            Who::Monster(index) => self.floor.move_monster(index, to),
            Who::Hero(index) => self.heroes[index].body.pos = to,
        }
        let moves_light = self.floor.lighting.is_some()
            && (matches!(who, Who::Hero(_)) || self.has_trait(who, |it| it.light.is_some()));
        let has_looked =
            moves_light && self.floor.relight(self.heroes, self.content, self.sight, false);
        if let Who::Hero(index) = who
            && !(has_looked && self.heroes[index].on_map)
        {
            self.floor.look(&mut self.heroes[index].field, to, self.sight);
        }
        if tile.is_wet() {
            let statuses = &self.content.statuses;
            self.body_mut(who).statuses.retain(|it| !statuses[it.status].aflame);
            self.relight();
        }
        if self.is_up(who) {
            self.feel_ground(who, false);
            self.spring_trap(who, to);
        }
    }

    /// Changes a tile, and keeps every hero's field true to it.
    pub fn set_tile(&mut self, pos: Pos, tile: Tile) {
        if self.floor.set_tile(pos, tile) {
            self.look_again(pos);
        }
    }

    /// After a change in whether a cell can be seen past.
    fn look_again(&mut self, pos: Pos) {
        if self.floor.relight(self.heroes, self.content, self.sight, false) {
            return;
        }
        for hero in self.heroes.iter_mut().filter(|hero| hero.is_on(self.floor.depth)) {
            if hero.pos().steps_to(pos) <= self.sight {
                self.floor.look(&mut hero.field, hero.body.pos, self.sight);
            }
        }
    }

    /// The cells where somebody can safely appear, by walking distance from `origin`.
    pub fn free_cells_near(&self, origin: Pos, max_steps: i32) -> impl Iterator<Item = Pos> {
        let floor = &*self.floor;
        let near =
            flood(floor.tiles.bounds(), origin, max_steps, |pos| floor.tile(pos).is_walkable());
        near.map(|reached| reached.pos).filter(|&pos| self.is_free(pos) && !floor.is_hazard(pos))
    }

    /// Where a hero bound for `wanted` appears. Only on a crowded practice map is that cut off from
    /// it, in a hazard, or nowhere.
    pub fn landing_near(&self, wanted: Pos) -> Option<Pos> {
        self.free_cells_near(wanted, i32::MAX).next().or_else(|| {
            let anywhere = self.floor.tiles.bounds().cells().filter(|&pos| self.is_free(pos));
            anywhere.min_by_key(|pos| pos.distance_squared(wanted))
        })
    }

    fn is_free(&self, pos: Pos) -> bool {
        self.floor.tile(pos).is_standable() && self.occupant(pos).is_none()
    }
}
