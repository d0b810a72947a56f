//! Pixels to and from PNG: the sprites that packs bring, and palettes as pictures.

use std::io::Cursor;

use base64::prelude::{BASE64_STANDARD, Engine};
use png::{BitDepth, ColorType, Decoder, Encoder, Transformations};

use crate::sprite::CLEAR;
use crate::{Rgba, SIZE, Sprite};

const MAX_FRAMES: usize = 4;

/// Why a PNG is not a sprite.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SpriteError(String);

/// A PNG's width, and its pixels in reading order. A small file can unpack to any size, so `check`
/// is first given its width and height.
pub(crate) fn decode(
    bytes: &[u8],
    check: impl Fn(usize, usize) -> Result<(), String>,
) -> Result<(usize, Vec<Rgba>), String> {
    let mut decoder = Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(Transformations::ALPHA | Transformations::STRIP_16);
    let mut reader = decoder.read_info().map_err(|cause| cause.to_string())?;
    let (width, height) = reader.info().size();
    check(width as usize, height as usize)?;
    let mut samples = vec![0; reader.output_buffer_size().ok_or("it is too large")?];
    let frame = reader.next_frame(&mut samples).map_err(|cause| cause.to_string())?;
    let pixels = samples[..frame.buffer_size()].chunks_exact(frame.color_type.samples());
    let rgba = |pixel: &[u8]| match *pixel {
        [grey, alpha] => [grey, grey, grey, alpha],
        [red, green, blue, alpha] => [red, green, blue, alpha],
        _ => CLEAR,
    };
    Ok((frame.width as usize, pixels.map(rgba).collect()))
}

impl Sprite {
    /// The one to four frames that stand side by side in a PNG. A pixel becomes clear or opaque,
    /// whichever is nearer, since an outline needs an edge.
    pub fn read_png(bytes: &[u8]) -> Result<Vec<Self>, SpriteError> {
        let check = |width: usize, height: usize| {
            let fits = height == SIZE && width.is_multiple_of(SIZE) && width <= MAX_FRAMES * SIZE;
            fits.then_some(()).ok_or_else(|| {
                format!(
                    "it is {width} by {height} pixels, and a sprite is {SIZE} by {SIZE}, or up to \
                     {MAX_FRAMES} of those side by side"
                )
            })
        };
        let (width, pixels) = decode(bytes, check).map_err(SpriteError)?;
        if pixels.len() != width * SIZE || width < SIZE {
            return Err(SpriteError("its first frame does not fill it".to_owned()));
        }
        let frame = |nth: usize| {
            Self::from_fn(|x, y| match pixels[y * width + nth * SIZE + x] {
                [red, green, blue, 128..=255] => [red, green, blue, u8::MAX],
                _ => CLEAR,
            })
        };
        Ok((0..width / SIZE).map(frame).collect())
    }

    /// A PNG of these frames, side by side.
    ///
    /// # Panics
    /// If there are none.
    pub fn write_png(frames: &[Self]) -> Vec<u8> {
        let row = |y: usize| frames.iter().flat_map(move |it| &it.pixels()[y * SIZE..][..SIZE]);
        let samples: Vec<u8> = (0..SIZE).flat_map(row).flatten().copied().collect();
        let mut bytes = Vec::new();
        let mut encoder = Encoder::new(&mut bytes, (frames.len() * SIZE) as u32, SIZE as u32);
        encoder.set_color(ColorType::Rgba);
        encoder.set_depth(BitDepth::Eight);
        let written = encoder.write_header().and_then(|mut it| it.write_image_data(&samples));
        written.expect("there are frames, and it is all in memory");
        bytes
    }

    /// The frames of a catalog's `sprite`.
    pub fn from_base64(text: &str) -> Result<Vec<Self>, SpriteError> {
        Self::read_png(&BASE64_STANDARD.decode(text).map_err(|it| SpriteError(it.to_string()))?)
    }

    /// These frames as a catalog's `sprite`.
    pub fn to_base64(frames: &[Self]) -> String {
        BASE64_STANDARD.encode(Self::write_png(frames))
    }
}
