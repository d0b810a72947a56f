//! Which cells are lit, and what that and smoke leave of a field of view.
//!
//! Each rule looks at both ends alike, so sight stays mutual.

use deepwarren_protocol::{Pos, Rect};

use crate::content::Content;
use crate::terrain::bits::Bits;
use crate::terrain::sight::Field;
use crate::world::floor::Floor;
use crate::world::hero::Hero;

/// Worked out from a floor and its heroes, and never stored.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Lighting {
    dark_sight: i32,
    ambient: Bits,
    /// Each with its reach.
    sources: Vec<(Pos, i32)>,
    lit: Bits,
}

impl Lighting {
    /// None in a pack with no darkness.
    pub fn of(floor: &Floor, content: &Content) -> Option<Box<Self>> {
        let dark_sight = content.light.as_ref()?.dark_sight;
        let (bounds, mut ambient) = (floor.tiles.bounds(), Bits::empty(floor.tiles.bounds()));
        for &(area, is_lit) in &floor.ambient {
            for pos in area.intersection(bounds).cells() {
                if is_lit { _ = ambient.insert(pos) } else { ambient.remove(pos) }
            }
        }
        Some(Box::new(Self { dark_sight, lit: ambient.clone(), ambient, sources: Vec::new() }))
    }
}

impl Floor {
    pub fn is_lit(&self, pos: Pos) -> bool {
        self.lighting.as_ref().is_none_or(|lighting| lighting.lit.contains(pos))
    }

    /// Whether a cell of that field looks lit. A wall does only by the ground on this side of it, or
    /// it would tell of a light behind it.
    pub fn looks_lit(&self, pos: Pos, field: &Field) -> bool {
        let is_bright = |pos| self.is_lit(pos) && !self.tile(pos).is_opaque();
        let is_faced =
            || pos.neighbours().into_iter().any(|it| field.contains(it) && is_bright(it));
        if self.tile(pos).is_opaque() { is_faced() } else { self.is_lit(pos) }
    }

    pub fn is_obscured(&self, pos: Pos) -> bool {
        self.clouds.get(&pos).is_some_and(|cloud| cloud.obscures)
    }

    /// Makes `field` all that is seen from a cell.
    pub fn look(&self, field: &mut Field, from: Pos, sight: i32) {
        field.look(&self.opacity, from, sight);
        let around = field.bounds();
        if self.clouds.iter().any(|(&pos, cloud)| cloud.obscures && around.contains(pos)) {
            let is_inside = self.is_obscured(from);
            field.retain(|_, pos| pos.steps_to(from) <= 1 || !is_inside && !self.is_obscured(pos));
        }
        if let Some(lighting) = self.lighting.as_ref().filter(|_| !self.is_lit(from)) {
            let is_near = |pos: Pos| pos.distance_squared(from) <= lighting.dark_sight.pow(2);
            field.retain(|field, pos| is_near(pos) || self.looks_lit(pos, field));
        }
    }

    /// Brings the light up to date, and with it the fields of this floor's heroes. `is_stale` says
    /// that what blocks light has changed. Returns whether it looked afresh for them.
    pub fn relight(
        &mut self,
        heroes: &mut [Hero],
        content: &Content,
        sight: i32,
        is_stale: bool,
    ) -> bool {
        let Some(lighting) = &self.lighting else { return false };
        let sources = self.light_sources(heroes, content);
        if !is_stale && sources == lighting.sources {
            return false;
        }
        let mut lighting = self.lighting.take().expect("it was there");
        lighting.lit.clone_from(&lighting.ambient);
        let mut glow = Field::default();
        for &(source, reach) in &sources {
            // A neighbour is always in sight, and nothing else is from within smoke.
            if reach <= 1 || self.is_obscured(source) {
                Rect::around(source, reach.min(1))
                    .cells()
                    .for_each(|it| _ = lighting.lit.insert(it));
            } else {
                glow.look(&self.opacity, source, reach + 1);
                let near = glow.cells().filter(|pos| pos.steps_to(source) <= reach);
                near.for_each(|pos| _ = lighting.lit.insert(pos));
            }
        }
        lighting.sources = sources;
        self.lighting = Some(lighting);
        for hero in heroes.iter_mut().filter(|hero| hero.is_on(self.depth)) {
            self.look(&mut hero.field, hero.body.pos, sight);
        }
        true
    }

    fn light_sources(&self, heroes: &[Hero], content: &Content) -> Vec<(Pos, i32)> {
        let heroes = heroes.iter().filter(|hero| hero.is_on(self.depth)).filter_map(|hero| {
            let glow = hero.traits(content).filter_map(|it| it.light).map(|it| it.0).max();
            Some((hero.pos(), glow.max(hero.lamp(content))?))
        });
        let monsters = self.living().filter_map(|(_, monster)| {
            Some((monster.pos(), monster.traits(content).filter_map(|it| Some(it.light?.0)).max()?))
        });
        let grounds =
            self.grounds().filter_map(|(pos, it)| Some((pos, content.grounds[it.ground].light?.0)));
        heroes.chain(monsters).chain(grounds).collect()
    }
}
