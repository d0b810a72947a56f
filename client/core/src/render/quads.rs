//! Each thing to draw, as a box on the canvas and the part of the atlas that fills it.

use deepwarren_art::{Rgba, SIZE};
use deepwarren_sdk::protocol::Rect;

use super::atlas::Cell;
use crate::scene::wide_font::{self, WideGlyph};
use crate::scene::{Draw, Effect, Lens, Stamp};

/// Far above the busiest honest picture, and below what ggez's instance buffer can hold.
const QUADS: usize = 200_000;
const CELL: i32 = SIZE as i32;

/// One instance for a shader. Boxes are a corner, a width and a height.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Quad {
    /// On the canvas.
    pub area: [f32; 4],
    /// The part of the cell that fills `area`. It may reach outside, and a negative width mirrors.
    pub source: [f32; 4],
    /// From 0 to 1: what it is multiplied by, or for a silhouette or an outline painted in.
    pub colour: [f32; 4],
    /// The brightness at each corner, in reading order; or an outline's thickness.
    pub amounts: [f32; 4],
    /// The corner of its cell in the atlas.
    pub cell: [f32; 2],
    /// 0 for lit, 1 for remembered, 2 for a silhouette and 3 for an outline.
    pub effect: f32,
    /// Radians clockwise, about its centre.
    pub turn: f32,
}

pub fn of(draws: &[Draw], lens: &Lens) -> Vec<Quad> {
    let mut quads = Vec::with_capacity(2 * draws.len());
    for (index, draw) in draws.iter().enumerate() {
        let first = quads.len();
        match draw {
            Draw::Fill { area, colour } => quads.push(plain(*area, Cell::SOLID, [1, 1], *colour)),
            Draw::Stamp(stamp) => quads.push(of_stamp(stamp)),
            &Draw::Text { mut at, face, scale, colour: [r, g, b], ref text } => {
                for c in text.chars() {
                    if let Some(glyph) = WideGlyph::of(c) {
                        let top = at.y + (face.height() - wide_font::SIDE) / 2 * scale;
                        quads.extend(glyph.boxes().map(|Rect { x, y, width, .. }| {
                            let area =
                                Rect::new(at.x + x * scale, top + y * scale, width * scale, scale);
                            plain(area, Cell::SOLID, [1, 1], [r, g, b, 255])
                        }));
                        at.x += wide_font::SIDE * scale;
                        continue;
                    }
                    let glyph = face.glyph(c);
                    let area = Rect::new(at.x, at.y, glyph.advance * scale, face.height() * scale);
                    let size = [glyph.advance, face.height()];
                    quads.push(plain(area, Cell::of_glyph(glyph), size, [r, g, b, 255]));
                    at.x += area.width;
                }
            }
        }
        if lens.draws.contains(&index) && lens.percent != 100 {
            quads[first..].iter_mut().for_each(|quad| quad.area = enlarged(quad.area, lens));
        }
    }
    quads.truncate(QUADS);
    quads
}

/// Each edge falls between pixels, so that no seam opens.
fn enlarged([x, y, width, height]: [f32; 4], lens: &Lens) -> [f32; 4] {
    let moved = |at: f32, centre: i32| {
        (centre as f32 + (at - centre as f32) * lens.percent as f32 / 100.0).round()
    };
    let [left, top] = [moved(x, lens.centre.x), moved(y, lens.centre.y)];
    [left, top, moved(x + width, lens.centre.x) - left, moved(y + height, lens.centre.y) - top]
}

fn plain(area: Rect, cell: Cell, [width, height]: [i32; 2], colour: Rgba) -> Quad {
    quad(area, cell, Rect::new(0, 0, width, height), colour, Effect::Silhouette)
}

fn of_stamp(&Stamp { sprite, at, colour, effect, scale, mirrored, turn }: &Stamp) -> Quad {
    let margin = if let Effect::Outline(thickness) = effect { thickness.into() } else { 0 };
    let area = Rect::new(at.x, at.y, CELL * scale, CELL * scale).grown(margin * scale);
    let mut source = Rect::new(0, 0, CELL, CELL).grown(margin);
    if mirrored {
        (source.x, source.width) = (source.x + source.width, -source.width);
    }
    Quad { turn, ..quad(area, Cell::of_picture(sprite), source, colour, effect) }
}

fn quad(area: Rect, cell: Cell, source: Rect, colour: Rgba, effect: Effect) -> Quad {
    let floats = |it: Rect| [it.x, it.y, it.width, it.height].map(|side| side as f32);
    let (effect, amounts) = match effect {
        Effect::Lit(corners) => (0.0, corners),
        Effect::Remembered => (1.0, [0.0; 4]),
        Effect::Silhouette => (2.0, [0.0; 4]),
        Effect::Outline(thickness) => (3.0, [f32::from(thickness); 4]),
    };
    Quad {
        area: floats(area),
        source: floats(source),
        colour: colour.map(|byte| f32::from(byte) / 255.0),
        amounts,
        cell: cell.corner().map(|texel| texel as f32),
        effect,
        turn: 0.0,
    }
}
