//! The colours that tell what a hero knows: seen, remembered, unknown or hostile.

use crate::Rgb;

/// The void where nothing has been seen.
pub const UNKNOWN: Rgb = [6, 5, 10];

/// The default outline of an enemy: a red bright enough to take the lightest Game Boy green, which
/// ground uses only for highlights.
pub const ENEMY_OUTLINE: Rgb = [255, 82, 64];

/// The weights of red, green and blue in the grey that [`remembered`] fades towards.
pub const LUMA: [f32; 3] = [0.30, 0.59, 0.11];

/// How much of its colour a remembered tile keeps.
pub const REMEMBERED_SATURATION: f32 = 0.35;

/// What a remembered tile is multiplied by: dim and cold.
pub const REMEMBERED_TINT: [f32; 3] = [0.50, 0.55, 0.70];

/// Tones a pixel of a tile that is remembered but out of sight.
///
/// A shader gets the same from `mix(vec3(dot(c, LUMA)), c, REMEMBERED_SATURATION) * REMEMBERED_TINT`,
/// where `c` is sRGB, not linear.
pub fn remembered(rgb: Rgb) -> Rgb {
    let colour = rgb.map(f32::from);
    let grey: f32 = colour.iter().zip(LUMA).map(|(channel, weight)| channel * weight).sum();
    std::array::from_fn(|c| {
        ((grey + (colour[c] - grey) * REMEMBERED_SATURATION) * REMEMBERED_TINT[c]).round() as u8
    })
}
