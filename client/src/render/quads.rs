//! Turns the draw list into instances for `quads.wgsl`, which draws all of it in one call.

use deepwarren_art::{LUMA, REMEMBERED_SATURATION, REMEMBERED_TINT, Rgba, SIZE};
use deepwarren_sdk::protocol::Rect;
use ggez::glam::Mat4;
use ggez::graphics::{self, DrawParam};

use super::atlas::Cell;
use crate::scene::{Draw, Effect, Stamp};

/// Far above the busiest honest picture, and below what ggez's instance buffer can hold.
const QUADS: usize = 200_000;
const CELL: i32 = SIZE as i32;

/// The shader, with the art's own constants.
pub fn shader() -> String {
    let triple = |[r, g, b]: [f32; 3]| format!("vec3({r:?}, {g:?}, {b:?})");
    format!(
        "const SIZE = {SIZE};\nconst LUMA = {};\nconst REMEMBERED_TINT = {};\n\
         const REMEMBERED_SATURATION = {REMEMBERED_SATURATION:?};\n{}",
        triple(LUMA),
        triple(REMEMBERED_TINT),
        include_str!("quads.wgsl"),
    )
}

pub fn of(draws: &[Draw]) -> Vec<DrawParam> {
    let mut quads = Vec::with_capacity(2 * draws.len());
    for draw in draws {
        match draw {
            Draw::Fill { area, colour } => {
                quads.push(Quad::plain(*area, Cell::SOLID, [1, 1], *colour).pack())
            }
            Draw::Stamp(stamp) => quads.push(Quad::of_stamp(stamp).pack()),
            &Draw::Text { mut at, face, scale, colour: [r, g, b], ref text } => {
                for glyph in text.chars().map(|c| face.glyph(c)) {
                    let area = Rect::new(at.x, at.y, glyph.advance * scale, face.height() * scale);
                    let size = [glyph.advance, face.height()];
                    quads.push(
                        Quad::plain(area, Cell::of_glyph(glyph), size, [r, g, b, 255]).pack(),
                    );
                    at.x += area.width;
                }
            }
        }
    }
    quads.truncate(QUADS);
    quads
}

struct Quad {
    area: Rect,
    cell: Cell,
    /// The part of the cell that fills `area`. It may reach outside, and a negative width mirrors.
    source: Rect,
    colour: Rgba,
    effect: Effect,
    turn: f32,
}

impl Quad {
    fn plain(area: Rect, cell: Cell, [width, height]: [i32; 2], colour: Rgba) -> Self {
        let source = Rect::new(0, 0, width, height);
        Self { area, cell, source, colour, effect: Effect::Silhouette, turn: 0.0 }
    }

    fn of_stamp(&Stamp { sprite, at, colour, effect, scale, mirrored, turn }: &Stamp) -> Self {
        let margin = if let Effect::Outline(thickness) = effect { thickness.into() } else { 0 };
        let area = Rect::new(at.x, at.y, CELL * scale, CELL * scale).grown(margin * scale);
        let mut source = Rect::new(0, 0, CELL, CELL).grown(margin);
        if mirrored {
            (source.x, source.width) = (source.x + source.width, -source.width);
        }
        Self { area, cell: Cell::of_picture(sprite), source, colour, effect, turn }
    }

    /// ggez hands a shader each instance's matrix and source box untouched, so they carry the fields.
    fn pack(self) -> DrawParam {
        let floats = |it: Rect| [it.x, it.y, it.width, it.height].map(|side| side as f32);
        let (effect, amounts) = match self.effect {
            Effect::Lit(corners) => (0.0, corners),
            Effect::Remembered => (1.0, [0.0; 4]),
            Effect::Silhouette => (2.0, [0.0; 4]),
            Effect::Outline(thickness) => (3.0, [f32::from(thickness); 4]),
        };
        let [x, y] = self.cell.corner().map(|texel| texel as f32);
        let colour = self.colour.map(|byte| f32::from(byte) / 255.0);
        let fields = [floats(self.area), floats(self.source), colour, amounts];
        DrawParam::new()
            .transform(Mat4::from_cols_array_2d(&fields))
            .src(graphics::Rect::new(x, y, effect - x, 0.0))
            .color(graphics::Color::new(1.0, 1.0, 1.0, self.turn))
    }
}
