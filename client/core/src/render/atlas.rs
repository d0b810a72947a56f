//! Packs every sprite and glyph, and one solid square, into a single texture.

use deepwarren_art::{SIZE, Sprite};

use crate::play::Picture;
use crate::scene::font::{self, Glyph};

const COLUMNS: usize = 128;

/// A cell of the atlas, counted in reading order.
#[derive(Clone, Copy)]
pub struct Cell(usize);

impl Cell {
    pub const SOLID: Self = Self(0);

    pub fn of_glyph(glyph: &Glyph) -> Self {
        Self(1 + glyph.index)
    }

    /// A pack's frames follow the built-in sprites.
    pub fn of_picture(picture: Picture) -> Self {
        Self::of_nth_sprite(match picture {
            Picture::BuiltIn(id) => id.index(),
            Picture::Pack(index) => deepwarren_art::sprites().len() + index,
        })
    }

    fn of_nth_sprite(index: usize) -> Self {
        Self(1 + font::glyphs().len() + index)
    }

    /// In texels.
    pub fn corner(self) -> [usize; 2] {
        [self.0 % COLUMNS * SIZE, self.0 / COLUMNS * SIZE]
    }
}

/// Every sprite and glyph. Its bytes are sRGB, which the GPU must not convert, since the art is made
/// to blend so.
#[non_exhaustive]
pub struct Atlas {
    /// Its width and height.
    pub size: [u32; 2],
    /// Red, green, blue and alpha, in reading order.
    pub bytes: Vec<u8>,
}

pub fn paint(pack_frames: &[Sprite]) -> Atlas {
    let sprites: Vec<_> = deepwarren_art::sprites().iter().chain(pack_frames).collect();
    let (width, height) = (COLUMNS * SIZE, Cell::of_nth_sprite(sprites.len()).corner()[1] + SIZE);
    let mut texels = vec![[0; 4]; width * height];
    let mut put = |cell: Cell, x: usize, y: usize, colour| {
        let [left, top] = cell.corner();
        texels[(top + y) * width + left + x] = colour;
    };
    for at in 0..SIZE * SIZE {
        put(Cell::SOLID, at % SIZE, at / SIZE, [255; 4]);
    }
    for glyph in font::glyphs() {
        for &(x, y) in &glyph.pixels {
            put(Cell::of_glyph(glyph), x as usize, y as usize, [255; 4]);
        }
    }
    for (index, sprite) in sprites.iter().enumerate() {
        for (at, &colour) in sprite.pixels().iter().enumerate() {
            put(Cell::of_nth_sprite(index), at % SIZE, at / SIZE, colour);
        }
    }
    Atlas { size: [width as u32, height as u32], bytes: texels.into_flattened() }
}
