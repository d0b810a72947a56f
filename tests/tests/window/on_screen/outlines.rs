//! The outline shader against the shape that it should draw.

use std::collections::BTreeSet;

use deepwarren_art::{ENEMY_OUTLINE, Rgb, Sprite};
use deepwarren_sdk::protocol::{Pos, Rect};
use serde_json::json;

use crate::desktop::{Desktop, eventually};
use crate::game::Game;
use crate::table::{EXAMPLE_MOD, Table};

/// The corner of the goblin's cell on the canvas of a 1280×720 window: three cells west of the hero.
const GOBLIN: Pos = Pos::new(238 - 48, 143);
/// Where its badge covers the outline.
const BADGE: Rect = Rect::new(12, -4, 7, 7);

fn ring(sprite: &Sprite, thickness: i32) -> BTreeSet<Pos> {
    let cell = Rect::new(0, 0, 16, 16);
    let body: Vec<_> =
        cell.cells().filter(|at| sprite.pixel(at.x as usize, at.y as usize)[3] == 255).collect();
    let is_near =
        |at: &Pos| body.iter().any(|it| it.distance_squared(*at) <= thickness * thickness);
    cell.grown(thickness)
        .cells()
        .filter(|at| is_near(at) && !body.contains(at) && !BADGE.contains(*at))
        .collect()
}

#[test]
fn an_enemy_has_an_outline_of_the_chosen_colour_and_thickness_and_nothing_else_has() {
    let desktop = Desktop::start();
    let cases: [(&str, Rgb, i32); 3] = [
        ("", ENEMY_OUTLINE, 1),
        ("--outline-colour 12fe34 --outline-thickness 2", [0x12, 0xfe, 0x34], 2),
        ("--outline-colour #FE01FD --outline-thickness 5", [0xfe, 0x01, 0xfd], 5),
    ];
    for (flags, colour, thickness) in cases {
        let table = Table::set(
            json!({"map": ["#########", "#......@#", "#....@..#", "#.......#", "#########"],
            "monsters": [{"kind": "goblin", "x": 2, "y": 2, "state": "asleep"}]}),
        );
        let game = Game::start(&desktop, &format!("{} {flags}", table.flags));
        let wanted = ring(deepwarren_art::creature("goblin", 0).sprite(), thickness);
        eventually(|| {
            let shot = game.screenshot();
            let found: BTreeSet<_> =
                (shot.enumerate_pixels().filter(|(_, _, pixel)| pixel.0 == colour))
                    .map(|(x, y, _)| Pos::new(x as i32 / 2 - GOBLIN.x, y as i32 / 2 - GOBLIN.y))
                    .filter(|&at| !BADGE.contains(at))
                    .collect();
            let wrong: Vec<_> = found.symmetric_difference(&wanted).collect();
            wrong.is_empty().then_some(()).ok_or(format!("with {flags:?}, these differ: {wrong:?}"))
        });
    }
}

#[test]
fn a_mods_sprite_is_drawn_and_outlined_pixel_for_pixel() {
    let desktop = Desktop::start();
    let table = Table::set(
        json!({"map": ["#########", "#......@#", "#....@..#", "#.......#", "#########"],
        "pack": "rats", "monsters": [{"kind": "rat", "x": 2, "y": 2, "state": "asleep"}]}),
    );
    let game = Game::start(&desktop, &table.flags);
    let png = std::fs::read(format!("{EXAMPLE_MOD}/rat.png")).unwrap();
    let rat = &Sprite::read_png(&png).unwrap()[0];
    let body = Rect::new(0, 0, 16, 16).cells().filter(|&at| !BADGE.contains(at)).filter_map(|at| {
        let [red, green, blue, alpha] = rat.pixel(at.x as usize, at.y as usize);
        (alpha == 255).then_some((at, [red, green, blue]))
    });
    let wanted: Vec<_> =
        body.chain(ring(rat, 1).into_iter().map(|at| (at, ENEMY_OUTLINE))).collect();
    eventually(|| {
        let shot = game.screenshot();
        let shown =
            |at: Pos| shot.get_pixel(2 * (GOBLIN.x + at.x) as u32, 2 * (GOBLIN.y + at.y) as u32).0;
        let wrong: Vec<_> = wanted.iter().filter(|&&(at, colour)| shown(at) != colour).collect();
        wrong.is_empty().then_some(()).ok_or(format!("these differ: {wrong:?}"))
    });
}
