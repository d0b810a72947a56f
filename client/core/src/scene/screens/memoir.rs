//! What a recap has to teach: the last blows, what went unused, the build, and the floors as they were mapped.

use deepwarren_art::Rgb;
use deepwarren_sdk::protocol::{HeroSheet, Outcome, Pos, Rect, Usage};

use super::card;
use crate::play::{Chart, Picture, Play, Screen, wares, words};
use crate::scene::font::{Face, LINE};
use crate::scene::widgets::corner;
use crate::scene::{DrawList, Layout, ink, marks};

pub const HERO_PAGE: usize = 1;
pub const FLOORS_PAGE: usize = 2;
const ITEM_ROW: i32 = 16;

/// The round, the hero's health before it, and the log's words, for a hero who was felled.
pub fn blows(play: &Play) -> impl Iterator<Item = [String; 3]> {
    let has_died = play.game.ended().is_some_and(|ended| ended.outcome == Outcome::Died);
    let blows = play.memoir.blows.iter().filter(move |_| has_died);
    blows.map(|it| [format!("round {}", it.round), format!("at {}", it.health), it.text.clone()])
}

/// What a hero who was felled had in hand, and did not use.
pub fn unused(play: &Play) -> Option<String> {
    play.game.ended().filter(|ended| ended.outcome == Outcome::Died)?;
    let (hero, catalog) = (play.game.hero()?, play.game.catalog());
    let supplies = hero.items.iter().filter(|it| {
        !matches!(it.usage, Usage::Wield | Usage::Wear) && !wares::is_money(catalog, it)
    });
    let mut supplies: Vec<_> =
        supplies.map(|it| (words::entry(&catalog.items, &it.kind), it.count)).collect();
    supplies.sort_by_key(|(entry, _)| !entry.does("mend"));
    let ready = hero.abilities.iter().filter(|it| it.ready_in == 0);
    let ready = ready.map(|it| words::title(&catalog.abilities, &it.id));
    let draws = (hero.cards.draws > 0).then(|| words::quantity("draw", hero.cards.draws));
    let all: Vec<_> = supplies
        .iter()
        .map(|(entry, count)| entry.counted(*count))
        .chain(ready)
        .chain(draws)
        .collect();
    let all: Vec<_> = all.iter().map(String::as_str).collect();
    (!all.is_empty()).then(|| format!("Still in hand: {}.", words::listed(&all)))
}

pub fn summary(play: &Play, hero: &HeroSheet) -> String {
    let class = words::entry(&play.game.catalog().classes, hero.class.as_deref().unwrap_or("hero"));
    let stats = hero.stats;
    format!(
        "Level {} {}: attack {}, defense {}, dodge {}%, crit {}%.",
        hero.level, class.name, stats.attack, stats.defense, stats.dodge, stats.crit
    )
}

/// What is in use comes first: a picture, a name, and whether it is.
pub fn items(play: &Play, hero: &HeroSheet) -> Vec<(Picture, String, bool)> {
    let named = hero.items.iter().map(|item| {
        let count = if item.count > 1 { format!(" ×{}", item.count) } else { String::new() };
        (
            play.looks.item(&item.kind, 0),
            words::item_title(play.game.catalog(), item) + &count,
            item.equipped,
        )
    });
    let mut items: Vec<_> = named.collect();
    items.sort_by_key(|it| !it.2);
    items
}

/// For each stack, what it added, and the rules that were alive on it.
pub fn stacks(play: &Play, hero: &HeroSheet) -> Vec<(String, String)> {
    let catalog = play.game.catalog();
    let stacks = hero.cards.stacks.iter().map(|stack| {
        let name = words::capital(words::stack(catalog, stack.raises));
        let rules: Vec<_> =
            stack.alive.iter().map(|id| words::entry(&catalog.cards, id).name.clone()).collect();
        (format!("{name} {}", words::gain(stack.raises, stack.total)), rules.join(", "))
    });
    stacks.collect()
}

