//! Draws bits that fly, and a card's landing.

use deepwarren_art::Rgb;
use deepwarren_sdk::protocol::{Pos, Rect, Stack};

use crate::play::{Animation, words};
use crate::scene::font::Face;
use crate::scene::{DrawList, Scene, ink};

/// The angle that never repeats, so that any number of bits is spread evenly.
const GOLDEN_ANGLE: f32 = 2.399_963;

pub struct Spray {
    pub away: [f32; 2],
    pub count: u32,
    /// In pixels.
    pub reach: f32,
    pub colour: Rgb,
}

impl Spray {
    pub fn draw(&self, centre: Pos, progress: f32, list: &mut DrawList) {
        let flown = 1.0 - (1.0 - progress).powi(3);
        for bit in 0..self.count {
            let (sin, cos) = (GOLDEN_ANGLE * bit as f32).sin_cos();
            let far = self.reach * flown * (0.45 + 0.11 * (bit * 7 % 6) as f32);
            let fallen = 0.4 * self.reach * progress * progress;
            let [x, y] = [
                (0.7 * cos + 0.6 * self.away[0]) * far,
                (0.7 * sin + 0.6 * self.away[1]) * far + fallen,
            ];
            let side = 1 + i32::from(bit % 2 == 0 && progress < 0.6) + i32::from(self.reach > 40.0);
            let colour = if progress < 0.15 { ink::WHITE } else { self.colour };
            list.fill(Rect::new(centre.x + x as i32, centre.y + y as i32, side, side), colour);
        }
    }
}

/// Over the card that has just been put on a stack, if one has.
pub fn draw_landing(scene: &Scene, stack: &Stack, card: Rect, list: &mut DrawList) {
    for (animation, progress) in scene.clock.animations(&scene.play.motion) {
        let &Animation::Placed { raises, gain, is_run } = animation else { continue };
        if raises != stack.raises {
            continue;
        }
        let colour = if is_run { ink::GOLD } else { ink::TEXT };
        list.wash(card, colour, (255.0 * (1.0 - 4.0 * progress).max(0.0)) as u8);
        if is_run {
            let rings = (0..3).map(|ring| 60.0 * progress - 7.0 * ring as f32);
            rings
                .filter(|out| (0.0..22.0).contains(out))
                .for_each(|out| list.border(card.grown(out as i32), colour));
            Spray { away: [0.0, -0.6], count: 48, reach: 110.0, colour }.draw(
                card.centre(),
                progress,
                list,
            );
        }
        let text = format!("{}{}", if is_run { "Run! " } else { "" }, words::gain(raises, gain));
        list.label(
            card.centre().offset(0, -8 - (30.0 * progress.sqrt()) as i32),
            Face::Title,
            colour,
            &text,
        );
    }
}
