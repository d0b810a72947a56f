//! Turns the client's state into a list of things to draw. Nothing here needs a GPU.

mod actors;
mod banner;
mod card;
mod cards;
mod clock;
mod describe;
mod effects;
mod floor;
pub mod font;
mod help;
mod hints;
mod ink;
mod layout;
mod list;
mod log;
mod pack;
mod panel;
mod recap;
#[cfg(test)]
mod tests;
mod widgets;

pub use clock::Clock;
use deepwarren_art::Rgb;
use deepwarren_sdk::protocol::{HeroSheet, Pos, View};
use layout::Camera;
pub use layout::Layout;
pub use list::{Draw, DrawList, Effect, Stamp};

use crate::play::{Play, Screen};

/// A line around a sprite.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outline {
    pub colour: Rgb,
    /// In pixels of the art.
    pub thickness: u8,
}

impl Outline {
    /// Half a cell. The shader's work grows with the square of the thickness.
    pub const THICKEST: u8 = 8;
}

/// What the player has chosen about the look.
#[derive(Clone, Copy, Debug)]
pub struct Style {
    pub outline: Outline,
    /// Whether nothing is animated.
    pub still: bool,
}

/// All that the parts of a game in progress are drawn from.
struct Scene<'a> {
    play: &'a Play,
    view: &'a View,
    hero: &'a HeroSheet,
    layout: &'a Layout,
    clock: &'a Clock,
    outline: Outline,
    camera: Camera,
    /// The cell under the aim, or else under the mouse.
    focus: Option<Pos>,
}

/// `pointer` is the mouse, on the canvas.
pub fn compose(
    play: &Play,
    layout: &Layout,
    outline: Outline,
    clock: &Clock,
    pointer: Option<Pos>,
) -> DrawList {
    let mut list = DrawList::new(pointer);
    list.fill(layout.canvas, deepwarren_art::UNKNOWN);
    if let Some((view, hero)) = play.game.view().zip(play.game.hero()) {
        let lag = clock.lag(&play.motion, view.you.id);
        let camera = Camera::following(view.you.pos(), lag, layout.map);
        list.camera = Some(camera);
        let focus = match &play.screen {
            Screen::Aim(aim) => Some(aim.cursor),
            Screen::Floor => pointer.and_then(|at| camera.cell_at(at)),
            _ => None,
        };
        Scene { play, view, hero, layout, clock, outline, camera, focus }.draw(&mut list);
    }
    recap::draw(play, layout, &mut list);
    if play.screen == Screen::Help {
        help::draw(layout, &mut list);
    }
    hints::draw(play, layout.hints, &mut list);
    list
}

impl Scene<'_> {
    fn draw(&self, list: &mut DrawList) {
        floor::draw(self, list);
        effects::draw_aim(self, list);
        actors::draw(self, list);
        effects::draw(self, list);
        let top = describe::draw(self, list);
        log::draw_talk(self, top, list);
        panel::draw(self, list);
        log::draw(self, list);
        match &self.play.screen {
            Screen::Pack(cursor) => pack::draw(self, cursor, list),
            Screen::Cards => cards::draw(self, list),
            _ => {}
        }
        // Over the pack and the cards, since the round does not wait for those.
        banner::draw(self, list);
    }
}
