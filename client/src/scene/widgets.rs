//! The boxes, bars and buttons that screens are made of.

use deepwarren_art::Rgb;
use deepwarren_sdk::protocol::{Pos, Rect};

use super::font::{Face, LINE};
use super::{DrawList, Layout, ink};
use crate::input::Command;

pub const BUTTON_HEIGHT: i32 = LINE + 5;

pub fn corner(area: Rect) -> Pos {
    Pos::new(area.x, area.y)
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

    /// Wrapped text, cut off after `lines`. Returns the corner below it.
    pub(super) fn paragraph(
        &mut self,
        at: Pos,
        width: i32,
        lines: usize,
        colour: Rgb,
        text: &str,
    ) -> Pos {
        Face::Body.wrap(text, width, 0).into_iter().take(lines).fold(at, |at, line| {
            self.text(at, Face::Body, colour, line);
            at.offset(0, LINE)
        })
    }

    /// A button that names its key.
    pub(super) fn button(&mut self, area: Rect, key: &str, label: &str, command: Command) {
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
        self.deafen();
        self.wash(layout.canvas, ink::SHADOW, 150);
        let area = layout.centred(size[0], size[1]);
        self.rounded(area.grown(1), ink::SHADOW);
        self.plate(area, ink::DIM, ground);
        self.border(area.grown(-2), ink::RULE);
        self.label(Pos::new(area.centre().x, area.y + 6), Face::Title, ink::GOLD, title);
        Rect::new(area.x + 9, area.y + 24, area.width - 18, area.height - 32)
    }
}
