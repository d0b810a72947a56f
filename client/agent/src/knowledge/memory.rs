//! The floor as glyphs, kept so that a view goes in and a window comes out a row at a time.

use std::borrow::Cow;

use deepwarren_sdk::protocol::{FloorInfo, Grid, Pos, Rect, Tiles, View, limits};

/// How far the planes of an observation reach.
pub const RADIUS: i32 = 8;
pub const SIDE: usize = 2 * RADIUS as usize + 1;
pub const UNKNOWN: u8 = b' ';
pub const STAIRS: u8 = b'>';
pub const DARK: u8 = 1;
const LIT: u8 = 2;

#[derive(Clone, Debug)]
pub struct Memory {
    glyphs: Grid<u8>,
    /// Around the hero: 0 out of sight, else `DARK` or `LIT`.
    pub light: [u8; SIDE * SIDE],
    centre: Pos,
    pub stairs: Option<Pos>,
}

impl Default for Memory {
    fn default() -> Self {
        let (glyphs, centre) = (Grid::default(), Pos::default());
        Self { glyphs, light: [0; SIDE * SIDE], centre, stairs: None }
    }
}

impl Memory {
    pub fn enter(&mut self, floor: &FloorInfo) {
        let [width, height] = [floor.width, floor.height].map(|it| it.min(limits::MAP_SIDE));
        *self = Self { glyphs: Grid::new(width, height, UNKNOWN), ..Self::default() };
        self.add(&floor.remembered);
    }

    pub fn add(&mut self, tiles: &Tiles) {
        rows(tiles).for_each(|(start, row)| self.record(start, &row));
    }

    pub fn see(&mut self, view: &View) {
        (self.centre, self.light) = (view.you.pos(), [0; SIDE * SIDE]);
        for (start, row) in rows(&view.tiles) {
            self.record(start, &row);
            self.shade(start, &row, LIT);
        }
        view.dark.iter().flat_map(rows).for_each(|(start, row)| self.shade(start, &row, DARK));
    }

    fn record(&mut self, start: Pos, row: &[u8]) {
        let Some((start, row)) = clip(start, row, self.glyphs.bounds()) else { return };
        let mut has_stairs = false;
        for (known, &glyph) in self.glyphs.run_mut(start, row.len()).iter_mut().zip(row) {
            *known = if glyph == UNKNOWN { *known } else { glyph };
            has_stairs |= glyph == STAIRS;
        }
        if has_stairs {
            let x = row.iter().position(|&it| it == STAIRS);
            self.stairs = x.map(|x| start.offset(x as i32, 0));
        }
    }

    fn shade(&mut self, start: Pos, row: &[u8], shade: u8) {
        let window = Rect::around(self.centre, RADIUS);
        let Some((start, row)) = clip(start, row, window) else { return };
        let first = (start.y - window.y) as usize * SIDE + (start.x - window.x) as usize;
        for (light, &glyph) in self.light[first..].iter_mut().zip(row) {
            *light = if glyph == UNKNOWN { *light } else { shade };
        }
    }

    /// Where a cell is in a plane.
    pub fn place_of(&self, pos: Pos) -> Option<usize> {
        let [x, y] =
            [pos.x - self.centre.x, pos.y - self.centre.y].map(|it| (it + RADIUS) as usize);
        (x < SIDE && y < SIDE).then(|| y * SIDE + x)
    }

    pub fn light_on(&self, pos: Pos) -> u8 {
        self.place_of(pos).map_or(0, |place| self.light[place])
    }

    /// The glyph of a cell that is in sight, and within the planes.
    pub fn seen(&self, pos: Pos) -> Option<u8> {
        self.glyphs.get(pos).copied().filter(|_| self.light_on(pos) > 0)
    }

    pub fn bounds(&self) -> Rect {
        self.glyphs.bounds()
    }

    pub fn count_known(&self) -> usize {
        let rows = self.bounds().rows().map(|(start, length)| self.glyphs.run(start, length));
        rows.map(|row| row.iter().filter(|&&it| it != UNKNOWN).count()).sum()
    }

    /// Copies the square of that radius around the hero.
    pub fn write_window(&self, radius: i32, plane: &mut [u8]) {
        plane.fill(UNKNOWN);
        let window = Rect::around(self.centre, radius);
        for (start, length) in window.intersection(self.bounds()).rows() {
            let first = (start.y - window.y) * window.width + start.x - window.x;
            plane[first as usize..][..length].copy_from_slice(self.glyphs.run(start, length));
        }
    }
}

/// A glyph of a later server that is not ASCII becomes `?`.
fn rows(tiles: &Tiles) -> impl Iterator<Item = (Pos, Cow<'_, [u8]>)> {
    tiles.rows().zip(0..).map(|(row, dy)| {
        let narrowed = || row.chars().map(|it| if it.is_ascii() { it as u8 } else { b'?' });
        let glyphs = if row.is_ascii() { row.as_bytes().into() } else { narrowed().collect() };
        (tiles.corner().offset(0, dy), glyphs)
    })
}

fn clip(start: Pos, row: &[u8], bounds: Rect) -> Option<(Pos, &[u8])> {
    let first = start.x.max(bounds.x);
    let end = (start.x + row.len() as i32).min(bounds.x + bounds.width);
    let is_within = first < end && bounds.contains(Pos::new(first, start.y));
    is_within.then(|| {
        (Pos::new(first, start.y), &row[(first - start.x) as usize..(end - start.x) as usize])
    })
}
