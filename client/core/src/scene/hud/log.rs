//! Draws the log under the map, the chat over it, and the whole history of both.

use std::time::Duration;

use deepwarren_art::Rgb;
use deepwarren_sdk::protocol::{Pos, Rect};

use crate::input::{Command, PHRASES};
use crate::play::{Line, Play, Screen, Tone};
use crate::scene::font::{Face, LINE};
use crate::scene::{DrawList, Layout, Scene, ink};

/// How long a line of chat stays. All of it shows again while the player types.
const TALK_TIME: Duration = Duration::from_secs(15);
const TALK_ROWS: usize = 4;
const TALK_ROWS_WHILE_TYPING: usize = 12;

/// The pieces of one row of text, each with its column.
type Row = Vec<(i32, Rgb, String)>;

pub fn draw(scene: &Scene, list: &mut DrawList) {
    let area = scene.layout.log;
    list.fill(area, ink::PANEL);
    list.hotspot(area, Command::History);
    list.fill(Rect { height: 1, ..area }, ink::RULE);
    let lines: Vec<_> = scene.play.log.lines().collect();
    let room = (area.height / LINE) as usize;
    let paragraphs = lines.chunk_by(|one, next| one.at == next.at).rev().enumerate();
    let rows =
        paragraphs.flat_map(|(age, it)| flow(it, area.width - 8, age == 0).into_iter().rev());
    let newest_first: Vec<_> = rows.take(room).collect();
    for (row, index) in newest_first.iter().rev().zip(0..) {
        for (x, colour, text) in row {
            list.text(
                Pos::new(area.x + 4 + x, area.y + 3 + index * LINE),
                Face::Body,
                *colour,
                text,
            );
        }
    }
}

/// The log and the chat together, but for the latest `past` lines.
pub fn draw_history(play: &Play, past: usize, layout: &Layout, list: &mut DrawList) {
    let size = [(layout.canvas.width - 12).min(440), layout.hints.y - 12];
    let room = list.dialog(layout, size, ink::PANEL, "Messages");
    let mut lines: Vec<_> = play
        .log
        .lines()
        .map(|it| (it, false))
        .chain(play.talk.lines().map(|it| (it, true)))
        .collect();
    lines.sort_by_key(|(line, _)| line.at);
    let end = lines.len().saturating_sub(past);
    let (mut foot, mut first) = (room.y + room.height, end);
    for &(line, is_talk) in lines[..end].iter().rev() {
        let rows = flow(&[line], room.width - 20, true);
        foot -= rows.len() as i32 * LINE;
        if foot < room.y {
            break;
        }
        first -= 1;
        let colour =
            if is_talk && line.tone == Tone::Plain { ink::ALLY } else { ink::of_tone(line.tone) };
        for ((.., text), row) in rows.iter().flatten().zip(0..) {
            list.text(
                Pos::new(room.x + 8 * row.min(1), foot + row * LINE),
                Face::Body,
                colour,
                text,
            );
        }
    }
    list.scrollbar(Rect { x: room.x + room.width - 6, width: 6, ..room }, first..end, lines.len());
}

/// Runs a round's sentences together, so that a busy round fits a few rows.
fn flow(lines: &[&Line], width: i32, is_fresh: bool) -> Vec<Row> {
    let (mut rows, mut x) = (Vec::<Row>::new(), 0);
    for line in lines {
        let colour = if is_fresh { ink::of_tone(line.tone) } else { ink::DIM };

        let text = line.text.clone() + &line.count();
        for (index, piece) in Face::Body.wrap(&text, width, x).into_iter().enumerate() {
            if index > 0 || rows.is_empty() {
                rows.push(Row::new());
                x = 0;
            }
            if let Some(row) = rows.last_mut().filter(|_| !piece.is_empty()) {
                row.push((x, colour, piece.to_owned()));
                x += Face::Body.width(piece) + Face::Body.width(" ");
            }
        }
    }
    rows
}

/// Stacks the chat upwards from the row `foot`.
pub fn draw_talk(scene: &Scene, mut foot: i32, list: &mut DrawList) {
    let map = scene.layout.map;
    let mut room = TALK_ROWS;
    if let Screen::Chat(typed) = &scene.play.screen {
        room = TALK_ROWS_WHILE_TYPING;
        foot -= LINE + 7;
        draw_typing(Rect::new(map.x + 2, foot + 1, map.width - 4, LINE + 5), typed, list);
        foot -= LINE + 4;
        let mut x = map.x + 2;
        for phrase in PHRASES {
            let key = list.key_for(&Command::Say(phrase.into()), "");
            let gap = if key.is_empty() { 0 } else { 2 };
            let width = Face::Body.width(&key) + gap + Face::Body.width(phrase) + 7 - gap;
            let area = Rect::new(x, foot + 1, width, LINE + 3);
            let ground = if list.hotspot(area, Command::Say(phrase.into())) {
                ink::CHOSEN
            } else {
                ink::PANEL
            };
            list.plate(area, ink::RULE, ground);
            let at = list.text(Pos::new(x + 4 - gap / 2, area.y + 2), Face::Body, ink::GOLD, &key);
            list.text(at.offset(gap, 0), Face::Body, ink::DIM, phrase);
            x += area.width + 2;
        }
    }
    let is_typing = room == TALK_ROWS_WHILE_TYPING;
    for line in scene.play.talk.lines().rev() {
        let gone = line.at + TALK_TIME;
        if gone > scene.clock.now {
            list.expire_at(gone);
        } else if !is_typing {
            return;
        }
        // A line shows whole, so that none can be mistaken for another player's.
        let rows = flow(&[line], map.width - 16, true);
        for (index, row) in rows.iter().enumerate().rev() {
            foot -= LINE;
            for (_, _, text) in row {
                let at = Pos::new(map.x + if index == 0 { 4 } else { 12 }, foot);
                let ground = Rect::new(map.x, foot, at.x + Face::Body.width(text) + 3, LINE);
                list.wash(ground, ink::PANEL, 215);
                list.text(at, Face::Body, ink::ALLY, text);
            }
        }
        room = room.saturating_sub(rows.len());
        if room == 0 {
            return;
        }
    }
}

fn draw_typing(area: Rect, typed: &str, list: &mut DrawList) {
    list.plate(area, ink::ALLY, ink::PANEL);
    let at = list.text(Pos::new(area.x + 4, area.y + 3), Face::Body, ink::ALLY, "Say: ");
    list.typed(at, area.x + area.width - at.x - 6, typed, true);
}
