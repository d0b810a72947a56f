//! Patches of map, and what their glyphs mean.

use std::collections::BTreeMap;

use derive_new::new;
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Pos, Rect, is_default};

/// What each glyph means.
pub type Legend = BTreeMap<char, TileInfo>;

/// What one glyph means.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct TileInfo {
    /// Its name, such as `wall`.
    #[new(into)]
    pub name: String,
    /// Whether a hero can step onto it.
    pub walkable: bool,
    /// Whether it blocks sight.
    pub opaque: bool,
    /// Whether it stops missiles, and so shelters whoever stands on it.
    #[serde(default, skip_serializing_if = "is_default")]
    #[new(default)]
    pub cover: bool,
    /// Whether it puts out fire and stops dodging.
    #[serde(default, skip_serializing_if = "is_default")]
    #[new(default)]
    pub wet: bool,
    /// Whether fire spreads onto it.
    #[serde(default, skip_serializing_if = "is_default")]
    #[new(default)]
    pub flammable: bool,
}

/// A box of glyphs, with a space for each cell that is not shown.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Tiles {
    /// The westmost column.
    x: i32,
    /// The northmost row.
    y: i32,
    /// From north to south.
    #[schemars(with = "Vec<String>")]
    rows: Rows,
}

impl Tiles {
    /// The cells of `bounds`, each with its glyph or none.
    pub fn draw(bounds: Rect, mut glyph_at: impl FnMut(Pos) -> Option<char>) -> Self {
        let mut text = String::with_capacity(((bounds.width + 1) * bounds.height).max(0) as usize);
        for y in bounds.y..bounds.y + bounds.height {
            let row = bounds.x..bounds.x + bounds.width;
            text.extend(row.map(|x| glyph_at(Pos::new(x, y)).unwrap_or(' ')));
            text.push('\n');
        }
        Self { x: bounds.x, y: bounds.y, rows: Rows(text) }
    }

    /// The cells of `bounds`, blank but for `runs`: each a first cell, and values from it eastwards.
    /// It is much quicker than [`Tiles::draw`], but the glyphs must be ASCII.
    pub fn from_runs<'a, Cell: 'a>(
        bounds: Rect,
        runs: impl Iterator<Item = (Pos, &'a [Cell])>,
        glyph_of: impl Fn(&Cell) -> u8,
    ) -> Self {
        let width = bounds.width.max(0) as usize;
        let mut text = vec![b' '; (width + 1) * bounds.height.max(0) as usize];
        text.iter_mut().skip(width).step_by(width + 1).for_each(|end| *end = b'\n');
        runs.for_each(|(start, cells)| {
            let row = &mut text[(start.y - bounds.y) as usize * (width + 1)..][..width];
            let glyphs = &mut row[(start.x - bounds.x) as usize..][..cells.len()];
            glyphs.iter_mut().zip(cells).for_each(|(glyph, cell)| *glyph = glyph_of(cell));
        });
        let text = String::from_utf8(text).expect("the glyphs are ASCII");
        Self { x: bounds.x, y: bounds.y, rows: Rows(text) }
    }

    /// The north-west corner of the box.
    pub fn corner(&self) -> Pos {
        Pos::new(self.x, self.y)
    }

    /// The rows, from north to south.
    pub fn rows(&self) -> impl Iterator<Item = &str> {
        self.rows.0.split_terminator('\n')
    }

    /// The rows, if all are as long and none holds anything that JSON escapes.
    pub(crate) fn plain_rows(&self) -> Option<impl Iterator<Item = &[u8]>> {
        let text = self.rows.0.as_bytes();
        let width = text.iter().position(|&byte| byte == b'\n')?;
        let lines = text.chunks(width + 1);
        // Counted rather than searched for, which the compiler does many bytes at a time.
        let is_escaped = |&byte: &u8| u32::from((byte < b' ') | (byte == b'"') | (byte == b'\\'));
        let escapes: u32 = text.iter().map(is_escaped).sum();
        let is_plain = escapes as usize == lines.len()
            && lines.clone().all(|line| line.get(width) == Some(&b'\n'));
        is_plain.then(|| lines.map(move |line| &line[..width]))
    }

    /// Every shown cell with its glyph, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = (Pos, char)> {
        self.rows().zip(self.y..).flat_map(|(row, y)| {
            let shown = row.chars().zip(self.x..).filter(|&(glyph, _)| glyph != ' ');
            shown.map(move |(glyph, x)| (Pos::new(x, y), glyph))
        })
    }
}

/// A list of rows on the wire, held as lines of one string so that a view allocates once.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Rows(String);

impl Serialize for Rows {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.split_terminator('\n'))
    }
}

impl<'de> Deserialize<'de> for Rows {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let rows = Vec::<String>::deserialize(deserializer)?;
        Ok(Self(rows.iter().flat_map(|row| [row, "\n"]).collect()))
    }
}
