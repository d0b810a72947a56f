//! The pass that gives each pixel of the canvas the nearest colour of a palette, or leaves it be.

use deepwarren_art::{Palette, Rgb};
use ggez::glam::Vec4;
use ggez::graphics::{
    Canvas, Image, ImageFormat, ShaderBuilder, ShaderParams, ShaderParamsBuilder,
};
use ggez::{Context, GameResult, graphics};

pub struct PalettePass {
    shader: graphics::Shader,
    /// ggez binds a texture only beside a uniform, which goes unused.
    colours: ShaderParams<Vec4>,
}

impl PalettePass {
    pub fn new(ctx: &mut Context, palette: Option<&Palette>) -> GameResult<Self> {
        let greys: Vec<Rgb> = (0..=255).map(|byte| [byte; 3]).collect();
        let colours = palette.map_or(&greys[..], Palette::colours);
        let texels: Vec<u8> = colours.iter().flat_map(|&[r, g, b]| [r, g, b, 255]).collect();
        let format = ImageFormat::Rgba8UnormSrgb;
        let image = Image::from_pixels(ctx, &texels, format, colours.len() as u32, 1);
        let body = palette.map_or(UNCHANGED.to_owned(), nearest);
        let source = format!(
            "{}\nfn shown(bytes: vec3<i32>) -> vec3<f32> {{\n{body}\n}}",
            include_str!("palette.wgsl")
        );
        Ok(Self {
            shader: ShaderBuilder::new().fragment_code(&source).build(ctx)?,
            colours: ShaderParamsBuilder::new(&Vec4::ZERO).images(&[&image], &[], false).build(ctx),
        })
    }

    pub fn set_on(&self, canvas: &mut Canvas) {
        canvas.set_shader(&self.shader);
        canvas.set_shader_params(&self.colours);
    }
}

const UNCHANGED: &str = "return vec3(colour(bytes.r).r, colour(bytes.g).g, colour(bytes.b).b);";

/// Unrolled, which is up to twice as fast as a loop. The index rides in the low byte of the
/// distance, so the first colour wins a tie, as it does in `Palette::nearest`.
fn nearest(palette: &Palette) -> String {
    let tries = palette.colours().iter().enumerate().map(|(index, [r, g, b])| {
        format!("best = min(best, squared(bytes - vec3({r}, {g}, {b})) * 256 + {index});\n")
    });
    format!("var best = 0x7fffffff;\n{}return colour(best & 255);", tries.collect::<String>())
}
