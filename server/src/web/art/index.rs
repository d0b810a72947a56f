//! Tells a script where each sprite is in the atlas, and gives it terrain to check its choices by.

use deepwarren_art::{self as art, SpriteId, Theme};
use serde_json::{Value, json};

use super::{ATLAS_COLUMNS, with_unknown};

/// Every animation repeats within this many.
const FRAMES: u32 = 4;
const SAMPLE_SIDE: i32 = 24;

pub(super) fn index() -> Value {
    let family = |names, sprite: fn(&str, u32) -> SpriteId| -> Value {
        with_unknown(names).map(|name| (name, frames(|frame| sprite(name, frame)))).collect()
    };
    let symbols = |names: &[&str], sprite: fn(&str, u32) -> Option<SpriteId>| -> Value {
        let drawn = |name| frames(|frame| sprite(name, frame).expect("it is listed"));
        names.iter().map(|&name| (name, drawn(name))).collect()
    };
    let variants = || 0..art::HEROES.len() as u32;
    json!({
        "columns": ATLAS_COLUMNS,
        "void": art::UNKNOWN,
        "outline": art::ENEMY_OUTLINE,
        "memory": {
            "luma": art::LUMA,
            "saturation": art::REMEMBERED_SATURATION,
            "tint": art::REMEMBERED_TINT,
        },
        "heroes": variants().map(|it| frames(|frame| art::hero(it, frame))).collect::<Value>(),
        "downed": variants().map(|it| art::downed_hero(it).index()).collect::<Value>(),
        "creatures": family(art::CREATURES, art::creature),
        "hazards": family(art::HAZARDS, art::hazard),
        "items": family(art::ITEMS, |kind, _| art::item(kind)),
        "icons": family(art::ICONS, |name, _| art::icon(name)),
        "grounds": symbols(art::GROUNDS, art::ground),
        "traps": symbols(art::TRAPS, |id, _| art::trap(id)),
        "statuses": symbols(art::STATUSES, |id, _| art::status(id)),
        "echoes": symbols(art::ECHOES, |kind, _| art::echo(kind)),
        "classes": art::CLASSES.iter().map(|&id| (id, art::class_hero(id))).collect::<Value>(),
        "themes": Theme::ALL.iter().map(|&it| (it.name(), theme(it))).collect::<Value>(),
    })
}

fn frames(sprite: impl Fn(u32) -> SpriteId) -> Value {
    (0..FRAMES).map(|frame| sprite(frame).index()).collect()
}

fn theme(theme: Theme) -> Value {
    let numbers = |ids: Vec<Option<SpriteId>>| -> Value {
        ids.into_iter().map(|id| id.map(SpriteId::index)).collect()
    };
    let parts = art::terrain_parts(theme).into_iter().map(|(name, ids)| (name, numbers(ids)));
    let parts: Value = parts.collect();
    json!({ "light": theme.light(), "daylight": theme.is_daylight(), "parts": parts })
}

/// Jumbles of every glyph, with the sprites that [`art::terrain`] gives each cell in reading order.
pub(super) fn samples() -> Value {
    let mut mixes = vec!["####...+/ ".to_owned(), "#.,;&T".to_owned(), "#.~~==  ".to_owned()];
    mixes.push(deepwarren_sim::legend().into_keys().chain(['?', ' ']).collect());
    let pairs = Theme::ALL.iter().flat_map(|&theme| mixes.iter().map(move |mix| (theme, mix)));
    pairs.zip(0..).map(|((theme, mix), number)| sample(theme, mix, number)).collect()
}

fn sample(theme: Theme, mix: &str, number: u32) -> Value {
    let (mix, side) = (mix.chars().collect::<Vec<_>>(), 0..SAMPLE_SIDE);
    let glyph_at = |x: i32, y: i32| {
        let roll = blake3::hash(&[number as u8, x as u8, y as u8]).as_bytes()[0];
        (side.contains(&x) && side.contains(&y)).then(|| mix[usize::from(roll) % mix.len()])
    };
    let row = |y| side.clone().filter_map(|x| glyph_at(x, y)).collect::<String>();
    let frame = number / 3;
    let stack = |n: i32| -> Value {
        let ids = art::terrain(theme, n % SAMPLE_SIDE, n / SAMPLE_SIDE, frame, glyph_at);
        ids.into_iter().map(SpriteId::index).collect()
    };
    json!({
        "level": theme.name(),
        "frame": frame,
        "rows": side.clone().map(row).collect::<Value>(),
        "stacks": (0..SAMPLE_SIDE * SAMPLE_SIDE).map(stack).collect::<Value>(),
    })
}
