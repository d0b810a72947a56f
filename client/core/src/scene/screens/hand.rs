//! The card table of a pack whose cards carry rules: the cards to choose from, and what each stack
//! would keep or bury.

use deepwarren_art::{self as art, Rgb};
use deepwarren_sdk::protocol::{Card, CardTable, Pos, Rect, Stack};

use super::{card, cards};
use crate::input::Command;
use crate::play::{spread, words};
use crate::scene::floor::sparks;
use crate::scene::font::{Face, LINE};
use crate::scene::widgets::{BUTTON_HEIGHT, corner};
use crate::scene::{DrawList, Scene, ink};

const ROW: i32 = 32;
const ROWS: i32 = 3;
const RULE_LINE: i32 = 8;

pub fn draw(scene: &Scene, list: &mut DrawList) {
    let (table, layout) = (&scene.hero.cards, scene.layout);
    let column = ((layout.canvas.width - 22) / 6).clamp(62, 88);
    let size = [6 * column + 18, (layout.hints.y - 4).clamp(282, 290)];
    let title = if table.shown.is_empty() { "The card table" } else { "Place one card" };
    let room = list.dialog(layout, size, ink::FELT, title);
    let top = Rect { height: ROWS * ROW, ..room };
    if table.shown.is_empty() {
        prompt(scene, table, top, list);
    } else if table.draws > 0 {
        let area = Rect::new(room.x + room.width - 104, room.y - 19, 104, BUTTON_HEIGHT);
        list.button(area, "Del", "Pass, and draw", Command::Drop);
    }
    for ((index, card), row) in spread(table).into_iter().enumerate().zip(0..ROWS) {
        let area = Rect { y: room.y + row * ROW, height: ROW - 1, ..room };
        offer(scene, card, index, area, list);
    }
    let mut tops = Vec::new();
    for (stack, index) in table.stacks.iter().zip(0..6) {
        let (x, y) = (room.x + i32::from(index) * column, top.y + top.height + 2);
        let area = Rect::new(x, y, column - 1, room.y + room.height + 4 - y);
        draw_stack(scene, stack, index + 1, area, list);
        tops.push(card::area(Pos::new(area.centre().x - card::WIDTH / 2, y + 27)));
    }
    table.stacks.iter().zip(tops).for_each(|(it, top)| sparks::draw_landing(scene, it, top, list));
}

fn prompt(scene: &Scene, table: &CardTable, area: Rect, list: &mut DrawList) {
    let deck = corner(area).offset(5, 2);
    list.hotspot(card::area(deck), Command::Draw);
    card::back(deck, list);
    let caption = deck.offset(card::WIDTH / 2, card::HEIGHT + 4);
    list.centred_text(caption, Face::Small, ink::DIM, &format!("deck: {}", table.deck));
    let (at, width) = (corner(area).offset(68, 2), area.width - 68);
    let (colour, text) = match table.draws {
        0 => (ink::TEXT, "Each new level earns a draw."),
        _ => (ink::GOLD, "You have earned a draw."),
    };
    list.text(at, Face::Body, colour, text);
    list.paragraph(
        at.offset(0, LINE + 3),
        width,
        4,
        ink::DIM,
        words::topic(scene.catalog, "patience"),
    );
    let button = Rect::new(at.x, at.y + card::HEIGHT - BUTTON_HEIGHT, 120, BUTTON_HEIGHT);
    match table.draws {
        0 => list.button(button, "Esc", "Close", Command::Back),
        draws => list.button(button, "Space", &format!("Draw ({draws} left)"), Command::Draw),
    }
}

fn offer(scene: &Scene, card: Card, index: usize, area: Rect, list: &mut DrawList) {
    let is_chosen = scene.hero.cards.top == Some(card);
    let edge = if list.hotspot(area, Command::Select(index)) { ink::TEXT } else { ink::RULE };
    let [edge, ground] = if is_chosen { [ink::GOLD, ink::CHOSEN] } else { [edge, ink::FELT] };
    list.plate(area, edge, ground);
    card::small(card, corner(area).offset(3, 2), list);
    let (at, width) = (corner(area).offset(30, 1), area.width - 33);
    let (name, about) = rule(scene, card);
    let name = Face::Body.fit(&name, width / 2);
    let end = list.text(at, Face::Body, ink::GOLD, &name).offset(6, 0);
    let colour = if is_chosen { ink::TEXT } else { ink::DIM };
    let mut rest = about;
    // A long rule starts beside its name.
    if Face::Body.wrap(about, width, 0).len() > 2 {
        let first = Face::Body.wrap(about, width, end.x - at.x)[0];
        list.text(end, Face::Body, colour, first);
        rest = about[first.len()..].trim_start();
    }
    list.paragraph(at.offset(0, LINE - 1), width, 2, colour, rest);
}

/// The name and the text of a card's rule.
pub fn rule<'a>(scene: &Scene<'a>, card: Card) -> (String, &'a str) {
    match words::rule_of(scene.catalog, card) {
        Some(rule) => (rule.name.clone(), &rule.about),
        None => (words::card(card), "No rule. It raises the trait of the stack that it goes on."),
    }
}

/// What it would do to the stack's living rules.
pub fn fate(stack: &Stack, offered: Option<Card>) -> (Rgb, &'static str) {
    match offered {
        None => (ink::GOOD, "alive:"),
        Some(card) if card.runs_on(stack.top) => (ink::GOOD, "keeps:"),
        Some(_) => (ink::BAD, "buries:"),
    }
}

fn draw_stack(scene: &Scene, stack: &Stack, key: u8, area: Rect, list: &mut DrawList) {
    let offered = scene.hero.cards.top;
    cards::offer_stack(scene, stack, key, area, list);
    let middle = Pos::new(area.centre().x, area.y);
    let total = words::gain(stack.raises, stack.total);
    list.sprite(art::icon(words::raised(stack.raises)), middle.offset(-17, 0));
    list.text(middle.offset(1, 4), Face::Body, ink::TEXT, &total);
    let name = words::capital(words::stack(scene.catalog, stack.raises));
    let name = Face::Body.fit(&format!("{key} {name}"), area.width - 2);
    list.centred_text(middle.offset(0, 15), Face::Body, ink::TEXT, &name);
    card::face(stack.top, middle.offset(-card::WIDTH / 2, 27), list);

    let mut at = middle.offset(0, card::HEIGHT + 30);
    let (colour, gain) = cards::gain(stack, offered);
    list.centred_text(at, Face::Body, colour, &gain);
    if stack.alive.is_empty() {
        return;
    }
    let (colour, fate) = fate(stack, offered);
    at.y += LINE + 1;
    list.centred_text(at, Face::Small, colour, fate);
    let room = ((area.y + area.height - at.y) / RULE_LINE - 1).max(1) as usize;
    let rules: Vec<_> =
        stack.alive.iter().map(|id| words::entry(&scene.catalog.cards, id)).collect();
    for (index, rule) in rules.iter().enumerate().take(room) {
        at.y += RULE_LINE;
        let name = match rules.len() - index {
            more @ 2.. if index + 1 == room => format!("{more} more"),
            _ => Face::Small.fit(&rule.name, area.width - 2),
        };
        list.centred_text(at, Face::Small, ink::TEXT, &name);
    }
    let abouts: Vec<_> = rules.iter().map(|it| format!("{}: {}", it.name, it.about)).collect();
    list.explain(area, "Alive on this stack", &abouts.join(" "));
}
