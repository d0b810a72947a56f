//! Floors as a PNG in the game's own art: one alone, or several on a labelled contact sheet.

use std::collections::HashMap;
use std::io::{Cursor, Write};

use anyhow::ensure;
use deepwarren_art::{
    SIZE, Sprite, SpriteId, Theme, UNKNOWN, creature, ground, hero, item, terrain, trap,
};
use deepwarren_protocol::{Catalog, Entry, Pos, Rect};
use deepwarren_sim::Survey;
use font8x8::{BASIC_FONTS, LATIN_FONTS, UnicodeFonts};
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{Rgb, RgbImage, imageops};

use super::Floor;

const MOST_FLOORS: u32 = 100;
const TILE_SIZES: [u32; 5] = [16, 8, 4, 2, 1];
/// The most that columns times tile size may come to. It keeps a sheet of the largest floors to
/// 6,400 pixels across, and 130 MB of memory.
const MOST_SCALE: u32 = 32;
const LETTER: u32 = 8;
const LABEL_INK: Rgb<u8> = Rgb([235, 230, 215]);

pub(super) fn parse_tile_size(text: &str) -> Result<u32, &'static str> {
    text.parse().ok().filter(|size| TILE_SIZES.contains(size)).ok_or("it must be 1, 2, 4, 8 or 16")
}

pub(super) fn check_size(floors: u32, tile: Option<u32>) -> anyhow::Result<()> {
    ensure!(
        floors <= MOST_FLOORS,
        "a contact sheet holds at most {MOST_FLOORS} floors, not {floors}"
    );
    let most = largest_tile(floors);
    let fits = tile.is_none_or(|tile| tile <= most);
    ensure!(fits, "a contact sheet of {floors} floors takes a --tile-size of at most {most}");
    Ok(())
}

fn columns(floors: u32) -> u32 {
    (floors - 1).isqrt() + 1
}

fn largest_tile(floors: u32) -> u32 {
    TILE_SIZES.into_iter().find(|tile| tile * columns(floors) <= MOST_SCALE).unwrap_or(1)
}

pub(super) fn write(
    floors: &[Floor],
    tile: Option<u32>,
    catalog: &Catalog,
    out: &mut impl Write,
) -> anyhow::Result<()> {
    let count = floors.len() as u32;
    let tile = tile.unwrap_or_else(|| largest_tile(count));
    let mut painter = Painter { tile, catalog, cells: HashMap::new() };
    let picture = match floors {
        [floor] => painter.paint(&floor.survey),
        _ => contact_sheet(floors, &mut painter),
    };
    let mut png = Cursor::new(Vec::new());
    // Pixel art repeats exactly, which a filter would only hide from the compressor.
    let encoder =
        PngEncoder::new_with_quality(&mut png, CompressionType::Default, FilterType::NoFilter);
    picture.write_with_encoder(encoder)?;
    Ok(out.write_all(png.get_ref())?)
}

fn contact_sheet(floors: &[Floor], painter: &mut Painter) -> RgbImage {
    let (count, zoom) = (floors.len() as u32, (painter.tile / 4).max(1));
    let (margin, label) = (LETTER * zoom / 2, 2 * LETTER * zoom);
    let pictures: Vec<_> = floors.iter().map(|floor| painter.paint(&floor.survey)).collect();
    let width = pictures.iter().map(RgbImage::width).max().unwrap_or(0) + 2 * margin;
    let height = pictures.iter().map(RgbImage::height).max().unwrap_or(0) + label + margin;
    let columns = columns(count);
    let mut sheet =
        RgbImage::from_pixel(columns * width, count.div_ceil(columns) * height, Rgb(UNKNOWN));
    for ((floor, picture), nth) in floors.iter().zip(&pictures).zip(0..) {
        let (left, top) = (nth % columns * width, nth / columns * height);
        let x = left + (width - picture.width()) / 2;
        imageops::replace(&mut sheet, picture, x.into(), (top + label).into());
        let text = format!("{} {}", floor.seed, floor.survey.level().name());
        let lettering = letter(&text, width - 2 * margin, zoom);
        let x = left + (width - lettering.width()) / 2;
        imageops::replace(&mut sheet, &lettering, x.into(), (top + margin).into());
    }
    sheet
}

/// As much of the end of `text` as fits in `width` pixels: the seeds of a sheet all begin alike.
fn letter(text: &str, width: u32, zoom: u32) -> RgbImage {
    let shape = |c| BASIC_FONTS.get(c).or(LATIN_FONTS.get(c)).or(BASIC_FONTS.get('?'));
    let side = LETTER * zoom;
    let shapes: Vec<_> = text.chars().filter_map(shape).collect();
    let shapes = &shapes[shapes.len().saturating_sub((width / side) as usize)..];
    RgbImage::from_fn(shapes.len() as u32 * side, side, |x, y| {
        let row = shapes[(x / side) as usize][(y / zoom) as usize];
        if row >> (x / zoom % LETTER) & 1 == 1 { LABEL_INK } else { Rgb(UNKNOWN) }
    })
}

