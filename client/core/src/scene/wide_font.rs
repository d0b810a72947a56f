//! Chinese, Japanese and Korean letters. They are too many for the atlas, so each is drawn as boxes.

use deepwarren_sdk::protocol::Rect;

/// `font/make.py` describes it.
static FONT: &[u8] = include_bytes!("../../font/wide.bin");
const INDEX_BYTES: usize = 0x1_0000 / 8;
const GLYPH_BYTES: usize = 13;
pub const SIDE: i32 = 10;

/// One bit for each pixel, in reading order.
#[derive(Clone, Copy)]
pub struct WideGlyph(u128);

impl WideGlyph {
    pub fn exists(c: char) -> bool {
        FONT[..INDEX_BYTES]
            .get(c as usize / 8)
            .is_some_and(|byte| byte >> (c as usize % 8) & 1 == 1)
    }

    pub fn of(c: char) -> Option<Self> {
        let (byte, bit) = Self::exists(c).then_some((c as usize / 8, c as usize % 8))?;
        let earlier: u32 = FONT[..byte].iter().map(|it| it.count_ones()).sum();
        let place = (earlier + (FONT[byte] & ((1 << bit) - 1)).count_ones()) as usize;
        let bytes = &FONT[INDEX_BYTES + place * GLYPH_BYTES..][..GLYPH_BYTES];
        Some(Self(bytes.iter().rfold(0, |bits, &byte| bits << 8 | u128::from(byte))))
    }

    /// Each run of ink in each row.
    pub fn boxes(self) -> impl Iterator<Item = Rect> {
        (0..SIDE).flat_map(move |y| {
            let mut row = (self.0 >> (y * SIDE)) as u32 & ((1 << SIDE) - 1);
            std::iter::from_fn(move || {
                let x = Some(row.trailing_zeros()).filter(|_| row != 0)?;
                let width = (row >> x).trailing_ones();
                row &= !0 << (x + width);
                Some(Rect::new(x as i32, y, width as i32, 1))
            })
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scene::font::Face;

    fn boxes(c: char) -> Vec<Rect> {
        WideGlyph::of(c).unwrap().boxes().collect()
    }

    #[test]
    fn chinese_japanese_and_korean_letters_each_have_a_shape_of_their_own() {
        assert!(matches!(boxes('一')[..], [Rect { width: 9, .. }]));
        assert_eq!(boxes('三').len(), 3);
        let mut shapes: Vec<_> =
            "龙龍国國気あア한똠ㅎ。，".chars().map(|c| WideGlyph::of(c).unwrap().0).collect();
        shapes.sort_unstable();
        shapes.dedup();
        assert_eq!(shapes.len(), 12);
        assert!(WideGlyph::of('a').is_none() && WideGlyph::of('😀').is_none());
    }

    #[test]
    fn a_line_with_no_spaces_wraps_between_letters() {
        assert_eq!(Face::Body.wrap("左の扉に敵がいる", 50, 0), ["左の扉に敵", "がいる"]);
    }
}
