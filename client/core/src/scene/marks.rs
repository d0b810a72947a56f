//! Small signs, drawn a pixel at a time. Each has a dark edge, and so reads on any ground in any palette.

use deepwarren_art::Rgb;
use deepwarren_sdk::protocol::{Pos, Rect};

use super::{DrawList, ink};

pub type Mark = &'static [&'static str];

pub const LEADER: Mark = &["   #   ", "  ###  ", "#######", " ##### ", " ## ## ", "##   ##"];
pub const LOCK: Mark =
    &["  ###  ", " #   # ", " #   # ", "#######", "### ###", "### ###", "#######"];
pub const CHOSEN: Mark = &["      #", "     ##", "#   ## ", "## ##  ", " ###   ", "  #    "];
pub const DECIDING: Mark = &["#####", "#   #", " # # ", "  #  ", " ### ", "#####", "#####"];
pub const BURST: Mark = &[
    "#   #   #",
    " #  #  # ",
    "  # # #  ",
    "   ###   ",
    "#### ####",
    "   ###   ",
    "  # # #  ",
    " #  #  # ",
    "#   #   #",
];
pub const STAR: Mark = &[" # ", "###", " # "];
pub const MUTED: Mark = &["  #      ", " ##  # # ", "###   #  ", " ##  # # ", "  #      "];

impl DrawList {
    /// `at` is its top left corner.
    pub(super) fn mark(&mut self, at: Pos, mark: Mark, colour: Rgb) {
        let rows = mark.iter().zip(0..);
        let inked = rows
            .flat_map(|(row, y)| row.match_indices('#').map(move |(x, _)| at.offset(x as i32, y)));
        self.edged(&inked.collect::<Vec<_>>(), colour);
    }

    /// An arrow that reaches `size` pixels from its centre, the way that `towards` points.
    pub(super) fn pointer(&mut self, centre: Pos, towards: [i32; 2], size: i32, colour: Rgb) {
        let [dx, dy] = towards.map(|it| it as f32);
        let (length, reach) = (dx.hypot(dy).max(1.0), size as f32);
        let is_inside = |pixel: &Pos| {
            let [x, y] = [pixel.x - centre.x, pixel.y - centre.y].map(|it| it as f32);
            let (along, across) = ((x * dx + y * dy) / length, ((x * dy - y * dx) / length).abs());
            let is_head = along >= 0.1 * reach && across <= reach - along + 0.1;
            is_head || (-reach..=1.0).contains(&along) && across <= 0.22 * reach
        };
        let pixels: Vec<_> = Rect::around(centre, size + 1).cells().filter(is_inside).collect();
        self.edged(&pixels, colour);
    }

    /// Three eighths of a ring round `centre`, on the side that `towards` points to.
    pub(super) fn arc(&mut self, centre: Pos, towards: [i32; 2], radius: i32, colour: Rgb) {
        let [dx, dy] = towards.map(|it| it as f32);
        let is_on = |pixel: &Pos| {
            let [x, y] = [pixel.x - centre.x, pixel.y - centre.y].map(|it| it as f32 + 0.5);
            let (out, along) = (x.hypot(y), (x * dx + y * dy) / dx.hypot(dy));
            (out - radius as f32).abs() < 0.9 && along >= out * 67.5_f32.to_radians().cos()
        };
        let pixels: Vec<_> = Rect::around(centre, radius + 1).cells().filter(is_on).collect();
        self.edged(&pixels, colour);
    }

    /// A line round the outside of a set of boxes of one size that lie on a grid.
    pub(super) fn contour(&mut self, boxes: &[Rect], colour: Rgb) {
        let mut sides = Vec::new();
        for &area in boxes {
            let Rect { x, y, width, height } = area;
            let all = [
                (x - width, y, Rect { width: 1, ..area }),
                (x + width, y, Rect { x: x + width - 1, width: 1, ..area }),
                (x, y - height, Rect { height: 1, ..area }),
                (x, y + height, Rect { y: y + height - 1, height: 1, ..area }),
            ];
            let outer =
                all.into_iter().filter(|&(x, y, _)| !boxes.contains(&Rect { x, y, ..area }));
            sides.extend(outer.map(|(.., side)| side));
        }
        self.edged_boxes(&sides, colour);
    }

    /// Dots along the way between two points.
    pub(super) fn dotted(&mut self, from: Pos, to: Pos, colour: Rgb) {
        let dots = (from.steps_to(to) / 4).min(100);
        let dot = |n| from.offset((to.x - from.x) * n / dots, (to.y - from.y) * n / dots);
        let boxes: Vec<_> = (1..dots).map(|n| Rect::around(dot(n), 0)).collect();
        self.edged_boxes(&boxes, colour);
    }

    /// The corners of a box.
    pub(super) fn brackets(&mut self, area: Rect, arm: i32, colour: Rgb) {
        let (right, foot) = (area.x + area.width - 1, area.y + area.height - 1);
        let is_corner = |at: &Pos| {
            let [dx, dy] = [(at.x - area.x).min(right - at.x), (at.y - area.y).min(foot - at.y)];
            dx.min(dy) == 0 && dx.max(dy) < arm
        };
        self.edged(&area.cells().filter(is_corner).collect::<Vec<_>>(), colour);
    }

    /// `pixels` are in reading order, so that each run of them is one box.
    fn edged(&mut self, pixels: &[Pos], colour: Rgb) {
        let runs = pixels.chunk_by(|one, next| one.offset(1, 0) == *next);
        let runs: Vec<_> =
            runs.map(|run| Rect::new(run[0].x, run[0].y, run.len() as i32, 1)).collect();
        self.edged_boxes(&runs, colour);
    }

    fn edged_boxes(&mut self, boxes: &[Rect], colour: Rgb) {
        boxes.iter().for_each(|area| self.fill(area.grown(1), ink::SHADOW));
        boxes.iter().for_each(|&area| self.fill(area, colour));
    }
}
