//! What a bot knows, as lines of coloured characters.

use crossterm::style::Color;
use deepwarren_sdk::protocol::{Actor, Catalog, HazardKind, MonsterState, Pos, View};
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
        figure(actor, game.catalog())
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

/// The first letter of its id that no kind before it in the pack has, or else any that is free. A
/// leader's is a capital.
fn letter(kind: &str, catalog: &Catalog) -> Option<char> {
    let mut kinds: Vec<_> = catalog.monsters.iter().collect();
    kinds.sort_by_key(|(_, entry)| entry.index);
    let mut taken = vec!['x', 'T'];
    kinds.into_iter().find_map(|(id, entry)| {
        let letters =
            id.chars().filter(char::is_ascii_alphabetic).chain('a'..='z').chain('0'..='9');
        let mut letters = letters.map(|it| if entry.leader { it.to_ascii_uppercase() } else { it });
        let free = letters.find(|it| !taken.contains(it))?;
        taken.push(free);
        (id == kind).then_some(free)
    })
}

fn figure(actor: &Actor, catalog: &Catalog) -> (char, Color) {
    let glyph = letter(&actor.kind, catalog).or(actor.kind.chars().next()).unwrap_or('?');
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

#[cfg(test)]
mod tests {
    use deepwarren_sdk::protocol::{Legend, Welcome};

    use super::*;

    #[test]
    fn each_of_classics_monsters_has_a_letter_of_its_own() {
        let game =
            Game::new(&Welcome::new(String::new(), String::new(), Vec::new(), Legend::new()));
        let kinds = "goblin archer shaman scout brute bomber eel chief champion king".split(' ');
        assert_eq!(
            kinds.filter_map(|it| letter(it, game.catalog())).collect::<String>(),
            "gascboeCHK"
        );
    }
}
