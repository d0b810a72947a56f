//! The scene across the top of the front page.

use deepwarren_art::{self as art, SIZE, Sprite, SpriteId, Theme};
use image::{Rgba, RgbaImage};

use super::SIDE;

/// Digits are heroes and small letters their foes and prizes, all on stone floor.
const SCENE: [&str; 6] = [
    "########################################",
    "&&;;,..#...:#.........s..#~~~~..#..;;&&&",
    "&;;,........#..3..1..g...+.~==~....,;;&&",
    ";;,..~~...../...2...b..a.#..~~~.k.c.,;;&",
    ";,..~==~..#.#:..........:#:...~......,;;",
    "########################################",
];

fn figure(mark: char) -> Option<SpriteId> {
    Some(match mark {
        '1'..='9' => art::hero(mark as u32 - '1' as u32, 0),
        'a' => art::creature("archer", 0),
        'b' => art::creature("brute", 0),
        'g' => art::creature("goblin", 0),
        'k' => art::creature("king", 0),
        's' => art::creature("shaman", 0),
        'c' => art::item("crown"),
        _ => return None,
    })
}

pub(super) fn paint() -> RgbaImage {
    let mark_at = |x: i32, y: i32| SCENE.get(y as usize)?.chars().nth(x as usize);
    let glyph_at = |x, y| mark_at(x, y).map(|it| if figure(it).is_some() { '.' } else { it });
    let mut picture = RgbaImage::new(SCENE[0].len() as u32 * SIDE, SCENE.len() as u32 * SIDE);
    for (row, y) in SCENE.iter().zip(0..) {
        for (mark, x) in row.chars().zip(0..) {
            let ground = Sprite::flatten(&art::terrain(Theme::Normal, x, y, 0, glyph_at));
            for (i, &under) in ground.pixels().iter().enumerate() {
                let (across, down) = (i % SIZE, i / SIZE);
                // Everyone is drawn facing east, so the monsters are turned to face the heroes.
                let column = if mark.is_ascii_digit() { across } else { SIZE - 1 - across };
                let over = figure(mark).map(|id| id.sprite().pixel(column, down));
                let colour = Rgba(over.filter(|it| it[3] == u8::MAX).unwrap_or(under));
                let (left, top) = (x as u32 * SIDE, y as u32 * SIDE);
                picture.put_pixel(left + across as u32, top + down as u32, colour);
            }
        }
    }
    picture
}
