//! Which cells are lit, and what that and smoke leave of a field of view.
//!
//! Each rule looks at both ends alike, so sight stays mutual.

use deepwarren_protocol::{Pos, Rect};

use crate::content::Content;
use crate::terrain::bits::Bits;
use crate::terrain::sight::Field;
use crate::world::floor::{Coat, Floor};
use crate::world::hero::Hero;

/// Worked out from a floor and its heroes, and never stored.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Lighting {
    dark_sight: i32,
    ambient: Bits,
    /// Each with its reach.
    sources: Vec<(Pos, i32)>,
    lit: Bits,
    /// The sources that are ground. None if that has changed since they were listed.
    pub(super) of_ground: Option<Vec<(Pos, i32)>>,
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
        Some(Box::new(Self {
            dark_sight,
            lit: ambient.clone(),
            ambient,
            sources: Vec::new(),
            of_ground: None,
        }))
    }
}

impl Floor {
    pub fn is_lit(&self, pos: Pos) -> bool {
        self.lighting.as_ref().is_none_or(|lighting| lighting.lit.contains(pos))
    }

    /// Whether a cell would be dark, but for lamps and flames.
    pub fn is_gloomy(&self, pos: Pos) -> bool {
        self.lighting.as_ref().is_some_and(|lighting| !lighting.ambient.contains(pos))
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
        let has_smoke = self.has_smoke_in(field);
        if has_smoke {
            let is_inside = self.is_obscured(from);
            field.retain(|_, pos| pos.steps_to(from) <= 1 || !is_inside && !self.is_obscured(pos));
        }
        if let Some(Lighting { lit, dark_sight, .. }) = self.lighting.as_deref()
            && !self.is_lit(from)
            && (has_smoke || !field.retain_lit(lit, &self.opacity, Some(*dark_sight), false))
        {
            let is_near = |pos: Pos| pos.distance_squared(from) <= dark_sight.pow(2);
            field.retain(|field, pos| is_near(pos) || self.looks_lit(pos, field));
        }
    }

    /// The part of a field that does not look lit. None in a pack with no darkness.
    pub fn dark_part(&self, field: &Field) -> Option<Field> {
        let (lighting, mut dark) = (self.lighting.as_ref()?, field.clone());
        if self.has_smoke_in(field) || !dark.retain_lit(&lighting.lit, &self.opacity, None, true) {
            dark.retain(|field, pos| !self.looks_lit(pos, field));
        }
        Some(dark)
    }

    /// Smoke blocks sight but can be lit, so a field with any is worked out cell by cell.
    fn has_smoke_in(&self, field: &Field) -> bool {
        self.clouds.iter().any(|(&pos, cloud)| cloud.obscures && field.bounds().contains(pos))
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
        let Some(mut lighting) = self.lighting.take() else { return false };
        let mut sources = Vec::with_capacity(lighting.sources.len() + 1);
        sources.extend(self.lit_actors(heroes, content));
        sources.extend_from_slice(lighting.of_ground.get_or_insert_with(|| {
            let glow =
                |(pos, coat): (Pos, &Coat)| Some((pos, content.grounds[coat.ground].light?.0));
            self.grounds().filter_map(glow).collect()
        }));
        if !is_stale && sources == lighting.sources {
            self.lighting = Some(lighting);
            return false;
        }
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

    fn lit_actors(&self, heroes: &[Hero], content: &Content) -> impl Iterator<Item = (Pos, i32)> {
        let heroes = heroes.iter().filter(|hero| hero.is_on(self.depth)).filter_map(|hero| {
            let glow = hero.traits(content).filter_map(|it| it.light).map(|it| it.0).max();
            Some((hero.pos(), glow.max(hero.lamp(content))?))
        });
        let monsters = self.living().filter_map(|(_, monster)| {
            Some((monster.pos(), monster.traits(content).filter_map(|it| Some(it.light?.0)).max()?))
        });
        heroes.chain(monsters)
    }
}
