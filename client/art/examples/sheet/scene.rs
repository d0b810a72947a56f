//! A small staged map for each theme, with a fight in it and its east end only remembered.

use deepwarren_art::{
    CREATURES, HAZARDS, ITEMS, Theme, creature, ground, hazard, hero, icon, item, terrain,
};

use crate::canvas::Canvas;

pub const WIDTH: i32 = 25;
pub const HEIGHT: i32 = 15;
const FIRST_REMEMBERED_COLUMN: i32 = 18;

/// One map for each theme, in order, with a blank line between them.
const MAPS: &str = include_str!("scenes.txt");

pub fn draw(canvas: &mut Canvas, theme: Theme, left: i32, top: i32) {
    let n = theme as usize;
    let rows: Vec<&str> =
        MAPS.lines().skip(n * HEIGHT as usize).take(HEIGHT as usize - 1).collect();
    let glyph_at = |x: i32, y: i32| rows.get(y as usize)?.chars().nth(x as usize);
    for y in 0..HEIGHT {
        for x in 0..WIDTH {
            let stack = terrain(theme, x, y, 0, glyph_at);
            canvas.draw(left + x, top + y, &stack);
            if x >= FIRST_REMEMBERED_COLUMN && !stack.is_empty() {
                canvas.remember(left + x, top + y);
            }
        }
    }

    let nth = |names: &[&'static str], n: usize| names[n % names.len()];
    canvas.draw(left + 4, top + 4, &[hero(n as u32, 0)]);
    canvas.draw(left + 5, top + 5, &[hazard(nth(HAZARDS, n), 0), hero(n as u32 + 2, 0)]);
    canvas.draw(left + 6, top + 5, &[hazard(nth(HAZARDS, n), 1)]);
    canvas.draw(left + 3, top + 6, &[item(nth(ITEMS, 2 * n))]);
    if glyph_at(1, 4) == Some('o') {
        canvas.draw(left + 1, top + 4, ground("brazier", 0).as_slice());
    }
    for (i, (x, y, mood)) in [(7, 4, "hunting"), (9, 6, "asleep")].into_iter().enumerate() {
        let enemy = creature(nth(CREATURES, 2 * n + i), 0);
        canvas.outline(left + x, top + y, enemy);
        canvas.draw(left + x, top + y, &[enemy, icon(mood)]);
    }
}
