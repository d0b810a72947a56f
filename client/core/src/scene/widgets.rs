//! The boxes, bars and buttons that screens are made of.

use std::ops::Range;

use deepwarren_art::Rgb;
use deepwarren_sdk::protocol::{Pos, Rect};

use super::font::{Face, LINE};
use super::{DrawList, Layout, ink};
use crate::input::Command;
use crate::play::words;

pub const BUTTON_HEIGHT: i32 = LINE + 5;
pub const SLOT: i32 = 22;
pub const SLOTS_ACROSS: usize = 5;

const NOTICE_LINES: usize = 5;
const EXPLANATION_WIDTH: i32 = 200;
const EXPLANATION_LINES: usize = 12;

pub fn corner(area: Rect) -> Pos {
    Pos::new(area.x, area.y)
}

/// The point on an area's right edge that is `dy` below its top.
pub fn right(area: Rect, dy: i32) -> Pos {
    Pos::new(area.x + area.width, area.y + dy)
}

/// The box at that place in rows of slots.
pub fn slot_in(room: Rect, place: usize) -> Rect {
    let [column, row] = [place % SLOTS_ACROSS, place / SLOTS_ACROSS].map(|it| it as i32);
    let x = room.x + column * (room.width - SLOT) / (SLOTS_ACROSS as i32 - 1);
    Rect::new(x, room.y + row * (SLOT + 2), SLOT, SLOT)
}

impl DrawList {
    /// A filled box with clipped corners.
    pub(super) fn rounded(&mut self, area: Rect, colour: Rgb) {
        self.fill(Rect { x: area.x + 1, width: area.width - 2, ..area }, colour);
        self.fill(Rect { y: area.y + 1, height: area.height - 2, ..area }, colour);
    }

    pub(super) fn plate(&mut self, area: Rect, edge: Rgb, ground: Rgb) {
        self.rounded(area, edge);
        self.fill(area.grown(-1), ground);
    }

    /// The edge of a box, and nothing inside.
    pub(super) fn border(&mut self, area: Rect, colour: Rgb) {
        let Rect { x, y, width, height } = area;
        for (x, y) in [(x, y), (x + width - 1, y)] {
            self.fill(Rect::new(x, y, 1, height), colour);
        }
        for (x, y) in [(x, y), (x, y + height - 1)] {
            self.fill(Rect::new(x, y, width, 1), colour);
        }
    }

    /// Anything above nothing shows at least a pixel.
    pub(super) fn bar(&mut self, area: Rect, part: i64, whole: i64, colour: Rgb) {
        self.fill(area, ink::SHADOW);
        let (inner, whole) = (area.grown(-1), whole.max(1));
        let width = (part.clamp(0, whole) * i64::from(inner.width) + whole - 1) / whole;
        self.fill(inner, ink::WELL);
        self.fill(Rect { width: width as i32, ..inner }, colour);
    }

    /// Wrapped text, cut short with dots after `lines`. Returns the corner below it.
    pub(super) fn paragraph(
        &mut self,
        at: Pos,
        width: i32,
        lines: usize,
        colour: Rgb,
        text: &str,
    ) -> Pos {
        Face::Body.wrap_within(text, width, lines).into_iter().fold(at, |at, line| {
            self.text(at, Face::Body, colour, &line);
            at.offset(0, LINE)
        })
    }

    /// A row of a list, lit while it is chosen or under the mouse.
    pub(super) fn row(&mut self, area: Rect, click: Command, is_chosen: bool) {
        if self.hotspot(area, click) || is_chosen {
            self.rounded(area, if is_chosen { ink::CHOSEN } else { ink::WELL });
        }
    }

    /// A triangle that points east, or for a `way` of -1 west.
    pub(super) fn arrow(&mut self, base: Pos, way: i32, colour: Rgb) {
        for step in 0..4 {
            self.fill(Rect::new(base.x + way * step, base.y - 3 + step, 1, 7 - 2 * step), colour);
        }
    }

    /// A click above or below its thumb scrolls by a page.
    pub(super) fn scrollbar(&mut self, area: Rect, shown: Range<usize>, count: usize) {
        let row =
            |index: usize| area.y + (index * area.height.max(0) as usize / count.max(1)) as i32;
        let (top, foot, page) = (row(shown.start), row(shown.end), shown.len() as i32);
        self.rounded(area, ink::WELL);
        self.rounded(Rect { y: top, height: (foot - top).max(3), ..area }, ink::DIM);
        self.hotspot(Rect { height: top - area.y, ..area }, Command::Scroll(-page));
        self.hotspot(
            Rect { y: foot, height: area.y + area.height - foot, ..area },
            Command::Scroll(page),
        );
    }

