//! The game's art in forms that a browser can use. It depends on no game, and so can reveal none.

mod banner;

use std::io::Cursor;

use deepwarren_art::{self as art, SIZE, SpriteId};
use image::{ImageFormat, Rgba, RgbaImage};

const SIDE: u32 = SIZE as u32;
/// A name that the art does not know, which therefore gets the stand-in.
const UNKNOWN: &str = "unknown";

/// Each file's name and bytes.
pub(super) fn files() -> Vec<(String, Vec<u8>)> {
    let mut files = vec![("banner.png".to_owned(), png(&banner::paint()))];
    let mut add = |name: String, id: SpriteId| {
        let picture = RgbaImage::from_fn(SIDE, SIDE, |x, y| pixel(id, x, y));
        files.push((format!("{name}.png"), png(&picture)));
    };
    for variant in 0..art::HEROES.len() as u32 {
        add(format!("heroes/{variant}"), art::hero(variant, 0));
        add(format!("downed/{variant}"), art::downed_hero(variant));
    }
    for kind in with_unknown(art::CREATURES) {
        add(format!("creatures/{kind}"), art::creature(kind, 0));
    }
    for kind in with_unknown(art::ITEMS) {
        add(format!("items/{kind}"), art::item(kind));
    }
    for name in with_unknown(art::ICONS) {
        add(format!("icons/{name}"), art::icon(name));
    }
    files
}

fn with_unknown(names: &'static [&str]) -> impl Iterator<Item = &'static str> {
    names.iter().copied().chain([UNKNOWN])
}

fn pixel(id: SpriteId, x: u32, y: u32) -> Rgba<u8> {
    Rgba(id.sprite().pixel(x as usize, y as usize))
}

fn png(picture: &RgbaImage) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    picture.write_to(&mut bytes, ImageFormat::Png).expect("it is all in memory");
    bytes.into_inner()
}
