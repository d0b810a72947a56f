//! Pixel type: the fixed-width fonts of `embedded-graphics`, with each letter cut to its own width.

use std::collections::HashMap;
use std::sync::LazyLock;

use embedded_graphics::image::GetPixel;
use embedded_graphics::mono_font::{self, MonoFont};
use embedded_graphics::pixelcolor::BinaryColor;
use embedded_graphics::prelude::{OriginDimensions, Point};

use super::wide_font::{self, WideGlyph};

/// The height of a line in the body face.
pub const LINE: i32 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Face {
    Small,
    Body,
    Title,
}

/// No larger than a sprite.
pub struct Glyph {
    /// Its place in [`glyphs`].
    pub index: usize,
    pub advance: i32,
    /// The column and row of each inked pixel.
    pub pixels: Vec<(i32, i32)>,
}

struct Font {
    glyphs: Vec<Glyph>,
    /// For each face.
    indices: [HashMap<char, usize>; 3],
}

macro_rules! scripts {
    ($($script:ident: $characters:ident),*) => {
        [$((
            mono_font::mapping::$characters,
            [mono_font::$script::FONT_5X8, mono_font::$script::FONT_6X10, mono_font::$script::FONT_7X14_BOLD],
        )),*]
    };
}

static FONT: LazyLock<Font> = LazyLock::new(|| {
    let mut font = Font { glyphs: Vec::new(), indices: Default::default() };
    let scripts = scripts!(
        iso_8859_1: ISO_8859_1, iso_8859_2: ISO_8859_2, iso_8859_5: ISO_8859_5,
        iso_8859_7: ISO_8859_7, iso_8859_9: ISO_8859_9, iso_8859_13: ISO_8859_13
    );
    // The body font's dots are little crosses, so it borrows its neighbour's.
    for c in ".:;,".chars() {
        let mut glyph = cut(&mono_font::ascii::FONT_6X9, c, font.glyphs.len());
        glyph.pixels.iter_mut().for_each(|(_, y)| *y += 1);
        font.indices[Face::Body as usize].insert(c, glyph.index);
        font.glyphs.push(glyph);
    }
    for (characters, faces) in scripts {
        for (indices, source) in font.indices.iter_mut().zip(faces) {
            for c in characters.chars() {
                indices.entry(c).or_insert_with(|| {
                    font.glyphs.push(cut(&source, c, font.glyphs.len()));
                    font.glyphs.len() - 1
                });
            }
        }
    }
    font
});

fn cut(source: &MonoFont, c: char, index: usize) -> Glyph {
    let (width, height) = (source.character_size.width as i32, source.character_size.height as i32);
    let (place, across) =
        (source.glyph_mapping.index(c) as i32, source.image.size().width as i32 / width);
    let corner = Point::new(place % across * width, place / across * height);
    let mut pixels: Vec<_> = (0..width)
        .flat_map(|x| (0..height).map(move |y| (x, y)))
        .filter(|&(x, y)| source.image.pixel(corner + Point::new(x, y)) == Some(BinaryColor::On))
        .collect();
    let advance = match (pixels.first(), pixels.last()) {
        // Digits keep one width, so that a changing number stands still.
        _ if c.is_ascii_digit() => width,
        (Some(&(left, _)), Some(&(right, _))) => {
            pixels.iter_mut().for_each(|(x, _)| *x -= left);
            right - left + 2
        }
        _ => width / 2 + 1,
    };
    Glyph { index, advance, pixels }
}

pub fn glyphs() -> &'static [Glyph] {
    &FONT.glyphs
}

impl Face {
    pub fn height(self) -> i32 {
        [8, LINE, 14][self as usize]
    }

    /// A character that the font lacks is a question mark.
    pub fn glyph(self, c: char) -> &'static Glyph {
        let indices = &FONT.indices[self as usize];
        &FONT.glyphs[*indices.get(&c).unwrap_or_else(|| &indices[&'?'])]
    }

    fn advance(self, c: char) -> i32 {
        if WideGlyph::exists(c) { wide_font::SIDE } else { self.glyph(c).advance }
    }

    pub fn width(self, text: &str) -> i32 {
        text.chars().map(|c| self.advance(c)).sum()
    }

    /// The text, cut short with dots if it is wider than `width`.
    pub fn fit(self, text: &str, width: i32) -> String {
        if self.width(text) <= width {
            return text.to_owned();
        }
        format!("{}..", self.split(text, width - self.width("..")).0)
    }

    /// The longest start of the text that fits `width`, and the rest.
    pub fn split(self, text: &str, mut width: i32) -> (&str, &str) {
        let overflows = |c: char| {
            width -= self.advance(c);
            width < 0
        };
        text.split_at(text.find(overflows).unwrap_or(text.len()))
    }

    /// At most `lines` lines, of which the last ends in dots if there was more.
    pub fn wrap_within(self, text: &str, width: i32, lines: usize) -> Vec<String> {
        let all = self.wrap(text, width, 0);
        let line = |index: usize| match index + 1 == lines && all.len() > lines {
            true => self.fit(&all[index..].join(" "), width),
            false => all[index].to_owned(),
        };
        (0..all.len().min(lines)).map(line).collect()
    }

    /// Breaks between words where it can. The first line starts `indent` pixels in, and may be empty.
    pub fn wrap(self, mut text: &str, width: i32, mut indent: i32) -> Vec<&str> {
        let mut lines = Vec::new();
        loop {
            let (head, rest) = self.split(text, width - indent);
            let end = match head.rfind(' ') {
                _ if rest.is_empty() || rest.starts_with(' ') => head.len(),
                Some(space) => space,
                None if indent > 0 => 0,
                None => head.len().max(text.chars().next().map_or(0, char::len_utf8)),
            };
            lines.push(&text[..end]);
            (text, indent) = (text[end..].trim_start(), 0);
            if text.is_empty() {
                return lines;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wrapping_keeps_every_letter_and_overruns_no_line() {
        let text = format!("Zoë hits the гоблин {} for 5.", "W".repeat(40));
        for width in 6..120 {
            let lines = Face::Body.wrap(&text, width, 0);
            assert!(lines.iter().all(|line| Face::Body.width(line) <= width), "{lines:?}");
            assert_eq!(lines.concat().replace(' ', ""), text.replace(' ', ""));
        }
    }

    #[test]
    fn european_letters_have_glyphs_of_their_own_and_others_a_stand_in() {
        let unknown = &Face::Body.glyph('?').pixels;
        assert!("ëłжλğ".chars().all(|c| &Face::Body.glyph(c).pixels != unknown));
        assert_eq!(&Face::Body.glyph('龍').pixels, unknown);
    }
}