pub fn draw_hero(play: &Play, room: Rect, list: &mut DrawList) {
    let Some(hero) = play.game.hero() else { return };
    let summary = Face::Body.fit(&summary(play, hero), room.width);
    list.centred_text(Pos::new(room.centre().x, room.y), Face::Body, ink::TEXT, &summary);
    let (top, half) = (corner(room).offset(0, LINE + 5), room.width / 2);
    let rows = (room.height - LINE - 5) / ITEM_ROW;
    for ((picture, name, is_equipped), row) in items(play, hero).into_iter().zip(0..rows) {
        let (at, colour) =
            (top.offset(0, row * ITEM_ROW), if is_equipped { ink::GOLD } else { ink::TEXT });
        list.sprite(picture, at);
        list.text(at.offset(20, 4), Face::Body, colour, &Face::Body.fit(&name, half - 40));
    }
    let pitch = (room.height - LINE - 5) / 6;
    for (((title, rules), stack), row) in
        stacks(play, hero).into_iter().zip(&hero.cards.stacks).zip(0..6)
    {
        let at = top.offset(half - 16, row * pitch + 2);
        card::small(stack.top, at, list);
        list.text(
            at.offset(27, 0),
            Face::Body,
            if stack.total > 0 { ink::TEXT } else { ink::DIM },
            &title,
        );
        for (line, nth) in Face::Small.wrap_within(&rules, half - 11, 2).into_iter().zip(0..) {
            list.text(at.offset(27, LINE + 8 * nth), Face::Small, ink::GOOD, &line);
        }
    }
}

/// Where the shell shows the rest of the recap.
pub fn draw_floors_alone(play: &Play, layout: &Layout, list: &mut DrawList) {
    if play.screen == Screen::Recap && play.recap.page == FLOORS_PAGE {
        list.block_clicks();
        list.fill(layout.canvas, ink::PANEL);
        draw_floors(play, layout.canvas.grown(-2), list);
    }
}

pub fn draw_floors(play: &Play, room: Rect, list: &mut DrawList) {
    let charts = play.charts();
    let count = charts.len().max(1) as i32;
    let across = if count <= 2 { count } else { (count + 1) / 2 };
    let [width, height] = [room.width / across, room.height / ((count + across - 1) / across)];
    for ((depth, chart), nth) in charts.iter().zip(0..) {
        let area =
            Rect::new(room.x + nth % across * width, room.y + nth / across * height, width, height)
                .grown(-1);
        list.plate(area, ink::RULE, ink::SHADOW);
        draw_chart(chart, nth + 1 == count, area.grown(-2), list);
        list.label(corner(area).offset(7, 2), Face::Body, ink::GOLD, &depth.to_string());
    }
}

/// A floor that is larger than its room is drawn with cells left out.
fn draw_chart(chart: &Chart, is_last: bool, room: Rect, list: &mut DrawList) {
    let rows: Vec<&[u8]> = chart.tiles.rows().map(str::as_bytes).collect();
    let size =
        [rows.iter().map(|it| it.len()).max().unwrap_or(0), rows.len()].map(|it| it.max(1) as f32);
    let fit = (room.width as f32 / size[0]).min(room.height as f32 / size[1]).min(5.0);
    let scale = if fit >= 1.0 { fit.floor() } else { fit };
    let [width, height] = size.map(|cells| (cells * scale) as i32);
    let start = room.centre().offset(-width / 2, -height / 2);
    for y in 0..height {
        let row = rows.get((y as f32 / scale) as usize).copied().unwrap_or_default();
        let shades: Vec<_> =
            (0..width).map(|x| shade(*row.get((x as f32 / scale) as usize)?)).collect();
        let mut x = start.x;
        for run in shades.chunk_by(PartialEq::eq) {
            run[0].into_iter().for_each(|colour| {
                list.fill(Rect::new(x, start.y + y, run.len() as i32, 1), colour)
            });
            x += run.len() as i32;
        }
    }
    let origin = chart.tiles.corner();
    let [x, y] = [chart.end.x as f32 - origin.x as f32, chart.end.y as f32 - origin.y as f32]
        .map(|it| ((it + 0.5) * scale) as i32);
    if Rect::new(0, 0, width, height).contains(Pos::new(x, y)) {
        list.mark(
            start.offset(x - 1, y - 1),
            marks::STAR,
            if is_last { ink::WHITE } else { ink::GOLD },
        );
    }
}

fn shade(glyph: u8) -> Option<Rgb> {
    Some(match glyph {
        b' ' => return None,
        b'#' | b'T' | b'o' => ink::DIM,
        b'=' => ink::DEEP,
        b'~' => ink::CARD_BACK,
        b'>' => ink::GOLD,
        _ => ink::CHOSEN,
    })
}
