//! Draws a page of a menu: its rows, the one under the cursor, and the note about that.

use deepwarren_sdk::protocol::{Pos, Rect};

use crate::app::{Menu, Page, Value};
use crate::input::Command;
use crate::play::Tone;
use crate::scene::font::{Face, LINE};
use crate::scene::widgets::corner;
use crate::scene::{DrawList, Layout, ink};

const WIDTH: i32 = 300;
const ROW: i32 = 15;
/// A longer page scrolls with the cursor.
const ROWS: usize = 13;
const NOTE_LINES: usize = 3;
/// Room for an invitation link.
const PARTY_NOTE_LINES: usize = 5;
/// Of a field or a choice.
const VALUE_WIDTH: i32 = 150;

pub fn draw(menu: &Menu, layout: &Layout, list: &mut DrawList) {
    let shown = menu.rows.len().min(ROWS);
    let note_lines = if menu.page == Page::Party { PARTY_NOTE_LINES } else { NOTE_LINES };
    let height = 38 + shown as i32 * ROW + note_lines as i32 * LINE;
    let room = list.dialog(layout, [WIDTH, height], ink::PANEL, menu.page.title());
    // A page at a time, so that a click does not move the rows from under the mouse.
    let first = (menu.cursor / ROWS * ROWS).min(menu.rows.len() - shown);
    let mut rows = Rect { height: shown as i32 * ROW, ..room };
    if shown < menu.rows.len() {
        rows.width -= 9;
        list.scrollbar(
            Rect { x: rows.x + rows.width + 3, width: 6, ..rows },
            first..first + shown,
            menu.rows.len(),
        );
    }
    for ((index, row), line) in menu.rows.iter().enumerate().skip(first).zip(0..shown as i32) {
        let area = Rect { y: rows.y + line * ROW, height: ROW, ..rows };
        let is_chosen = index == menu.cursor;
        list.row(area, Command::Choose { row: index, step: 1 }, is_chosen);
        let start = value(&row.value, index, is_chosen, area, list);
        let label = Face::Body.fit(&row.label, start - area.x - 16);
        let colour = if is_chosen { ink::GOLD } else { ink::TEXT };
        list.text(corner(area).offset(12, 3), Face::Body, colour, &label);
        if is_chosen {
            list.arrow(corner(area).offset(4, ROW / 2), 1, ink::GOLD);
        }
    }
    let rule = Rect { y: rows.y + rows.height + 3, height: 1, ..room };
    list.fill(rule, ink::RULE);
    let (tone, note) = &menu.note;
    let colour = if *tone == Tone::Plain { ink::DIM } else { ink::of_tone(*tone) };
    list.paragraph(corner(rule).offset(0, 4), room.width, note_lines, colour, note);
}

/// Returns the column at which it starts.
fn value(value: &Value, row: usize, is_chosen: bool, area: Rect, list: &mut DrawList) -> i32 {
    let end = Pos::new(area.x + area.width - 4, area.y + 3);
    let slot = Rect::new(end.x - VALUE_WIDTH, area.y + 1, VALUE_WIDTH + 2, ROW - 2);
    match value {
        Value::Note(note) => {
            return list
                .right_text(end, Face::Body, ink::ALLY, &Face::Body.fit(note, VALUE_WIDTH))
                .x;
        }
        Value::Choice(choice) => {
            let choice = Face::Body.fit(choice, slot.width - 30);
            list.centred_text(Pos::new(slot.centre().x, end.y), Face::Body, ink::TEXT, &choice);
            list.hotspot(Rect { width: 30, ..slot }, Command::Choose { row, step: -1 });
            let colour = if is_chosen { ink::GOLD } else { ink::DIM };
            list.arrow(Pos::new(slot.x + 10, slot.centre().y), -1, colour);
            list.arrow(Pos::new(end.x - 8, slot.centre().y), 1, colour);
        }
        Value::Typed { text, .. } => {
            list.plate(slot, if is_chosen { ink::GOLD } else { ink::RULE }, ink::SHADOW);
            list.typed(Pos::new(slot.x + 3, end.y), slot.width - 7, text, is_chosen);
        }
    }
    slot.x
}
