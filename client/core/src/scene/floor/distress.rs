//! Reddens the edge of the map: for a moment after a wound, and for as long as health is failing.

use deepwarren_sdk::protocol::Rect;

use crate::play::{Animation, vitals};
use crate::scene::{DrawList, Scene, ink};

const BAND: i32 = 3;

pub fn draw(scene: &Scene, list: &mut DrawList) {
    let failing = vitals::distress(&scene.view.you).filter(|_| scene.play.is_live());
    let throb = if scene.clock.beat() % 4 < 2 { 1.0 } else { 0.75 };
    let winces = scene.clock.animations(&scene.play.motion).filter(|it| *it.0 == Animation::Wince);
    let depths = winces.map(|(_, progress)| 0.4 * (1.0 - progress));
    let depth = depths.chain(failing.map(|it| throb * (0.55 + 0.45 * it))).fold(0.0, f32::max);
    let map = scene.layout.map;
    let bands = (depth * (map.width.min(map.height) / 6 / BAND) as f32) as i32;
    for band in 0..bands {
        let alpha = 210.0 * depth * (1.0 - band as f32 / bands as f32).powi(2);
        frame(map.grown(-BAND * band))
            .into_iter()
            .for_each(|side| list.wash(side, ink::HEALTH, alpha as u8));
    }
    // Red alone is lost in four greens.
    if failing.is_some() {
        list.border(map, ink::BAD);
        list.border(map.grown(-1), ink::BAD);
    }
}

fn frame(area: Rect) -> [Rect; 4] {
    let Rect { x, y, width, height } = area;
    [
        Rect::new(x, y, width, BAND),
        Rect::new(x, y + height - BAND, width, BAND),
        Rect::new(x, y + BAND, BAND, height - 2 * BAND),
        Rect::new(x + width - BAND, y + BAND, BAND, height - 2 * BAND),
    ]
}
