//! The card table: the deck, the drawn cards, and six stacks that each preview what the top card gives.

use deepwarren_art::{self as art, Rgb};
use deepwarren_sdk::protocol::{Card, CardTable, Pos, Rect, Stack};

use super::card;
use crate::input::Command;
use crate::play::words;
use crate::scene::floor::sparks;
use crate::scene::font::{Face, LINE};
use crate::scene::widgets::{BUTTON_HEIGHT, corner};
use crate::scene::{DrawList, Scene, ink};

const COLUMN: i32 = 62;
/// A taller pile shows no more edges than this.
const EDGES: usize = 4;
pub const RULES: &str = "A card raises the trait of the stack that it goes on. A lower card of the \
    other colour makes a run, and gives far more.";

pub fn draw(scene: &Scene, list: &mut DrawList) {
    let table = &scene.hero.cards;
    let room = list.dialog(scene.layout, [6 * COLUMN + 18, 258], ink::FELT, "The card table");
    let column = |index: i32| corner(room).offset(index * COLUMN + (COLUMN - card::WIDTH) / 2, 0);
    deck(table, column(0), list);
    drawn(table, column(1), list);
    prompt(table, Rect::new(column(2).x + 14, room.y, 4 * COLUMN - 22, card::HEIGHT), list);
    for (stack, index) in table.stacks.iter().zip(0..6) {
        draw_stack(scene, stack, index + 1, column(index.into()).offset(0, 112), list);
    }
    for (stack, index) in table.stacks.iter().zip(0..6) {
        sparks::draw_landing(scene, stack, card::area(column(index).offset(0, 112)), list);
    }
}

fn caption(at: Pos, text: &str, list: &mut DrawList) {
    list.centred_text(at.offset(card::WIDTH / 2, card::HEIGHT + 3), Face::Small, ink::DIM, text);
}

fn deck(table: &CardTable, at: Pos, list: &mut DrawList) {
    if list.hotspot(card::area(at), Command::Draw) && table.draws > 0 {
        list.rounded(card::area(at).grown(3), ink::GOLD);
    }
    list.border(card::area(at), ink::DIM);
    if table.deck > 0 {
        card::back(at, list);
    }
    caption(at, &format!("deck: {}", table.deck), list);
}

fn drawn(table: &CardTable, at: Pos, list: &mut DrawList) {
    list.border(card::area(at), ink::DIM);
    for below in (1..table.table.min(EDGES) as i32).rev() {
        card::back(at.offset(4 * below, 0), list);
    }
    if let Some(top) = table.top {
        card::face(top, at, list);
    }
    caption(at, &format!("drawn: {}", table.table), list);
}

fn prompt(table: &CardTable, area: Rect, list: &mut DrawList) {
    let (colour, text) = match table.top {
        Some(top) => (ink::GOLD, format!("Place the {}: 1-6.", words::card(top))),
        None if table.draws > 0 => (ink::GOLD, "You have earned a draw.".to_owned()),
        None => (ink::TEXT, "Each new level earns a draw.".to_owned()),
    };
    list.text(corner(area), Face::Body, colour, &text);
    list.paragraph(corner(area).offset(0, LINE + 4), area.width, 4, ink::DIM, RULES);
    let button = Rect::new(area.x, area.y + area.height - BUTTON_HEIGHT, 120, BUTTON_HEIGHT);
    if table.draws > 0 {
        list.button(button, "Space", &format!("Draw ({} left)", table.draws), Command::Draw);
    } else if table.top.is_none() {
        list.button(Rect { width: 80, ..button }, "Esc", "Close", Command::Back);
    }
}

fn draw_stack(scene: &Scene, stack: &Stack, key: u8, at: Pos, list: &mut DrawList) {
    let (name, offered) = (words::stack(scene.catalog, stack.raises), scene.hero.cards.top);
    let middle = at.offset(card::WIDTH / 2, 0);
    let column = Rect::new(middle.x - COLUMN / 2 + 1, at.y - 27, COLUMN - 1, 140);
    offer_stack(scene, stack, key, column, list);

    list.sprite(art::icon(words::raised(stack.raises)), middle.offset(-17, -26));
    list.text(
        middle.offset(1, -22),
        Face::Body,
        ink::TEXT,
        &words::gain(stack.raises, stack.total),
    );
    list.centred_text(
        middle.offset(0, -12),
        Face::Body,
        ink::TEXT,
        &Face::Body.fit(&words::capital(name), COLUMN - 2),
    );

    for below in (1..stack.size.min(EDGES) as i32).rev() {
        card::blank(at.offset(0, 2 * below), list);
    }
    card::face(stack.top, at, list);

    let foot = middle.offset(0, card::HEIGHT + 11);
    let cap = Rect::new(foot.x - 6, foot.y + 17, 13, 13);
    let (colour, gain) = gain(stack, offered);
    if offered.is_none() {
        list.centred_text(foot, Face::Body, ink::DIM, &words::gain(stack.raises, stack.little));
        return list.centred_text(foot.offset(0, LINE), Face::Body, colour, &gain);
    }
    list.centred_text(foot, Face::Title, colour, &gain);
    list.plate(cap, ink::DIM, ink::WELL);
    list.centred_text(Pos::new(foot.x + 1, cap.y + 2), Face::Body, ink::GOLD, &key.to_string());
}

/// Has a click place the card on a stack, and lights it for a run or under a cursor.
pub fn offer_stack(scene: &Scene, stack: &Stack, key: u8, area: Rect, list: &mut DrawList) {
    let offered = scene.hero.cards.top;
    let is_hovered =
        list.hotspot(area, Command::Place(key)) || scene.play.stack_cursor == Some(key);
    let is_run = offered.is_some_and(|card| card.runs_on(stack.top));
    if offered.is_some() && (is_run || is_hovered) {
        let ground = if is_hovered { ink::CHOSEN } else { ink::FELT };
        list.plate(area, if is_run { ink::GOLD } else { ink::DIM }, ground);
    }
}

/// What the offered card would add to a stack, or with none, what a run would.
pub fn gain(stack: &Stack, offered: Option<Card>) -> (Rgb, String) {
    let gain = |card| words::gain(stack.raises, stack.gain(card));
    match offered {
        Some(card) if card.runs_on(stack.top) => (ink::GOLD, format!("{} run", gain(card))),
        Some(card) => (ink::TEXT, gain(card)),
        None => (ink::DIM, format!("run {}", words::gain(stack.raises, stack.lot))),
    }
}
