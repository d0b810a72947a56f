//! Draws the rule book: its sections, the rows of one, and the text of one row.

use deepwarren_art::{self as art, Rgb};
use deepwarren_sdk::protocol::{ActorId, Entry, Rect, Status};

use super::card;
use super::story::Paragraphs;
use crate::input::Command;
use crate::play::book::{self, Bookmark, Section};
use crate::play::{Picture, Play, words};
use crate::scene::font::{Face, LINE};
use crate::scene::widgets::corner;
use crate::scene::{DrawList, Layout, Stamp, ink};

const ROW: i32 = 17;
const ROWS: usize = 14;
const SECTIONS_WIDTH: i32 = 60;

pub fn draw(play: &Play, place: Bookmark, layout: &Layout, list: &mut DrawList) {
    let width = (layout.canvas.width - 8).min(480);
    let room = list.dialog(layout, [width, 32 + ROWS as i32 * ROW], ink::PANEL, "Rule book");
    let sections = book::sections(play.game.catalog());
    for (index, (section, _)) in sections.iter().enumerate() {
        let area = Rect::new(room.x, room.y + index as i32 * ROW, SECTIONS_WIDTH, ROW);
        let name = format!("{section:?}");
        row(area, Command::Section(index), index == place.section, 4, &name, list);
    }
    let Some((section, rows)) = sections.get(place.section) else { return };
    let names = Rect { x: room.x + SECTIONS_WIDTH + 7, width: room.width * 3 / 10, ..room };
    list.fill(Rect { x: names.x - 4, width: 1, ..room }, ink::RULE);
    let first = (place.row / ROWS * ROWS).min(rows.len().saturating_sub(ROWS));
    for ((index, &(id, entry)), line) in rows.iter().enumerate().skip(first).zip(0..ROWS as i32) {
        let area = Rect { y: room.y + line * ROW, height: ROW, ..names };
        let icon = icon(play, *section, id, entry);
        let indent = if icon.is_some() || *section == Section::Cards { 20 } else { 4 };
        let name = words::capital(&entry.name);
        row(area, Command::Select(index), index == place.row, indent, &name, list);
        // A badge fills only the corner of its cell.
        let inset = if *section == Section::Statuses { 5 } else { 0 };
        icon.into_iter().for_each(|it| list.sprite(it, corner(area).offset(1 + inset, inset)));
        if let Some(face) = entry.face {
            card::index(face, Rect::new(area.x + 1, area.y + 3, 17, 11), list);
        }
    }
    let bar = Rect { x: names.x + names.width + 2, width: 5, ..room };
    list.scrollbar(bar, first..rows.len().min(first + ROWS), rows.len());
    if let Some(&(id, entry)) = rows.get(place.row) {
        let page = Rect { x: bar.x + 12, width: room.x + room.width - bar.x - 12, ..room };
        draw_page(play, *section, id, entry, page, list);
    }
}

fn row(area: Rect, click: Command, is_chosen: bool, indent: i32, name: &str, list: &mut DrawList) {
    list.row(area, click, is_chosen);
    let colour = if is_chosen { ink::GOLD } else { ink::TEXT };
    let name = Face::Body.fit(name, area.width - indent);
    list.text(corner(area).offset(indent, 4), Face::Body, colour, &name);
}

fn draw_page(
    play: &Play,
    section: Section,
    id: &str,
    entry: &Entry,
    page: Rect,
    list: &mut DrawList,
) {
    let title = Face::Title.fit(&words::capital(&entry.name), page.width);
    list.text(corner(page), Face::Title, ink::GOLD, &title);
    let mut at = corner(page).offset(0, 19);
    if section == Section::Story {
        let prologue = &play.game.catalog().phrases.prologue;
        return Paragraphs::new(prologue, page.width, page.height - 19).draw(at, list);
    }
    if let Some(face) = entry.face {
        card::face(face, at.offset(1, 1), list);
        at.y += card::HEIGHT + 7;
    } else if let Some(icon) = icon(play, section, id, entry) {
        list.plate(Rect::new(at.x, at.y, 54, 54), ink::RULE, ink::CHOSEN);
        let scale = if section == Section::Statuses { 6 } else { 3 };
        list.stamp(Stamp { scale, ..Stamp::new(icon, at.offset(scale, scale)) });
        at.y += 60;
    }
    for (colour, text) in paragraphs(play, section, id, entry) {
        let lines = ((page.y + page.height - at.y) / LINE).max(0) as usize;
        at = list.paragraph(at, page.width, lines, colour, &text).offset(0, 4);
    }
}

pub fn paragraphs(play: &Play, section: Section, id: &str, entry: &Entry) -> Vec<(Rgb, String)> {
    let named = |ids: &[String], section| {
        let names: Vec<_> = ids.iter().map(|id| words::entry(section, id).name.clone()).collect();
        names.join(", ")
    };
    let catalog = play.game.catalog();
    let mut stacks = play.game.hero().into_iter().flat_map(|hero| &hero.cards.stacks);
    let is_alive =
        section == Section::Cards && stacks.any(|it| it.alive.iter().any(|it| *it == id));
    let parts = [
        (ink::GOOD, "", if is_alive { "Alive on your table.".into() } else { String::new() }),
        (ink::TEXT, "", entry.about.clone()),
        (ink::ALLY, "Sense: ", entry.sense.clone()),
        (ink::ALLY, "Abilities: ", named(&entry.abilities, &catalog.abilities)),
        (ink::ALLY, "Starts with: ", named(&entry.kit, &catalog.items)),
        (ink::DIM, "", words::capital(&words::figures(entry))),
    ];
    let filled = parts.into_iter().filter(|(.., text)| !text.is_empty());
    filled.map(|(colour, heading, text)| (colour, format!("{heading}{text}"))).collect()
}

pub fn icon(play: &Play, section: Section, id: &str, entry: &Entry) -> Option<Picture> {
    let looks = &play.looks;
    let mark = entry.hazard.map(|kind| art::hazard(kind.name(), 0).into());
    match section {
        Section::Classes => Some(looks.hero(ActorId(1), Some(id), Status::Standing, 0)),
        Section::Abilities => Some(looks.ability(id)),
        Section::Statuses => Some(looks.status(id)),
        Section::Ground => looks.ground(id, 0).or(mark),
        Section::Cards if entry.face.is_none() => {
            entry.raises.map(|it| art::icon(words::raised(it)).into())
        }
        Section::Traps => Some(looks.trap(id)),
        Section::Items => Some(looks.item(id, 0)),
        Section::Monsters => Some(looks.monster(id, 0)),
        Section::Missiles => Some(looks.missile(id, 0)),
        _ => mark,
    }
}
