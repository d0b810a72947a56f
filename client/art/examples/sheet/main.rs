//! Draws every figure, a patch of each ground and a sample scene of each theme into one picture.
//!
//! `cargo run -p deepwarren-art --example sheet -- OUT.png [PALETTE]`, where the palette is a
//! built-in name or a file of hex colours.

mod canvas;
mod scene;

use std::process::ExitCode;

use canvas::Canvas;
use deepwarren_art::{
    ABILITIES, CLOUDS, CREATURES, ECHOES, GROUNDS, HAZARDS, HEROES, ICONS, ITEMS, PROPS, Palette,
    STATUSES, SpriteId, TRAPS, Theme, ability, creature, downed_hero, echo, ground, hazard, hero,
    icon, item, status, terrain, trap,
};

const SCALE: u32 = 2;
const FIGURE_ROWS: i32 = 10;
const PATCH_SIDE: i32 = 3;
const SCENES_TOP: i32 = FIGURE_ROWS + PATCH_SIDE + 2;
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
        Canvas::new(SCENES_ACROSS * scene::WIDTH, SCENES_TOP + scenes_down * scene::HEIGHT);
    draw_figures(&mut canvas);
    draw_grounds(&mut canvas);
    for (n, &theme) in (0..).zip(Theme::ALL) {
        let (left, top) =
            (n % SCENES_ACROSS * scene::WIDTH, SCENES_TOP + n / SCENES_ACROSS * scene::HEIGHT);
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
    let abilities = ABILITIES.iter().filter_map(|id| ability(id));
    let props = |frame| PROPS.iter().filter_map(move |id| ground(id, frame));
    let items: Vec<_> = with_stand_in(ITEMS).map(item).collect();
    let (first_items, last_items) = items.split_at(items.len() / 2);
    let rows: [Vec<SpriteId>; FIGURE_ROWS as usize] = [
        heroes(0).chain(creatures(0)).collect(),
        heroes(1).chain(creatures(1)).collect(),
        (0..HEROES.len() as u32).map(downed_hero).collect(),
        first_items.to_vec(),
        last_items.to_vec(),
        props(0).chain(TRAPS.iter().filter_map(|id| trap(id))).collect(),
        props(1).collect(),
        hazards.collect(),
        with_stand_in(ICONS).map(icon).chain(STATUSES.iter().filter_map(|id| status(id))).collect(),
        abilities.chain(ECHOES.iter().filter_map(|kind| echo(kind))).collect(),
    ];
    for (y, row) in (0..).zip(rows) {
        for (x, id) in (0..).zip(row) {
            canvas.draw(x, y, &terrain(Theme::Normal, x, y, 0, |_, _| Some('.')));
            canvas.draw(x, y, &[id]);
        }
    }
}

/// A patch of each surface and cloud with a hero in the middle, and its second frame along the
/// bottom.
fn draw_grounds(canvas: &mut Canvas) {
    for (n, id) in (0..).zip(GROUNDS.iter().filter(|id| !PROPS.contains(id))) {
        for (column, row) in (0..=PATCH_SIDE).flat_map(|y| (0..PATCH_SIDE).map(move |x| (x, y))) {
            let (x, y) = (n * PATCH_SIDE + column, FIGURE_ROWS + row);
            canvas.draw(x, y, &terrain(Theme::Normal, x, y, 0, |_, _| Some('.')));
            let mut stack = Vec::from_iter(ground(id, u32::from(row == PATCH_SIDE)));
            if (column, row) == (1, 1) {
                stack.insert(usize::from(!CLOUDS.contains(id)), hero(n as u32, 0));
            }
            canvas.draw(x, y, &stack);
        }
    }
}
