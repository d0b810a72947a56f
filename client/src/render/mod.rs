//! Draws a frame on a small canvas, maps that through the palette, and enlarges it to the window.

mod palette;
mod quads;

use anyhow::Context as _;
use deepwarren_art::Palette;
use deepwarren_core::Frame;
use ggez::graphics::{
    BlendMode, Canvas, DrawParam, GraphicsContext, Image, ImageFormat, InstanceArray, Sampler,
    ScreenImage, Shader, ShaderBuilder,
};
use ggez::{Context, GameResult};
use image::RgbImage;
use palette::PalettePass;

pub struct Renderer {
    quads: InstanceArray,
    /// That of the last frame.
    scale: u32,
    shader: Shader,
    palette: (Option<Palette>, PalettePass),
    /// The canvas before and after the palette.
    canvases: Option<[Image; 2]>,
}

impl Renderer {
    pub fn new(ctx: &mut Context) -> GameResult<Self> {
        Ok(Self {
            quads: InstanceArray::new(ctx, None),
            scale: 1,
            shader: ShaderBuilder::from_code(&quads::shader()).build(ctx)?,
            palette: (None, PalettePass::new(ctx, None)?),
            canvases: None,
        })
    }

    /// The last frame that was drawn, as a window of that size shows it.
    pub fn picture(
        &self,
        gfx: &GraphicsContext,
        [width, height]: [u32; 2],
    ) -> anyhow::Result<RgbImage> {
        let [_, mapped] = self.canvases.as_ref().context("nothing has been drawn yet")?;
        let bytes = mapped.to_pixels(gfx)?;
        Ok(RgbImage::from_fn(width, height, |x, y| {
            let (x, y) = (
                (x / self.scale).min(mapped.width() - 1),
                (y / self.scale).min(mapped.height() - 1),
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

    pub fn take_atlas(&mut self, ctx: &Context, frame: &Frame) {
        if let Some(atlas) = &frame.atlas {
            let (format, [width, height]) = (ImageFormat::Rgba8Unorm, atlas.size);
            let texture = Image::from_pixels(ctx, &atlas.bytes, format, width, height);
            self.quads = InstanceArray::new(ctx, texture);
        }
    }

    pub fn draw(&mut self, ctx: &mut Context, frame: &Frame) -> GameResult {
        if self.palette.0.as_ref() != frame.palette {
            self.palette = (frame.palette.cloned(), PalettePass::new(ctx, frame.palette)?);
        }
        self.take_atlas(ctx, frame);
        let (gfx, size) = (&mut ctx.gfx, frame.size);
        self.scale = frame.scale;
        // Either can be wrong alone, if the window was resized while they were made.
        self.canvases.take_if(|both| both.iter().any(|it| [it.width(), it.height()] != size));
        let formats = [ImageFormat::Rgba8Unorm, ImageFormat::Rgba8UnormSrgb];
        let [plain, mapped] =
            self.canvases.get_or_insert_with(|| formats.map(|format| blank(gfx, format, size)));
        self.quads.set(frame.quads.iter().map(quads::instance));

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
        canvas.draw(mapped, DrawParam::new().scale([self.scale as f32; 2]));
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