    /// As much of the end of a line as fits. What an input method is composing follows, underlined.
    pub(super) fn typed(&mut self, at: Pos, width: i32, text: &str, has_caret: bool) {
        let composing = if has_caret { self.composing.clone() } else { String::new() };
        let text = format!("{text}{composing}");
        let backwards: String = text.chars().rev().collect();
        let hidden = Face::Body.split(&backwards, width).1.len();
        let end = self.text(at, Face::Body, ink::TEXT, &text[hidden..]);
        if has_caret {
            let (caret, open) =
                (Rect::new(end.x, end.y, 1, LINE - 1), Face::Body.width(&composing).min(width));
            self.fill(caret, ink::GOLD);
            self.fill(Rect::new(end.x - open, end.y + LINE, open, 1), ink::GOLD);
            self.caret = Some(caret);
        }
    }

    /// Wrapped text in a box, centred at the top of `room`.
    pub(super) fn notice(&mut self, room: Rect, edge: Rgb, text: &str) {
        let size = Self::notice_size(room.width, text);
        let area = Rect::new(room.centre().x - size[0] / 2, room.y, size[0], size[1]);
        self.plate(area, edge, ink::PANEL);
        self.paragraph(corner(area).offset(5, 3), room.width - 16, NOTICE_LINES, ink::TEXT, text);
    }

    pub(super) fn notice_size(room: i32, text: &str) -> [i32; 2] {
        let lines = Face::Body.wrap(text, room - 16, 0);
        let width = lines.iter().map(|line| Face::Body.width(line)).max().unwrap_or(0);
        [width + 10, lines.len().min(NOTICE_LINES) as i32 * LINE + 5]
    }

    /// Above or below the area that it explains, whichever has more room.
    pub(super) fn draw_explanation(&mut self, canvas: Rect) {
        let Some((owner, title, text)) = self.explanation.take() else { return };
        let width = EXPLANATION_WIDTH - 10;
        let lines = Face::Body.wrap(&text, width, 0).len().min(EXPLANATION_LINES);
        let height = (lines as i32 + 1) * LINE + 7;
        let is_low = owner.centre().y > canvas.height / 2;
        let y = if is_low { owner.y - height - 2 } else { owner.y + owner.height + 2 };
        let x =
            (owner.centre().x - EXPLANATION_WIDTH / 2).min(canvas.width - EXPLANATION_WIDTH - 2);
        let area = Rect::new(x.max(2), y.max(0), EXPLANATION_WIDTH, height);
        self.plate(area, ink::GOLD, ink::PANEL);
        let at = corner(area).offset(5, 3);
        self.text(at, Face::Body, ink::GOLD, &Face::Body.fit(&words::capital(&title), width));
        self.paragraph(at.offset(0, LINE + 1), width, lines, ink::TEXT, &text);
    }

    /// A button that names its key.
    pub(super) fn button(&mut self, area: Rect, key: &str, label: &str, command: Command) {
        // A way is the same on a pad.
        let key = &if ["Left Right", "Up"].contains(&key) {
            key.to_owned()
        } else {
            self.key_for(&command, key)
        };
        let ground = if self.hotspot(area, command) { ink::CHOSEN } else { ink::WELL };
        self.plate(area, ink::GOLD, ground);
        let label = format!(" {label}");
        let width = Face::Body.width(key) + Face::Body.width(&label);
        let at = Pos::new(area.centre().x - width / 2, area.y + (area.height - LINE + 1) / 2);
        let at = self.text(at, Face::Body, ink::GOLD, key);
        self.text(at, Face::Body, ink::TEXT, &label);
    }

    /// Dims all else and opens a titled box. Returns the room under the title.
    pub(super) fn dialog(
        &mut self,
        layout: &Layout,
        size: [i32; 2],
        ground: Rgb,
        title: &str,
    ) -> Rect {
        self.block_clicks();
        self.wash(layout.canvas, ink::SHADOW, 150);
        let area = layout.centred(size[0], size[1]);
        self.rounded(area.grown(1), ink::SHADOW);
        self.plate(area, ink::DIM, ground);
        self.border(area.grown(-2), ink::RULE);
        let title = Face::Title.fit(title, area.width - 18);
        self.label(Pos::new(area.centre().x, area.y + 6), Face::Title, ink::GOLD, &title);
        Rect::new(area.x + 9, area.y + 24, area.width - 18, area.height - 32)
    }
}