struct Painter<'a> {
    tile: u32,
    catalog: &'a Catalog,
    /// Each stack of terrain, with what lies and stands on it, that has been flattened and scaled: few differ.
    cells: HashMap<(Vec<SpriteId>, Vec<Sprite>), RgbImage>,
}

impl Painter<'_> {
    /// The part of the floor that has anything in it.
    fn paint(&mut self, survey: &Survey) -> RgbImage {
        let is_open = |pos: Pos| survey.glyph(pos).is_some_and(|glyph| !"#T".contains(glyph));
        let frame = Rect::bounding(survey.bounds().cells().filter(|&pos| is_open(pos))).grown(1);
        let Catalog { items, monsters, grounds, traps, rooms, .. } = self.catalog;
        let loot = survey.loot().map(|(kind, pos, _)| (pos, figure(&items[kind], item)));
        let monsters = survey
            .monsters()
            .map(|(kind, pos)| (pos, figure(&monsters[kind], |look| creature(look, 0))));
        let figures: HashMap<_, _> =
            loot.chain(monsters).chain([(survey.start(), hero(0, 0).sprite().clone())]).collect();
        let coats = survey
            .grounds()
            .map(|(kind, pos)| (pos, drawing(kind, &grounds[kind], |look| ground(look, 0))));
        let snares = survey.traps().map(|(kind, pos)| (pos, drawing(kind, &traps[kind], trap)));
        let mut layers = HashMap::<Pos, Vec<Sprite>>::new();
        for (pos, sprite) in
            coats.chain(snares).chain(figures.into_iter().map(|(pos, it)| (pos, Some(it))))
        {
            layers.entry(pos).or_default().extend(sprite);
        }
        let theme = Theme::for_level(survey.level().name());

        let tile = self.tile;
        let (width, height) = (frame.width as u32 * tile, frame.height as u32 * tile);
        let mut picture = RgbImage::from_pixel(width, height, Rgb(UNKNOWN));
        // Rock that no hero could ever see stays dark, as it does in the game.
        let shows = |&pos: &Pos| theme.is_daylight() || Rect::around(pos, 1).cells().any(is_open);
        for pos in frame.cells().filter(shows) {
            let stack = terrain(theme, pos.x, pos.y, 0, |x, y| survey.glyph(Pos::new(x, y)));
            let cell = self.cells.entry((stack, layers.get(&pos).cloned().unwrap_or_default()));
            let cell = cell.or_insert_with_key(|(stack, layers)| shrink(stack, layers, tile));
            let [x, y] = [pos.x - frame.x, pos.y - frame.y].map(|n| i64::from(n) * i64::from(tile));
            imageops::replace(&mut picture, cell, x, y);
        }
        for (kind, bounds) in survey.places() {
            let [x, y] = [bounds.x - frame.x, bounds.y - frame.y].map(|n| n.max(0) as u32 * tile);
            let size = [bounds.width, bounds.height].map(|n| n as u32 * tile);
            mark_place(&mut picture, [x, y], size, &rooms[kind].name, tile);
        }
        picture
    }
}

/// A frame round a special room or a hall, under its name where there is room to read that.
fn mark_place(
    picture: &mut RgbImage,
    [x, y]: [u32; 2],
    [width, height]: [u32; 2],
    name: &str,
    tile: u32,
) {
    for (dx, dy, across, down) in
        [(0, 0, width, 1), (0, height - 1, width, 1), (0, 0, 1, height), (width - 1, 0, 1, height)]
    {
        let side = RgbImage::from_pixel(across, down, LABEL_INK);
        imageops::replace(picture, &side, (x + dx).into(), (y + dy).into());
    }
    if tile >= LETTER {
        let lettering = letter(name, picture.width().saturating_sub(x), 1);
        imageops::replace(picture, &lettering, x.into(), i64::from(y) - i64::from(LETTER));
    }
}

/// A row's own sprite, or else the built-in one that it looks like.
fn figure(entry: &Entry, built_in: impl Fn(&str) -> SpriteId) -> Sprite {
    drawing("", entry, |look| Some(built_in(look))).expect("every look has a figure")
}

/// The same for a row that may have neither. One with no `look` looks like its id.
fn drawing(id: &str, entry: &Entry, built_in: impl Fn(&str) -> Option<SpriteId>) -> Option<Sprite> {
    let own =
        entry.sprite.as_deref().and_then(|png| Sprite::from_base64(png).ok()?.into_iter().next());
    let look = if entry.look.is_empty() { id } else { &entry.look };
    own.or_else(|| Some(built_in(look)?.sprite().clone()))
}

fn shrink(stack: &[SpriteId], layers: &[Sprite], tile: u32) -> RgbImage {
    let sprite = Sprite::flatten(stack);
    let whole = RgbImage::from_fn(SIZE as u32, SIZE as u32, |x, y| {
        let pixel = |sprite: &Sprite| sprite.pixel(x as usize, y as usize);
        let over = layers.iter().map(pixel).rfind(|&[.., alpha]| alpha > 0);
        let [red, green, blue, _] = over.unwrap_or_else(|| pixel(&sprite));
        Rgb([red, green, blue])
    });
    imageops::thumbnail(&whole, tile, tile)
}
