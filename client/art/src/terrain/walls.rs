//! Builds walls from a theme's textures.

use super::around::Around;
use crate::sheet::Sheet;
use crate::sprite::{CLEAR, Rgba, SIZE, Sprite, over};

const CELL: f32 = SIZE as f32;

/// The first row of a wall's front face.
const FACE_TOP: usize = 5;

/// How far a cave wall draws back along a cell, in pixels.
const LUMPS: [f32; SIZE] = [0., 0., 0., 1., 1., 1., 0., 0., 0., 0., 0., 1., 2., 1., 1., 0.];

/// The outline of a wall within one cell.
struct Shape {
    /// The radius of its outer corners.
    radius: f32,
    wobble: [f32; SIZE],
}

impl Shape {
    /// How many pixels inside the wall a pixel's centre lies, given the neighbours `outside` it.
    fn depth(&self, outside: Around, x: usize, y: usize, bottom: f32) -> f32 {
        let across = |dx| if dx < 0 { x as f32 + 0.5 } else { CELL - 0.5 - x as f32 };
        let down = |dy| if dy < 0 { y as f32 + 0.5 } else { bottom - 0.5 - y as f32 };
        let side = |dx| across(dx) - self.wobble[y];
        let end = |dy| down(dy) - self.wobble[x];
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
                    (across(dx).powi(2) + down(dy).powi(2)).sqrt()
                }
                (false, false) => CELL,
            });
        }
        depth
    }
}

/// A theme's wall textures.
pub(super) struct Masonry {
    shape: Shape,
    coping: Sprite,
    rock: Sprite,
    line: Rgba,
    seam: Rgba,
    lip: Rgba,
    shade: Rgba,
}

impl Masonry {
    pub fn new(sheet: &Sheet, rough: bool) -> Self {
        let (radius, wobble) = if rough { (7.0, LUMPS) } else { (1.0, [0.0; SIZE]) };
        Self {
            shape: Shape { radius, wobble },
            coping: sheet.paint("coping").remove(0),
            rock: sheet.paint("rock").remove(0),
            line: sheet.ink('4'),
            seam: sheet.ink('|'),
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
                return if footing > -2.0 { self.shade } else { CLEAR };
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
                ..6.0 => self.seam,
                _ => self.rock.pixel(x, y),
            }
        })
    }
}
