//! Draws a draw list on a small canvas, maps that through the palette, and enlarges it to the window.

mod atlas;
mod palette;
mod quads;

use std::sync::Arc;

use anyhow::Context as _;
use deepwarren_art::{Palette, Sprite};
use ggez::graphics::{
    BlendMode, Canvas, DrawParam, GraphicsContext, Image, ImageFormat, InstanceArray, Sampler,
    ScreenImage, Shader, ShaderBuilder,
};
use ggez::{Context, GameResult};
use image::RgbImage;
use palette::PalettePass;

use crate::scene::{DrawList, Layout};

pub struct Renderer {
    quads: InstanceArray,
    /// Those that are in the atlas.
    pack_frames: Arc<[Sprite]>,
    shader: Shader,
    palette: (Option<Palette>, PalettePass),
    /// The canvas before and after the palette.
    canvases: Option<[Image; 2]>,
}

impl Renderer {
    pub fn new(ctx: &mut Context) -> GameResult<Self> {
        Ok(Self {
            quads: InstanceArray::new(ctx, atlas::upload(&ctx.gfx, &[])),
            pack_frames: Arc::default(),
            shader: ShaderBuilder::from_code(&quads::shader()).build(ctx)?,
            palette: (None, PalettePass::new(ctx, None)?),
            canvases: None,
        })
    }

    /// The last frame that was drawn, as the window shows it.
    pub fn picture(&self, gfx: &GraphicsContext, layout: &Layout) -> anyhow::Result<RgbImage> {
        let [_, mapped] = self.canvases.as_ref().context("nothing has been drawn yet")?;
        let (bytes, [width, height]) = (mapped.to_pixels(gfx)?, layout.window);
        Ok(RgbImage::from_fn(width, height, |x, y| {
            let (x, y) = (
                (x / layout.scale).min(mapped.width() - 1),
                (y / layout.scale).min(mapped.height() - 1),
            );
            let at = 4 * (y * mapped.width() + x) as usize;
            [bytes[at], bytes[at + 1], bytes[at + 2]].into()
        }))
    }

    /// Waits for the GPU, by reading back a pixel.
    #[cfg(feature = "harness")]
    pub fn finish(gfx: &GraphicsContext) -> GameResult {
        blank(gfx, ImageFormat::Rgba8Unorm, [1, 1]).to_pixels(gfx).map(drop)
    }

    pub fn draw(
        &mut self,
        ctx: &mut Context,
        layout: &Layout,
        list: &DrawList,
        palette: Option<&Palette>,
    ) -> GameResult {
        if self.palette.0.as_ref() != palette {
            self.palette = (palette.cloned(), PalettePass::new(ctx, palette)?);
        }
        if !list.pack_frames.is_empty() && !Arc::ptr_eq(&self.pack_frames, &list.pack_frames) {
            self.pack_frames = Arc::clone(&list.pack_frames);
            self.quads = InstanceArray::new(ctx, atlas::upload(&ctx.gfx, &self.pack_frames));
        }
        let gfx = &mut ctx.gfx;
        let size = [layout.canvas.width as u32, layout.canvas.height as u32];
        // Either can be wrong alone, if the window was resized while they were made.
        self.canvases.take_if(|both| both.iter().any(|it| [it.width(), it.height()] != size));
        let formats = [ImageFormat::Rgba8Unorm, ImageFormat::Rgba8UnormSrgb];
        let [plain, mapped] =
            self.canvases.get_or_insert_with(|| formats.map(|format| blank(gfx, format, size)));
        self.quads.set(quads::of(&list.draws));

        gfx.begin_frame()?;
        let mut canvas = Canvas::from_image(gfx, plain.clone(), None);
        canvas.set_shader(&self.shader);
        canvas.draw(&self.quads, DrawParam::new());
        canvas.finish(gfx)?;

        let mut canvas = Canvas::from_image(gfx, mapped.clone(), None);
        canvas.set_blend_mode(BlendMode::REPLACE);
        self.palette.1.set_on(&mut canvas);
        canvas.draw(plain, DrawParam::new());
        canvas.finish(gfx)?;

        let mut canvas = Canvas::from_frame(gfx, None);
        canvas.set_blend_mode(BlendMode::REPLACE);
        canvas.set_sampler(Sampler::nearest_clamp());
        canvas.draw(mapped, DrawParam::new().scale([layout.scale as f32; 2]));
        canvas.finish(gfx)?;
        gfx.end_frame()
    }
}

/// ggez makes a target of a chosen format only as a fraction of the window, rounded down.
fn blank(gfx: &GraphicsContext, format: ImageFormat, [width, height]: [u32; 2]) -> Image {
    let (across, down) = gfx.drawable_size();
    let fraction = |part: u32, whole: f32| (part as f32 + 0.5) / whole.max(1.0);
    ScreenImage::new_raw(gfx, format, fraction(width, across), fraction(height, down), 1).image(gfx)
}
