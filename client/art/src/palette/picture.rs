//! A palette as a PNG: a strip or grid of swatches, at any scale.

use std::io::Cursor;

use png::{Decoder, Transformations};

use super::{Palette, PaletteError};
use crate::Rgb;

/// A small file can unpack to any size.
const MAX_PIXELS: u64 = 1 << 22;

/// The distinct colours that are not transparent, in reading order.
pub(super) fn colours(bytes: &[u8]) -> Result<Vec<Rgb>, PaletteError> {
    let refuse = |cause: &dyn ToString| PaletteError::Picture(cause.to_string());
    let mut decoder = Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(Transformations::ALPHA | Transformations::STRIP_16);
    let mut reader = decoder.read_info().map_err(|cause| refuse(&cause))?;
    let (width, height) = reader.info().size();
    let size =
        reader.output_buffer_size().filter(|_| u64::from(width) * u64::from(height) <= MAX_PIXELS);
    let mut pixels =
        vec![0; size.ok_or_else(|| refuse(&format!("{width} by {height} is too large")))?];
    let frame = reader.next_frame(&mut pixels).map_err(|cause| refuse(&cause))?;

    let mut colours = Vec::new();
    for pixel in pixels[..frame.buffer_size()].chunks_exact(frame.color_type.samples()) {
        let colour = match *pixel {
            [grey, 1..=255] => [grey; 3],
            [r, g, b, 1..=255] => [r, g, b],
            _ => continue,
        };
        if !colours.contains(&colour) {
            colours.push(colour);
        }
        if colours.len() > Palette::MAX_COLOURS {
            return Err(refuse(&format!("it has more than {} colours", Palette::MAX_COLOURS)));
        }
    }
    Ok(colours)
}
