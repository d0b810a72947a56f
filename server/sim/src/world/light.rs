//! Which cells are lit, and what that and smoke leave of a field of view.
//!
//! Each rule looks at both ends alike, so sight stays mutual.

use std::collections::BTreeMap;

use deepwarren_protocol::{Pos, Rect};

use crate::content::Content;
use crate::terrain::bits::{Bits, mask};
use crate::terrain::sight::Field;
use crate::world::floor::Floor;
use crate::world::hero::Hero;

/// Worked out from a floor and its heroes, and never stored.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Lighting {
    dark_sight: i32,
    ambient: Bits,
    /// The cells whose ground gives light.
    glows: BTreeMap<Pos, Glow>,
    /// What is lit without any actor.
    steady: Bits,
    /// The actors that give light, each with its reach.
    carried: Vec<(Pos, i32)>,
    /// Empty, and kept so that listing them again allocates nothing.
    spare: Vec<(Pos, i32)>,
    lit: Bits,
    /// Since the last [`Floor::relight`]: the cells whose ground has changed, and those that have
    /// begun or ceased to block light.
    pub(super) relaid: Vec<Pos>,
    pub(super) reshaped: Vec<Pos>,
}

/// The cells that one source lights: a bit for each, in the square within its reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Glow {
    reach: i32,
    rows: [u8; 7],
}

impl Glow {
    fn cast(floor: &Floor, source: Pos, reach: i32) -> Self {
        let mut rows = [0; 7];
        let mut add = |(start, length): (Pos, usize)| {
            let (column, row) = (start.x - source.x + reach, start.y - source.y + reach);
            let (first, last) = (column.max(0), (column + length as i32 - 1).min(2 * reach));
            if (0..=2 * reach).contains(&row) && first <= last {
                rows[row as usize] |= mask(first, last) as u8;
            }
        };
        // A neighbour is always in sight, and nothing else is from within smoke.
        if reach <= 1 || floor.is_obscured(source) {
            Rect::around(source, reach.min(1))
                .intersection(floor.tiles.bounds())
                .rows()
                .for_each(add);
        } else {
            Field::new(&floor.opacity, source, reach + 1).runs().for_each(&mut add);
        }
        Self { reach, rows }
    }

    fn paint(&self, source: Pos, lit: &mut Bits) {
        for (&cells, row) in self.rows.iter().zip(0..).filter(|(cells, _)| **cells != 0) {
            lit.insert_eight(source.offset(-self.reach, row - self.reach), cells);
        }
    }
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
        let (steady, lit) = (ambient.clone(), ambient.clone());
        let relaid = floor.grounds().map(|(pos, _)| pos).collect();
        Some(Box::new(Self { dark_sight, ambient, steady, lit, relaid, ..Self::default() }))
    }

    /// Casts again only the glows that a change can have reached. Returns whether any differs.
    fn update_steady(&mut self, floor: &Floor, content: &Content) -> bool {
        let mut differs = false;
        for pos in self.relaid.drain(..) {
            let layers = floor.laid_at(pos);
            let reach = layers.filter_map(|coat| Some(content.grounds[coat.ground].light?.0)).max();
            if reach != self.glows.get(&pos).map(|glow| glow.reach) {
                differs = true;
                match reach {
                    Some(reach) => self.glows.insert(pos, Glow::cast(floor, pos, reach)),
                    None => self.glows.remove(&pos),
                };
            }
        }
        for pos in self.reshaped.drain(..) {
            for (&source, glow) in &mut self.glows {
                if source.steps_to(pos) <= glow.reach {
                    let old = std::mem::replace(glow, Glow::cast(floor, source, glow.reach));
                    differs |= old != *glow;
                }
            }
        }
        if differs {
            self.steady.copy_from(&self.ambient);
            self.glows.iter().for_each(|(&source, glow)| glow.paint(source, &mut self.steady));
        }
        differs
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
        self.clouds.get(pos).is_some_and(|cloud| cloud.obscures)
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
        self.clouds.within(field.bounds()).any(|(_, cloud)| cloud.obscures)
    }

    /// Brings the light up to date, and with it the fields of this floor's heroes. With `afresh` it
    /// trusts nothing that it worked out before. Returns whether it looked again for them.
    pub fn relight(
        &mut self,
        heroes: &mut [Hero],
        content: &Content,
        sight: i32,
        afresh: bool,
    ) -> bool {
        let lighting = if afresh { Lighting::of(self, content) } else { self.lighting.take() };
        let Some(mut lighting) = lighting else { return false };
        let is_reshaped = afresh || !lighting.reshaped.is_empty();
        let mut differs = lighting.update_steady(self, content) || is_reshaped;
        let mut carried = std::mem::take(&mut lighting.spare);
        self.list_lit_actors(heroes, content, &mut carried);
        differs |= carried != lighting.carried;
        lighting.spare = std::mem::replace(&mut lighting.carried, carried);
        lighting.spare.clear();
        if differs {
            lighting.lit.copy_from(&lighting.steady);
            for &(source, reach) in &lighting.carried {
                Glow::cast(self, source, reach).paint(source, &mut lighting.lit);
            }
        }
        self.lighting = Some(lighting);
        for hero in heroes.iter_mut().filter(|hero| differs && hero.is_on(self.depth)) {
            self.look(&mut hero.field, hero.body.pos, sight);
        }
        differs
    }

    fn list_lit_actors(&self, heroes: &[Hero], content: &Content, sources: &mut Vec<(Pos, i32)>) {
        for hero in heroes.iter().filter(|hero| hero.is_on(self.depth)) {
            let (lamp, glow) = hero.lights(content);
            sources.extend(lamp.max(glow).map(|reach| (hero.pos(), reach)));
        }
        for (_, monster) in self.living() {
            let mut reach = content.monsters[monster.species].traits.light.map(|it| it.0);
            for traits in monster.body.traits(content) {
                reach = reach.max(traits.light.map(|it| it.0));
            }
            if let Some(reach) = reach {
                sources.push((monster.pos(), reach));
            }
        }
    }
}
