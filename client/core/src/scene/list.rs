//! The list of things to draw, back to front, and of what a click on them would do.

use std::ops::Range;
use std::sync::Arc;
use web_time::Instant;

use deepwarren_art::{Rgb, Rgba, Sprite};
use deepwarren_sdk::protocol::{Pos, Rect};

use super::font::Face;
use super::ink;
use super::layout::Camera;
use crate::input::{Command, PadNames};
use crate::play::Picture;

#[derive(Clone, Debug, PartialEq)]
pub enum Draw {
    Fill { area: Rect, colour: Rgba },
    Text { at: Pos, face: Face, scale: i32, colour: Rgb, text: String },
    Stamp(Stamp),
}

/// A sprite, placed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stamp {
    pub sprite: Picture,
    pub at: Pos,
    /// What it is multiplied by, or for an outline or a silhouette what it is painted in.
    pub colour: Rgba,
    pub effect: Effect,
    pub scale: i32,
    pub mirrored: bool,
    /// Radians clockwise, about its centre.
    pub turn: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Effect {
    /// The brightness at its corners, in reading order.
    Lit([f32; 4]),
    Remembered,
    Silhouette,
    /// Only the pixels outside the sprite that are within this distance of it.
    Outline(u8),
}

/// A line around a sprite.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outline {
    pub colour: Rgb,
    /// In pixels of the art.
    pub thickness: u8,
}

impl Stamp {
    pub fn new(sprite: impl Into<Picture>, at: Pos) -> Self {
        let (sprite, effect) = (sprite.into(), Effect::Lit([1.0; 4]));
        Self { sprite, at, colour: [255; 4], effect, scale: 1, mirrored: false, turn: 0.0 }
    }

    pub fn tinted(self, colour: Rgb) -> Self {
        Self { colour: opaque(colour), ..self }
    }

    pub fn faded(self, opacity: f32) -> Self {
        let [r, g, b, _] = self.colour;
        Self { colour: [r, g, b, (opacity * 255.0) as u8], ..self }
    }

    pub fn with(self, effect: Effect) -> Self {
        Self { effect, ..self }
    }

    pub fn outline(self, outline: Outline) -> Self {
        self.tinted(outline.colour).with(Effect::Outline(outline.thickness))
    }
}

/// Enlarges some of the draws by a part of a pixel.
#[derive(Clone, Debug, Default)]
pub struct Lens {
    pub draws: Range<usize>,
    pub centre: Pos,
    pub percent: u32,
}

#[derive(Default)]
pub struct DrawList {
    pub draws: Vec<Draw>,
    pub lens: Lens,
    /// What a [`Picture::Pack`] is an index into.
    pub pack_frames: Arc<[Sprite]>,
    /// When the picture goes out of date by itself.
    pub expires: Option<Instant>,
    /// Absent while there is no floor, or a dialog covers it.
    pub(super) camera: Option<Camera>,
    /// Where text is being typed.
    pub caret: Option<Rect>,
    /// What an input method has yet to commit there.
    pub(super) composing: String,
    /// While a gamepad is in use.
    pub(super) pad: Option<PadNames>,
    /// The draws of each label in the small face, and its middle.
    small_labels: Vec<(Range<usize>, Pos)>,
    hotspots: Vec<(Rect, Command)>,
    pointer: Option<Pos>,
    /// The area under the mouse that has words of its own, with their title and text.
    pub(super) explanation: Option<(Rect, String, String)>,
}

impl DrawList {
    pub(super) fn new(pointer: Option<Pos>) -> Self {
        Self { pointer, ..Self::default() }
    }

    /// What a click on a point of the canvas means.
    pub fn click(&self, point: Pos) -> Option<Command> {
        let hotspot = self.hotspots.iter().rfind(|(area, _)| area.contains(point));
        hotspot.map(|(_, it)| it.clone()).or_else(|| self.cell_at(point).map(Command::Click))
    }

    pub fn cell_at(&self, point: Pos) -> Option<Pos> {
        self.camera?.cell_at(point)
    }

    /// The name of a command's button on the gamepad, or else that of its key.
    pub(super) fn key_for(&self, command: &Command, key: &str) -> String {
        self.pad.as_ref().map_or(key, |pad| pad.of(command).unwrap_or_default()).to_owned()
    }

