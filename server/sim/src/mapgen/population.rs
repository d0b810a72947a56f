//! The monsters that a floor starts with.

use deepwarren_protocol::{Pos, Rect};
use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use crate::content::Content;
use crate::content::ids::Id;
use crate::content::monsters::{BandRow, Species};
use crate::content::numbers::on_floor;
use crate::mapgen::level::Level;
use crate::mapgen::seed::{Seed, Stream};
use crate::terrain::sight::{Field, Opacity};
use crate::terrain::tile::Tile;

/// Guards stand this close to the way down.
pub(super) const GUARD_STEPS: i32 = 3;
/// A swimmer starts only where this many cells around it are water, so that it has room to swim.
const SWIMMING_WATER: usize = 5;

/// A monster before the game starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Birth {
    pub species: Species,
    pub pos: Pos,
    pub asleep: bool,
}

pub(super) struct Populator<'a> {
    level: &'a Level,
    content: &'a Content,
    depth: u32,
    rng: ChaCha8Rng,
    /// From the arrival tile and from those around it, where the rest of a party lands.
    seen_on_arrival: Vec<Field>,
    monsters: Vec<Birth>,
    bands: Vec<Id<BandRow>>,
}

impl<'a> Populator<'a> {
    pub fn new(
        seed: &Seed,
        depth: u32,
        level: &'a Level,
        content: &'a Content,
        sight: i32,
    ) -> Self {
        let (landing, opacity) = (Rect::around(level.start, 1).cells(), Opacity::of(&level.tiles));
        let seen_on_arrival = landing.map(|pos| Field::new(&opacity, pos, sight)).collect();
        let rng = seed.rng(Stream::Monsters { depth });
        Self {
            level,
            content,
            depth,
            rng,
            seen_on_arrival,
            monsters: Vec::new(),
            bands: Vec::new(),
        }
    }

    pub fn fill_rooms(mut self) -> Vec<Birth> {
        let tribe = &self.content.tribe;
        for room in self.level.ordinary_rooms() {
            if tribe.per_room > 0 && !self.rng.random_ratio(tribe.empty_rooms as u32, 100) {
                self.fill_room(self.free_cells(room.bounds));
            }
        }
        self.fill_places();
        let goal = self.level.goal;
        let mut cells = self.free_cells(Rect::around(goal, GUARD_STEPS + 1));
        let drawn: Vec<_> = self.level.spots(self.content).map(|(_, pos, _)| pos).collect();
        cells.retain(|pos| self.level.tiles[*pos] != Tile::Stairs && !drawn.contains(pos));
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
        self.level.inner_cells(room).filter(|&pos| self.is_unseen(pos)).collect()
    }

    fn is_unseen(&self, pos: Pos) -> bool {
        !self.seen_on_arrival.iter().any(|field| field.contains(pos))
    }

    fn fill_room(&mut self, cells: Vec<Pos>) {
        if !self.content.bands.ids().is_empty() {
            return self.station_band(cells);
        }
        // The larger of two rolls, since the tribe is more interesting in company.
        let [one, other] = [(); 2].map(|()| self.rng.random_range(1..=self.content.tribe.per_room));
        self.fill(cells, one.max(other));
    }

    /// Its members stand together. No band comes twice to a floor while another could come.
    fn station_band(&mut self, mut cells: Vec<Pos>) {
        let (content, has_water) = (self.content, cells.iter().any(|&pos| self.is_swimmable(pos)));
        let weight = |band: &Id<BandRow>, may_repeat: bool| {
            let row = &content.bands[*band];
            let fits = has_water || row.members.iter().all(|&it| !content.monsters[it].swims);
            let is_fresh = may_repeat || !self.bands.contains(band);
            if fits && is_fresh { on_floor(&row.weight, self.depth) } else { 0 }
        };
        let mut draw = |may_repeat| {
            content.bands.ids().choose_weighted(&mut self.rng, |it| weight(it, may_repeat)).ok()
        };
        let Some(&band) = draw(false).or_else(|| draw(true)) else { return };
        let Some(&heart) = cells.choose(&mut self.rng) else { return };
        self.bands.push(band);
        cells.sort_by_cached_key(|pos| pos.distance_squared(heart) + self.rng.random_range(0..8));
        let row = &content.bands[band];
        let asleep =
            self.rng.random_ratio(row.asleep.map_or(content.tribe.asleep, |it| it.0) as u32, 100);
        for &species in &row.members {
            let suits = |&pos: &Pos| !content.monsters[species].swims || self.is_swimmable(pos);
            let pos = cells.iter().position(suits).map(|nth| cells.remove(nth));
            self.monsters.extend(pos.map(|pos| Birth { species, pos, asleep }));
        }
    }

    fn fill_places(&mut self) {
        for (_, pos, spot) in self.level.spots(self.content) {
            let species =
                spot.monster.or_else(|| spot.any_monster.then(|| self.draw_species(pos))?);
            let species = species.filter(|_| self.is_unseen(pos));
            self.monsters.extend(species.map(|species| Birth {
                species,
                pos,
                asleep: spot.asleep,
            }));
        }
    }

    fn is_swimmable(&self, pos: Pos) -> bool {
        let wet = |pos: &Pos| self.level.tiles[*pos].is_wet();
        wet(&pos) && pos.neighbours().into_iter().filter(wet).count() >= SWIMMING_WATER
    }

    fn draw_species(&mut self, pos: Pos) -> Option<Species> {
        let (kinds, swimmable) = (&self.content.monsters, self.is_swimmable(pos));
        let weight = |&species: &Species| {
            let row = &kinds[species];
            if swimmable || !row.swims { on_floor(&row.weight, self.depth) } else { 0 }
        };
        kinds.ids().choose_weighted(&mut self.rng, weight).ok().copied()
    }

    fn fill(&mut self, mut cells: Vec<Pos>, count: i32) {
        for _ in 0..count.min(cells.len() as i32) {
            let pos = cells.swap_remove(self.rng.random_range(0..cells.len()));
            if let Some(species) = self.draw_species(pos) {
                let asleep = self.rng.random_ratio(self.content.tribe.asleep as u32, 100);
                self.monsters.push(Birth { species, pos, asleep });
            }
        }
    }
}
