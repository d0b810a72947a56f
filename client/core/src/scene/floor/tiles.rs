//! Draws the tiles in their light, and the loot and hazards that lie on them.

use deepwarren_art::{self as art, Rgb, Theme};
use deepwarren_sdk::protocol::{Hazard, HazardKind, Pos, Rect};

use super::{furniture, ground};
use crate::scene::layout::CELL;
use crate::scene::{DrawList, Effect, Scene, Stamp, ink};

/// The brightness beside the hero, and at the limit of sight. Outside these, four greens merge
/// water and floor.
const NEAR: f32 = 1.32;
const FAR: f32 = 1.0;
/// What is left of it at a corner that touches the unknown, which softens the edge of the map.
const FRINGE: f32 = 0.7;
/// A fire adds this much where it burns, and nothing this many cells away.
const FIRE_GLOW: f32 = 0.3;
const FIRE_REACH: f32 = 2.6;
/// An unlit cell in sight is this cold and this dim.
const NIGHT: Rgb = [150, 165, 255];
const DARK: f32 = 0.58;
const GLIMMER: Rgb = [190, 168, 128];

pub fn draw(scene: &Scene, list: &mut DrawList) {
    let Some(floor) = scene.play.game.floor() else { return };
    let (map, camera, beat) = (scene.play.game.map(), scene.camera, scene.clock.beat());
    let theme = Theme::for_level(&floor.level);
    let light = Light::new(scene, theme, floor.sight);
    for cell in camera.cells().cells() {
        let is_visible = map.is_visible(cell);
        let frame = if is_visible { beat } else { 0 };
        let sprites = art::terrain(theme, cell.x, cell.y, frame, |x, y| map.glyph(Pos::new(x, y)));
        let effect = if is_visible { light.on(cell) } else { Effect::Remembered };
        let (at, is_dark) = (camera.corner(cell), map.is_dark(cell));
        let tint = if is_dark { NIGHT } else { theme.light() };
        for sprite in sprites {
            list.stamp(Stamp::new(sprite, at).tinted(tint).with(effect));
        }
    }
    draw_darkness(scene, list);
    ground::draw_surfaces(scene, list);
    furniture::draw_within_reach(scene, list);
    furniture::draw_traps(scene, list);
    ground::draw_choices(scene, list);
    for loot in map.loot() {
        let is_visible = map.is_visible(loot.pos());
        let sprite = scene.play.looks.item(&loot.kind, if is_visible { beat / 2 } else { 0 });
        let stamp = Stamp::new(sprite, camera.corner(loot.pos()));
        list.stamp(if is_visible { stamp } else { stamp.with(Effect::Remembered) });
    }
    for hazard in &scene.view.hazards {
        let is_fire = hazard.kind == HazardKind::Fire;
        let name = if is_fire && hazard.harmless { "friendly_fire" } else { hazard.kind.name() };
        // Flames flicker each in its own time; the marks of one blow pulse together.
        let phase = if is_fire { (hazard.x + 2 * hazard.y).unsigned_abs() } else { 0 };
        list.sprite(art::hazard(name, beat.wrapping_add(phase)), camera.corner(hazard.pos()));
        ground::draw_over_mark(scene, hazard, list);
    }
}

/// Four shades cannot tell lit, dark and remembered apart by brightness, so the dark has a grain
/// and the light an edge.
fn draw_darkness(scene: &Scene, list: &mut DrawList) {
    let map = scene.play.game.map();
    let is_lit = |cell| map.is_visible(cell) && map.is_walkable(cell) && !map.is_dark(cell);
    for cell in scene.camera.cells().cells().filter(|&it| map.is_dark(it) && map.is_walkable(it)) {
        let corner = scene.camera.corner(cell);
        let mut dot = |x, y, colour| list.fill(Rect::around(corner.offset(x, y), 0), colour);
        for (x, y) in [(3, 3), (11, 3), (7, 7), (3, 11), (11, 11)] {
            dot(x, y, ink::CHOSEN);
        }
        for along in (0..CELL).step_by(2) {
            let sides = [
                (-1, 0, 0, along),
                (1, 0, CELL - 1, along),
                (0, -1, along, 0),
                (0, 1, along, CELL - 1),
            ];
            let edges = sides.into_iter().filter(|&(dx, dy, ..)| is_lit(cell.offset(dx, dy)));
            edges.for_each(|(.., x, y)| dot(x, y, GLIMMER));
        }
    }
}

struct Light<'a> {
    scene: &'a Scene<'a>,
    /// In cells.
    hero: [f32; 2],
    /// Absent in daylight.
    reach: Option<f32>,
    fires: Vec<[f32; 2]>,
}

