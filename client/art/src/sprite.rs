//! One square of pixels, and the handle that names it.

/// The width and height of every sprite, in pixels.
pub const SIZE: usize = 16;

/// Red, green and blue, as sRGB bytes.
pub type Rgb = [u8; 3];

/// sRGB bytes and an alpha that is not premultiplied.
pub type Rgba = [u8; 4];

pub(crate) const CLEAR: Rgba = [0; 4];

/// A picture of [`SIZE`] by [`SIZE`] pixels. Only terrain and floor marks are ever translucent.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Sprite([Rgba; SIZE * SIZE]);

impl Sprite {
    pub(crate) fn from_fn(mut pixel: impl FnMut(usize, usize) -> Rgba) -> Self {
        Self(std::array::from_fn(|i| pixel(i % SIZE, i / SIZE)))
    }

    /// Paints a stack of sprites, bottom first, into one.
    pub fn flatten(stack: &[SpriteId]) -> Self {
        Self::from_fn(|x, y| {
            stack.iter().fold(CLEAR, |below, id| over(id.sprite().pixel(x, y), below))
        })
    }

    /// The pixels, row by row from the top left.
    pub fn pixels(&self) -> &[Rgba] {
        &self.0
    }

    /// The same pixels as RGBA bytes, ready for a texture.
    pub fn bytes(&self) -> &[u8] {
        self.0.as_flattened()
    }

    /// The pixel in column `x` of row `y`.
    ///
    /// # Panics
    /// If either is [`SIZE`] or more.
    pub fn pixel(&self, x: usize, y: usize) -> Rgba {
        self.0[y * SIZE..][..SIZE][x]
    }

    /// The smallest box that holds every pixel that is not clear. It is empty if all are.
    pub fn bounds(&self) -> Bounds {
        let inked = || (0..SIZE * SIZE).filter(|&i| self.0[i][3] > 0);
        let span = |place: fn(usize) -> usize| {
            let first = inked().map(place).min().unwrap_or(0);
            (first, inked().map(place).max().map_or(0, |last| last + 1 - first))
        };
        let ((x, width), (y, height)) = (span(|i| i % SIZE), span(|i| i / SIZE));
        Bounds { x, y, width, height }
    }
}

/// A box of pixels within a sprite.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    /// Its first column.
    pub x: usize,
    /// Its first row.
    pub y: usize,
    /// How many columns it spans.
    pub width: usize,
    /// How many rows it spans.
    pub height: usize,
}

/// Names one of [`sprites`](crate::sprites). The numbering may change with the art, so don't store it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SpriteId(pub(crate) u16);

impl SpriteId {
    /// The sprite's position in [`sprites`](crate::sprites).
    pub fn index(self) -> usize {
        self.0.into()
    }

    /// The sprite itself.
    pub fn sprite(self) -> &'static Sprite {
        &crate::sprites()[self.index()]
    }
}

pub(crate) fn over(top: Rgba, below: Rgba) -> Rgba {
    let top_weight = u32::from(top[3]) * 255;
    let below_weight = u32::from(below[3]) * u32::from(255 - top[3]);
    let total = top_weight + below_weight;
    if total == 0 {
        return CLEAR;
    }
    let mix = |c: usize| {
        ((u32::from(top[c]) * top_weight + u32::from(below[c]) * below_weight) / total) as u8
    };
    [mix(0), mix(1), mix(2), (total / 255) as u8]
}
