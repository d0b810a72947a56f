//! Cuts the drawn textures to shape: patches of ground with soft edges, walls, and their shadows.

use super::around::Around;
use crate::sheet::Sheet;
use crate::sprite::{CLEAR, Rgba, SIZE, Sprite, over};

const CELL: f32 = SIZE as f32;

/// The first row of a wall's front face.
const FACE_TOP: usize = 5;

/// How far an edge strays along a cell, in pixels. It ends where it starts, so that cells join.
pub(super) type Wobble = [f32; SIZE];
pub(super) const STRAIGHT: Wobble = [0.0; SIZE];
pub(super) const WAVY: Wobble =
    [0., 0., 0.4, 1., 1., 1., 0.6, 0., 0., -0.6, -1., -1., -1., -0.4, 0., 0.];
pub(super) const RAGGED: Wobble =
    [0., 1., 1., 0., -1., 0., 1., 2., 1., 0., 0., -1., -1., 1., 0., 0.];

/// The outline of a region within one cell.
pub(super) struct Shape {
    /// How far it keeps from a neighbour that is not part of it.
    pub inset: f32,
    /// The radius of its outer corners.
    pub radius: f32,
    pub wobble: Wobble,
}

impl Shape {
    /// How many pixels inside the region a pixel's centre lies, given the neighbours `outside` it.
    fn depth(&self, outside: Around, x: usize, y: usize, bottom: f32) -> f32 {
        let across = |dx| if dx < 0 { x as f32 + 0.5 } else { CELL - 0.5 - x as f32 };
        let down = |dy| if dy < 0 { y as f32 + 0.5 } else { bottom - 0.5 - y as f32 };
        let side = |dx| across(dx) - self.inset - self.wobble[y];
        let end = |dy| down(dy) - self.inset - self.wobble[x];
        let mut depth = CELL;
        for (dx, dy) in [(-1, -1), (1, -1), (-1, 1), (1, 1)] {
            depth = depth.min(match (outside.has(dx, 0), outside.has(0, dy)) {
                (true, true) => {
                    let (a, b) = (self.radius - side(dx), self.radius - end(dy));
                    if a > 0.0 && b > 0.0 {
                        self.radius - (a * a + b * b).sqrt()
                    } else {
                        side(dx).min(end(dy))
                    }
                }
                (true, false) => side(dx),
                (false, true) => end(dy),
                (false, false) if outside.has(dx, dy) => {
                    (across(dx).powi(2) + down(dy).powi(2)).sqrt() - self.inset
                }
                (false, false) => CELL,
            });
        }
        depth
    }

    /// A patch of `texture`, edged with the `rings` of colour from the outside in.
    pub fn patch(&self, outside: Around, texture: &Sprite, rings: &[Rgba]) -> Sprite {
        Sprite::from_fn(|x, y| match self.depth(outside, x, y, CELL) {
            ..0.0 => CLEAR,
            depth => rings.get(depth as usize).copied().unwrap_or(texture.pixel(x, y)),
        })
    }
}

/// A theme's wall textures.
pub(super) struct Masonry {
    shape: Shape,
    coping: Sprite,
    rock: Sprite,
    line: Rgba,
    lip: Rgba,
    shade: Rgba,
}

impl Masonry {
    pub fn new(sheet: &Sheet, rough: bool) -> Self {
        let (radius, wobble) =
            if rough { (6.0, WAVY.map(|stray| stray.max(0.0))) } else { (1.0, STRAIGHT) };
        Self {
            shape: Shape { inset: 0.0, radius, wobble },
            coping: sheet.paint("coping").remove(0),
            rock: sheet.paint("rock").remove(0),
            line: sheet.ink('4'),
            lip: sheet.ink('8'),
            shade: sheet.ink('-'),
        }
    }

    /// A wall with these neighbours `open`: dark rock, a bright coping along each edge, and a
    /// `face` if the south is open.
    pub fn wall(&self, open: Around, face: &Sprite) -> Sprite {
        let has_face = open.has(0, 1);
        // Below the top of a neighbour's face, that face borders this wall as open ground would.
        let beside_faces =
            Around::from_fn(|dx, dy| open.has(dx, dy) || (dy == 0 && open.has(dx, 1)));
        Sprite::from_fn(|x, y| {
            let footing = self.shape.depth(open, x, y, CELL);
            if footing < 0.0 {
                return CLEAR;
            }
            if footing < 1.0 {
                return self.line;
            }
            if has_face && y >= FACE_TOP {
                let brick = face.pixel(x, y);
                return if y == FACE_TOP { over(self.shade, brick) } else { brick };
            }
            let depth = if y < FACE_TOP {
                self.shape.depth(open, x, y, FACE_TOP as f32 + 1.0)
            } else {
                self.shape.depth(beside_faces, x, y, CELL)
            };
            match depth {
                ..1.0 if !has_face => self.line,
                ..2.0 => self.lip,
                ..5.0 => self.coping.pixel(x, y),
                ..6.0 => self.line,
                _ => self.rock.pixel(x, y),
            }
        })
    }
}

/// The shade on ground with these neighbouring `walls`. Light comes from the north-west.
pub(super) fn shadow(walls: Around, dark: Rgba, faint: Rgba) -> Sprite {
    let (north, west, corner) = (walls.has(0, -1), walls.has(-1, 0), walls.has(-1, -1));
    Sprite::from_fn(|x, y| {
        if north && y < 2 {
            dark
        } else if (north && y < 4) || (west && x < 2) || (corner && x < 2 && y < 4) {
            faint
        } else {
            CLEAR
        }
    })
}