impl<'a> Light<'a> {
    fn new(scene: &'a Scene<'a>, theme: Theme, sight: i32) -> Self {
        let middle = |cell: Pos| [cell.x as f32 + 0.5, cell.y as f32 + 0.5];
        let [x, y] = middle(scene.view.you.pos());
        let [dx, dy] = scene.clock.lag(&scene.play.motion, scene.view.you.id);
        let fires = scene.view.hazards.iter().filter(|hazard| hazard.kind == HazardKind::Fire);
        let lamps = scene.view.grounds.iter().filter(|it| {
            scene
                .catalog
                .grounds
                .get(&*it.kind)
                .is_some_and(|it| it.prop && it.has("light") > Some(0))
        });
        Self {
            scene,
            hero: [x + dx, y + dy],
            reach: (!theme.is_daylight()).then_some(sight.max(1) as f32),
            fires: fires.map(Hazard::pos).chain(lamps.map(|it| it.pos())).map(middle).collect(),
        }
    }

    fn on(&self, cell: Pos) -> Effect {
        let corners = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(dx, dy)| cell.offset(dx, dy));
        Effect::Lit(corners.map(|corner| self.at(corner) * self.dimming(cell, corner)))
    }

    /// Light spills a little over the edge of the dark, but each cell stays plainly one or the other.
    fn dimming(&self, cell: Pos, corner: Pos) -> f32 {
        let map = self.scene.play.game.map();
        let around = [(0, 0), (-1, 0), (0, -1), (-1, -1)].map(|(dx, dy)| corner.offset(dx, dy));
        let dark = around.iter().filter(|&&at| map.is_dark(at)).count() as f32;
        if map.is_dark(cell) { DARK + 0.04 * (4.0 - dark) } else { 1.0 - 0.05 * dark }
    }

    /// At the north-west corner of a cell.
    fn at(&self, corner: Pos) -> f32 {
        let Some(reach) = self.reach else { return 1.0 };
        let nearness = |[x, y]: [f32; 2], reach: f32| {
            (1.0 - (x - corner.x as f32).hypot(y - corner.y as f32) / reach).max(0.0)
        };
        let glow = self.fires.iter().map(|&fire| nearness(fire, FIRE_REACH)).fold(0.0, f32::max);
        let brightness = FAR + (NEAR - FAR) * nearness(self.hero, reach) + FIRE_GLOW * glow;
        let is_unknown =
            |(dx, dy)| self.scene.play.game.map().glyph(corner.offset(dx, dy)).is_none();
        let is_fringe = [(0, 0), (-1, 0), (0, -1), (-1, -1)].into_iter().any(is_unknown);
        if is_fringe { brightness * FRINGE } else { brightness }
    }
}

#[cfg(test)]
mod tests {
    use deepwarren_art::{Palette, Rgb, Sprite};

    use super::*;

    /// The share of each of the palette's colours in a stretch of one terrain, with floor to its south.
    fn shares(palette: &Palette, theme: Theme, glyph: char, tone: &dyn Fn(Rgb) -> Rgb) -> Vec<f32> {
        let glyph_at = |_, y| Some(if y > 0 && glyph == '#' { '.' } else { glyph });
        let cells = (0..12).map(|x| Sprite::flatten(&art::terrain(theme, x, 0, 0, glyph_at)));
        let pixels = cells.flat_map(|cell| cell.pixels().to_vec());
        let mapped: Vec<_> = pixels.map(|[r, g, b, _]| palette.nearest(tone([r, g, b]))).collect();
        let count = |colour| mapped.iter().filter(|&it| it == colour).count();
        palette.colours().iter().map(|it| count(it) as f32 / mapped.len() as f32).collect()
    }

    /// The art's own tests show this for tiles that are not lit.
    #[test]
    fn wall_floor_water_and_memory_stay_apart_in_every_palette_from_the_hero_to_the_edge_of_sight()
    {
        let themes = Theme::ALL.iter().filter(|theme| !theme.is_daylight());
        for (&theme, palette) in
            themes.flat_map(|it| Palette::built_in().iter().map(move |p| (it, p)))
        {
            for brightness in [FAR, FAR.midpoint(NEAR), NEAR] {
                let lit = |rgb: Rgb| {
                    [0, 1, 2].map(|c| {
                        (f32::from(rgb[c]) * brightness * f32::from(theme.light()[c]) / 255.0)
                            .round() as u8
                    })
                };
                let [wall, floor, water] =
                    ['#', '.', '~'].map(|it| shares(palette, theme, it, &lit));
                let memory = shares(palette, theme, '.', &art::remembered);
                for (name, other) in [("wall", wall), ("water", water), ("memory", memory)] {
                    let apart =
                        floor.iter().zip(other).map(|(a, b)| (a - b).abs()).sum::<f32>() / 2.0;
                    assert!(
                        apart > 0.25,
                        "{name}, {theme:?}, {} at {brightness}: {apart}",
                        palette.name()
                    );
                }
            }
        }
    }
}
