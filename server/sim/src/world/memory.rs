//! What a hero remembers of its floor. It takes room only for the part that has been explored.

use deepwarren_protocol::{Grid, Pos, Rect, Tiles};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::terrain::sight::Field;
use crate::terrain::tile::Tile;
use crate::world::stored::glyph_rows;

/// The sheet grows by so many cells at a time, so that it is seldom copied.
const GROWTH: i32 = 16;

/// The tiles of one floor as they were last sent.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Memory {
    floor: Rect,
    /// The bounding box of the known cells.
    known: Rect,
    /// Where on the floor `sheet` starts.
    corner: Pos,
    sheet: Grid<Option<Tile>>,
}

impl Memory {
    pub fn blank(floor: Rect) -> Self {
        Self { floor, ..Self::default() }
    }

    /// The bounds of the floor that it is of.
    pub fn floor(&self) -> Rect {
        self.floor
    }

    pub fn learn(&mut self, field: &Field, tiles: &Grid<Tile>) {
        self.take_in(field.bounds());
        field.runs().for_each(|(start, length)| {
            let cells = self.run_mut(start, length).iter_mut();
            cells.zip(tiles.run(start, length)).for_each(|(cell, &tile)| *cell = Some(tile));
        });
    }

    pub fn tile(&self, pos: Pos) -> Option<Tile> {
        *self.sheet.get(self.local(pos))?
    }

    /// Takes in the cells that only `other` knows, and returns them.
    pub fn learn_from(&mut self, other: &Self) -> Option<Tiles> {
        self.take_in(other.known);
        let mut news = Vec::new();
        for (start, theirs) in other.rows() {
            let cells = self.run_mut(start, theirs.len()).iter_mut().zip(theirs);
            for ((mine, &tile), x) in cells.zip(0..) {
                if mine.is_none() && tile.is_some() {
                    *mine = tile;
                    news.push((start.offset(x, 0), tile));
                }
            }
        }
        if news.is_empty() {
            return None;
        }
        let mut learned = Self::blank(self.floor);
        learned.take_in(Rect::bounding(news.iter().map(|&(pos, _)| pos)));
        news.into_iter().for_each(|(pos, tile)| learned.run_mut(pos, 1)[0] = tile);
        Some(learned.draw())
    }

    /// The bounding box of what is known.
    pub fn draw(&self) -> Tiles {
        self.draw_within(self.known)
    }

    fn draw_within(&self, bounds: Rect) -> Tiles {
        let glyph = |cell: &Option<Tile>| cell.map_or(b' ', Tile::ascii);
        Tiles::from_runs(bounds, self.rows(), glyph)
    }

    /// The rows of `known`, each with its first cell.
    fn rows(&self) -> impl Iterator<Item = (Pos, &[Option<Tile>])> {
        self.known.rows().map(|(start, length)| (start, self.sheet.run(self.local(start), length)))
    }

    fn run_mut(&mut self, start: Pos, length: usize) -> &mut [Option<Tile>] {
        self.sheet.run_mut(self.local(start), length)
    }

    fn local(&self, pos: Pos) -> Pos {
        pos.offset(-self.corner.x, -self.corner.y)
    }

    /// Makes room for cells with this bounding box.
    fn take_in(&mut self, seen: Rect) {
        let known = self.known.union(seen);
        if known == self.known {
            return;
        }
        let cover = |start: i32, length: i32, side: i32| {
            let first = start / GROWTH * GROWTH;
            (first, side.min((start + length + GROWTH - 1) / GROWTH * GROWTH) - first)
        };
        let (x, width) = cover(known.x, known.width, self.floor.width);
        let (y, height) = cover(known.y, known.height, self.floor.height);
        if (width, height) != (self.sheet.width(), self.sheet.height()) {
            let mut sheet = Grid::new(width, height, None);
            for (start, row) in self.rows() {
                sheet.run_mut(start.offset(-x, -y), row.len()).copy_from_slice(row);
            }
            (self.corner, self.sheet) = (Pos::new(x, y), sheet);
        }
        self.known = known;
    }
}

/// Stored as the whole floor, with a space for each unknown cell.
impl Serialize for Memory {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(self.draw_within(self.floor).rows())
    }
}

impl<'de> Deserialize<'de> for Memory {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let read =
            |glyph| if glyph == b' ' { Some(None) } else { Tile::from_ascii(glyph).map(Some) };
        let whole = glyph_rows::read(from, None, read)?;
        let mut memory = Self::blank(whole.bounds());
        memory.take_in(Rect::bounding(whole.find_all(Option::is_some)));
        for (start, length) in memory.known.rows() {
            memory.run_mut(start, length).copy_from_slice(whole.run(start, length));
        }
        Ok(memory)
    }
}
