//! What a bot knows, as lines of coloured characters.

use crossterm::style::Color;
use deepwarren_sdk::protocol::{Actor, HazardKind, MonsterState, Pos, View};
use deepwarren_sdk::{Game, printable};

pub type Line = Vec<(char, Color)>;

/// The lines above and below the map.
const TEXT_ROWS: i32 = 3;

/// The map around the hero, between its stats and what it sees and carries.
pub fn draw(game: &Game, columns: i32, rows: i32) -> Vec<Line> {
    let (Some(floor), Some(view), Some(hero)) = (game.floor(), game.view(), game.hero()) else {
        return Vec::new();
    };
    let status = format!(
        "{}  health {}/{}  level {}  floor {} ({})  round {}",
        hero.name,
        view.you.health,
        view.you.max_health,
        hero.level,
        floor.depth,
        floor.level,
        view.round
    );
    let actors = view.actors.iter().map(|actor| {
        let name = actor.name.as_deref().unwrap_or(&actor.kind);
        format!("{name} {}/{}", actor.health, actor.max_health)
    });
    let items = hero.items.iter().map(|item| match (item.equipped, item.count) {
        (true, _) => format!("[{} +{}]", item.kind, item.enchantment),
        (false, 1) => item.kind.to_string(),
        (false, count) => format!("{} x{count}", item.kind),
    });

    let height = rows - TEXT_ROWS;
    let corner = view.you.pos().offset(-columns / 2, -height / 2);
    let map_row = |y| (0..columns).map(|x| cell(game, view, corner.offset(x, y))).collect();
    let mut lines = vec![text(&status, Color::White)];
    lines.extend((0..height).map(map_row));
    lines.push(text(&actors.collect::<Vec<_>>().join("  "), Color::Yellow));
    lines.push(text(&items.collect::<Vec<_>>().join("  ").replace('_', " "), Color::Grey));
    lines
}

fn text(words: &str, colour: Color) -> Line {
    printable(words).chars().map(|glyph| (glyph, colour)).collect()
}

fn cell(game: &Game, view: &View, pos: Pos) -> (char, Color) {
    let map = game.map();
    let Some(tile) = map.glyph(pos) else { return (' ', Color::DarkGrey) };
    let (glyph, colour) = if pos == view.you.pos() {
        ('@', Color::White)
    } else if let Some(actor) = view.actor_at(pos) {
        figure(actor)
    } else if let Some(hazard) = view.hazards.iter().find(|hazard| hazard.pos() == pos) {
        (if hazard.kind == HazardKind::Fire { '^' } else { 'x' }, Color::Red)
    } else if map.loot().iter().any(|loot| loot.pos() == pos) {
        ('!', Color::Magenta)
    } else if map.is_visible(pos) || map.stairs() == Some(pos) {
        (tile, tile_colour(tile))
    } else {
        (tile, Color::DarkGrey)
    };
    // Glyphs and kinds are the server's words too.
    (if glyph.is_ascii_graphic() { glyph } else { '?' }, colour)
}

fn figure(actor: &Actor) -> (char, Color) {
    let initial = actor.kind.chars().next().unwrap_or('?');
    let glyph = if actor.leader { initial.to_ascii_uppercase() } else { initial };
    match actor.state {
        _ if actor.is_hero() => ('@', Color::Cyan),
        Some(MonsterState::Hunting) => (glyph, Color::Red),
        _ => (glyph, Color::Yellow),
    }
}

fn tile_colour(glyph: char) -> Color {
    match glyph {
        'T' | '&' => Color::Green,
        ';' => Color::DarkGreen,
        '~' => Color::DarkCyan,
        '=' => Color::Blue,
        ',' | '+' | '/' => Color::DarkYellow,
        '>' => Color::White,
        _ => Color::Grey,
    }
}