    /// Makes an area clickable, and says whether the mouse is over it.
    pub(super) fn hotspot(&mut self, area: Rect, command: Command) -> bool {
        self.hotspots.push((area, command));
        self.pointer.is_some_and(|point| area.contains(point))
    }

    /// Gives an area words that show while the mouse is over it.
    pub(super) fn explain(&mut self, area: Rect, title: &str, text: &str) {
        if self.pointer.is_some_and(|point| area.contains(point)) {
            self.explanation = Some((area, title.to_owned(), text.to_owned()));
        }
    }

    /// Makes all that has been drawn so far ignore the mouse.
    pub(super) fn block_clicks(&mut self) {
        self.hotspots.clear();
        (self.camera, self.explanation) = (None, None);
    }

    /// Enlarges the draws from `first` on, away from the canvas's corner. Names and other small labels
    /// grow half as much, or they would hide the fight.
    pub(super) fn magnify(&mut self, first: usize, zoom: i32) {
        for draw in &mut self.draws[first..] {
            match draw {
                Draw::Fill { area, .. } => {
                    *area = Rect::new(
                        area.x * zoom,
                        area.y * zoom,
                        area.width * zoom,
                        area.height * zoom,
                    );
                }
                Draw::Text { at, scale, .. } | Draw::Stamp(Stamp { at, scale, .. }) => {
                    (*at, *scale) = (Pos::new(at.x * zoom, at.y * zoom), *scale * zoom);
                }
            }
        }
        let fine = (zoom + 1) / 2;
        for (draws, middle) in self.small_labels.drain(..).filter(|it| it.0.start >= first) {
            for draw in &mut self.draws[draws] {
                let Draw::Text { at, scale, .. } = draw else { continue };
                let near = |at: i32, middle: i32| middle * zoom + (at / zoom - middle) * fine;
                (*at, *scale) = (Pos::new(near(at.x, middle.x), near(at.y, middle.y)), fine);
            }
        }
    }

    pub fn expire_at(&mut self, when: Instant) {
        self.expires = Some(self.expires.map_or(when, |sooner| sooner.min(when)));
    }

    pub(super) fn stamp(&mut self, stamp: Stamp) {
        self.draws.push(Draw::Stamp(stamp));
    }

    pub(super) fn sprite(&mut self, sprite: impl Into<Picture>, at: Pos) {
        self.stamp(Stamp::new(sprite, at));
    }

    pub(super) fn fill(&mut self, area: Rect, colour: Rgb) {
        self.wash(area, colour, 255);
    }

    pub(super) fn wash(&mut self, area: Rect, [r, g, b]: Rgb, alpha: u8) {
        if area.width > 0 && area.height > 0 {
            self.draws.push(Draw::Fill { area, colour: [r, g, b, alpha] });
        }
    }

    /// Returns where the text ends.
    pub(super) fn text(&mut self, at: Pos, face: Face, colour: Rgb, text: &str) -> Pos {
        self.draws.push(Draw::Text { at, face, scale: 1, colour, text: text.to_owned() });
        at.offset(face.width(text), 0)
    }

    pub(super) fn centred_text(&mut self, top: Pos, face: Face, colour: Rgb, text: &str) {
        self.text(top.offset(-face.width(text) / 2, 0), face, colour, text);
    }

    pub(super) fn right_text(&mut self, end: Pos, face: Face, colour: Rgb, text: &str) -> Pos {
        let start = end.offset(-face.width(text), 0);
        self.text(start, face, colour, text);
        start
    }

    /// Centred text with a dark edge, which reads on anything.
    pub(super) fn label(&mut self, top: Pos, face: Face, colour: Rgb, text: &str) {
        let first = self.draws.len();
        for edge in top.neighbours() {
            self.centred_text(edge, face, ink::SHADOW, text);
        }
        self.centred_text(top, face, colour, text);
        if face == Face::Small {
            self.small_labels.push((first..self.draws.len(), top.offset(0, face.height() / 2)));
        }
    }
}

pub fn opaque([r, g, b]: Rgb) -> Rgba {
    [r, g, b, 255]
}
