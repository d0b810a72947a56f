//! Lays out the names and numbers that float over the floor, so that none covers another.

use std::sync::LazyLock;

use deepwarren_art::Rgb;
use deepwarren_sdk::protocol::{Pos, Rect};

use super::font::Face;
use super::{DrawList, ink};

const NAME_WIDTH: i32 = 64;
/// Kept clear to each side of a label, or two numbers would read as one.
const MARGIN: i32 = 2;
/// How far a label rises, in pixels.
const RISE: i32 = 12;

/// The ways that a label may move, the best first. Up is best, since to the side it soon seems to be
/// a neighbour's. One that finds no room is left out.
static SHIFTS: LazyLock<Vec<Pos>> = LazyLock::new(|| {
    let mut shifts: Vec<_> =
        Rect::around(Pos::default(), 24).cells().map(|it| Pos::new(2 * it.x, 2 * it.y)).collect();
    shifts.sort_by_key(|&Pos { x, y }| (3 * x).pow(2) + y.max(2 * y).pow(2));
    shifts
});

/// The room that labels have taken. Those that come first keep their places.
pub struct Labels {
    /// None is moved out of this.
    bounds: Rect,
    taken: Vec<Rect>,
}

/// A number or a word on its way up from an actor.
#[derive(Clone, Copy)]
pub struct Rising<'a> {
    pub top: Pos,
    /// From 0 to 1.
    pub progress: f32,
    pub colour: Rgb,
    pub text: &'a str,
    /// One that has yet to show holds its place, so that its coming moves no other.
    pub is_shown: bool,
}

impl Rising<'_> {
    pub fn draw(&self, list: &mut DrawList) {
        list.label(self.top, Face::Body, self.colour, self.text);
    }
}

impl Labels {
    pub fn within(bounds: Rect) -> Self {
        Self { bounds, taken: Vec::new() }
    }

    /// In the small face, centred under `top` or as near as there is room.
    pub fn draw(&mut self, top: Pos, colour: Rgb, text: &str, list: &mut DrawList) {
        let room = area(Face::Small, text);
        if let Some(top) = self.find_room(top, room, |_| true) {
            self.taken.push(room(top));
            list.label(top, Face::Small, colour, text);
        }
    }

    /// An ally's name, on a side of its owner where it hides none of `bodies`, if there is one.
    pub fn draw_name(&mut self, owner: Rect, name: &str, bodies: &[Rect], list: &mut DrawList) {
        let name = Face::Small.fit(name, NAME_WIDTH);
        let (width, height) = (Face::Small.width(&name), Face::Small.height());
        let above = Rect::new(owner.centre().x - width / 2, owner.y - height, width, height);
        let below = Rect { y: owner.y + owner.height + 1, ..above };
        let beside = Rect { y: owner.centre().y - height / 2, ..above };
        let places = [
            above,
            below,
            Rect { x: owner.x + owner.width + 1, ..beside },
            Rect { x: owner.x - width - 1, ..beside },
            Rect { y: above.y - height, ..above },
            Rect { y: below.y + height, ..below },
        ];
        let is_free = |&place: &Rect| is_clear(place, bodies) && is_clear(place, &self.taken);
        let place = places.into_iter().find(is_free).unwrap_or(above);
        self.draw(Pos::new(place.centre().x, place.y), ink::ALLY, &name, list);
    }

    /// Moves each to where it is now, and returns those that show. They rise in step, and take their
    /// whole way at once, so that a label that gives way to them moves only once.
    pub fn place_rising<'a>(&mut self, all: &[Rising<'a>]) -> Vec<Rising<'a>> {
        // Each actor's first is placed before anyone's second, so that it stays on its owner.
        let mut order: Vec<_> = (0..all.len()).collect();
        order.sort_by_cached_key(|&nth| {
            all[..nth].iter().filter(|it| it.top == all[nth].top).count()
        });
        let (mut placed, mut risen, mut ways) = (Vec::new(), Vec::new(), Vec::new());
        for label in order.into_iter().map(|nth| all[nth]) {
            let lift = (RISE as f32 * label.progress.sqrt()) as i32;
            let room = area(Face::Body, label.text);
            let lifted = |top: Pos, by: i32| room(top.offset(0, -by));
            let way = |top| lifted(top, 0).union(lifted(top, RISE));
            let is_apart = |top| is_clear(lifted(top, lift), &risen);
            let Some(top) = self.find_room(label.top, way, is_apart) else { continue };
            risen.push(lifted(top, lift));
            ways.push(way(top));
            placed.extend(label.is_shown.then_some(Rising { top: top.offset(0, -lift), ..label }));
        }
        self.taken.extend(ways);
        placed
    }

    /// The best place near `top` that `suits`, and at which a label's `room` is not taken.
    fn find_room(
        &self,
        top: Pos,
        room: impl Fn(Pos) -> Rect,
        suits: impl Fn(Pos) -> bool,
    ) -> Option<Pos> {
        let shows = |top| self.bounds.intersection(room(top)) == room(top);
        let places = SHIFTS.iter().map(|shift| top.offset(shift.x, shift.y));
        let is_cut_off = !shows(top);
        let mut places = places.filter(|&place| is_cut_off || shows(place));
        places.find(|&place| suits(place) && is_clear(room(place), &self.taken))
    }
}

/// What a label takes up at any place. It is measured once, since many places may be tried.
fn area(face: Face, text: &str) -> impl Fn(Pos) -> Rect + Copy {
    let width = face.width(text);
    move |top| Rect::new(top.x - width / 2 - MARGIN, top.y, width + 2 * MARGIN, face.height())
}

fn is_clear(area: Rect, taken: &[Rect]) -> bool {
    taken.iter().all(|other| !other.overlaps(area))
}
