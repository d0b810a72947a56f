//! Does on the CPU what the client does on the GPU: blending, outlines, memory and palettes.

use deepwarren_art::{ENEMY_OUTLINE, Palette, SIZE, Sprite, SpriteId, UNKNOWN, remembered};
use image::{Rgb, RgbImage};

const CELL: i32 = SIZE as i32;

/// A picture addressed in cells.
pub struct Canvas(RgbImage);

impl Canvas {
    pub fn new(columns: i32, rows: i32) -> Self {
        Self(RgbImage::from_pixel((columns * CELL) as u32, (rows * CELL) as u32, Rgb(UNKNOWN)))
    }

    pub fn draw(&mut self, x: i32, y: i32, stack: &[SpriteId]) {
        let sprite = Sprite::flatten(stack);
        self.change(x, y, 0, |px, py, below| {
            let top = sprite.pixel(px as usize, py as usize).map(u32::from);
            std::array::from_fn(|c| {
                ((top[c] * top[3] + u32::from(below[c]) * (255 - top[3])) / 255) as u8
            })
        });
    }

    pub fn outline(&mut self, x: i32, y: i32, id: SpriteId) {
        let inside = |n| (0..CELL).contains(&n);
        let opaque = |px, py| {
            inside(px) && inside(py) && id.sprite().pixel(px as usize, py as usize)[3] == 255
        };
        self.change(x, y, 1, |px, py, below| {
            let touches =
                [(1, 0), (-1, 0), (0, 1), (0, -1)].iter().any(|(dx, dy)| opaque(px + dx, py + dy));
            if touches && !opaque(px, py) { ENEMY_OUTLINE } else { below }
        });
    }

    pub fn remember(&mut self, x: i32, y: i32) {
        self.change(x, y, 0, |_, _, colour| remembered(colour));
    }

    pub fn finish(&self, palette: Option<&Palette>, scale: u32) -> RgbImage {
        RgbImage::from_fn(self.0.width() * scale, self.0.height() * scale, |x, y| {
            let Rgb(colour) = self.0[(x / scale, y / scale)];
            Rgb(palette.map_or(colour, |palette| palette.nearest(colour)))
        })
    }

    fn change(
        &mut self,
        x: i32,
        y: i32,
        margin: i32,
        colour: impl Fn(i32, i32, [u8; 3]) -> [u8; 3],
    ) {
        for py in -margin..CELL + margin {
            for px in -margin..CELL + margin {
                if let Some(pixel) =
                    self.0.get_pixel_mut_checked((x * CELL + px) as u32, (y * CELL + py) as u32)
                {
                    pixel.0 = colour(px, py, pixel.0);
                }
            }
        }
    }
}
