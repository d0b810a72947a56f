//! A palette as a PNG: a strip or grid of swatches, at any scale.

use super::{Palette, PaletteError};
use crate::{Rgb, picture};

const MAX_PIXELS: usize = 1 << 22;

/// The distinct colours that are not transparent, in reading order.
pub(super) fn colours(bytes: &[u8]) -> Result<Vec<Rgb>, PaletteError> {
    let refuse = |cause: &dyn ToString| PaletteError::Picture(cause.to_string());
    let check = |width: usize, height: usize| {
        let fits = width.saturating_mul(height) <= MAX_PIXELS;
        fits.then_some(()).ok_or_else(|| format!("{width} by {height} is too large"))
    };
    let (_, pixels) = picture::decode(bytes, check).map_err(|cause| refuse(&cause))?;

    let mut colours = Vec::new();
    for pixel in pixels {
        let [colour @ .., 1..=255] = pixel else { continue };
        if !colours.contains(&colour) {
            colours.push(colour);
        }
        if colours.len() > Palette::MAX_COLOURS {
            return Err(refuse(&format!("it has more than {} colours", Palette::MAX_COLOURS)));
        }
    }
    Ok(colours)
}
