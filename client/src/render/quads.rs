//! Hands the core's quads to `quads.wgsl`, which draws all of them in one call.

use deepwarren_art::{LUMA, REMEMBERED_SATURATION, REMEMBERED_TINT, SIZE};
use deepwarren_core::Quad;
use ggez::glam::Mat4;
use ggez::graphics::{self, DrawParam};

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

/// ggez hands a shader each instance's matrix and source box untouched, so they carry the fields.
pub fn instance(quad: &Quad) -> DrawParam {
    let [x, y] = quad.cell;
    DrawParam::new()
        .transform(Mat4::from_cols_array_2d(&[quad.area, quad.source, quad.colour, quad.amounts]))
        .src(graphics::Rect::new(x, y, quad.effect - x, 0.0))
        .color(graphics::Color::new(1.0, 1.0, 1.0, quad.turn))
}
