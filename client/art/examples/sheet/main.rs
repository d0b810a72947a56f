//! Draws every figure and a sample scene of each theme into one picture.
//!
//! `cargo run -p deepwarren-art --example sheet -- OUT.png [PALETTE]`, where the palette is a
//! built-in name or a file of hex colours.

mod canvas;
mod scene;

use std::process::ExitCode;

use canvas::Canvas;
use deepwarren_art::{
    CREATURES, HAZARDS, HEROES, ICONS, ITEMS, Palette, SpriteId, Theme, creature, downed_hero,
    hazard, hero, icon, item, terrain,
};

const SCALE: u32 = 2;
const FIGURE_ROWS: i32 = 6;
const SCENES_ACROSS: i32 = 2;

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let result = match &arguments[..] {
        [out] => save(out, None),
        [out, palette] => read_palette(palette).and_then(|palette| save(out, Some(&palette))),
        _ => Err("usage: sheet OUT.png [PALETTE]".to_owned()),
    };
    result
        .inspect_err(|message| eprintln!("{message}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn read_palette(name: &str) -> Result<Palette, String> {
    if let Some(palette) = Palette::named(name) {
        return Ok(palette.clone());
    }
    let text = std::fs::read_to_string(name).map_err(|error| format!("{name}: {error}"))?;
    Palette::parse(name, &text).map_err(|error| format!("{name}: {error}"))
}

fn save(out: &str, palette: Option<&Palette>) -> Result<(), String> {
    let scenes_down = Theme::ALL.len().div_ceil(SCENES_ACROSS as usize) as i32;
    let mut canvas =
        Canvas::new(SCENES_ACROSS * scene::WIDTH, FIGURE_ROWS + scenes_down * scene::HEIGHT);
    draw_figures(&mut canvas);
    for (n, &theme) in (0..).zip(Theme::ALL) {
        let (left, top) =
            (n % SCENES_ACROSS * scene::WIDTH, FIGURE_ROWS + n / SCENES_ACROSS * scene::HEIGHT);
        scene::draw(&mut canvas, theme, left, top);
    }
    canvas.finish(palette, SCALE).save(out).map_err(|error| format!("{out}: {error}"))
}

fn draw_figures(canvas: &mut Canvas) {
    let with_stand_in = |names: &'static [&'static str]| names.iter().copied().chain(["unknown"]);
    let heroes = |frame| (0..HEROES.len() as u32).map(move |variant| hero(variant, frame));
    let creatures = |frame| with_stand_in(CREATURES).map(move |kind| creature(kind, frame));
    let hazards = with_stand_in(HAZARDS).flat_map(|kind| {
        let frames = if kind.ends_with("fire") { 4 } else { 2 };
        (0..frames).map(move |frame| hazard(kind, frame))
    });
    let rows: [Vec<SpriteId>; FIGURE_ROWS as usize] = [
        heroes(0).chain(creatures(0)).collect(),
        heroes(1).chain(creatures(1)).collect(),
        (0..HEROES.len() as u32).map(downed_hero).chain(with_stand_in(ITEMS).map(item)).collect(),
        hazards.collect(),
        with_stand_in(ICONS).map(icon).collect(),
        Vec::new(),
    ];
    for (y, row) in (0..).zip(rows) {
        for (x, id) in (0..).zip(row) {
            canvas.draw(x, y, &terrain(Theme::Normal, x, y, 0, |_, _| Some('.')));
            canvas.draw(x, y, &[id]);
        }
    }
}
