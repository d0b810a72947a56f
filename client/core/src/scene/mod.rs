//! Turns the client's state into a list of things to draw. Nothing here needs a GPU.

mod clock;
mod document;
mod floor;
pub mod font;
mod framing;
mod hud;
mod ink;
mod labels;
mod layout;
mod list;
mod marks;
mod screens;
#[cfg(test)]
mod tests;
pub mod wide_font;
mod widgets;

pub use clock::Clock;
use deepwarren_sdk::protocol::{Actor, ActorId, Catalog, HeroSheet, Pos, Preview, Rect, View};
pub use document::{Document, document};
pub use framing::Framing;
use hud::{banner, boss, chart, describe, hints, log, panel};
use labels::Labels;
use layout::Camera;
pub use layout::{Layout, Surface};
use list::Outline;
pub use list::{Draw, DrawList, Effect, Lens, Stamp};
use screens::{book, cards, classes, hand, help, inventory, memoir, menu, recap, story, title};

use crate::app::{ClassOffer, Menu, Page, Toast};
use crate::files::Settings;
use crate::play::{Play, Screen};

/// All that the parts of a game in progress are drawn from.
struct Scene<'a> {
    play: &'a Play,
    catalog: &'a Catalog,
    view: &'a View,
    hero: &'a HeroSheet,
    layout: &'a Layout,
    clock: &'a Clock,
    settings: &'a Settings,
    /// For the floor before it is zoomed.
    camera: Camera,
    /// The cell under the aim, or else under the mouse.
    focus: Option<Pos>,
    /// What acting on that cell would do.
    preview: Option<&'a Preview>,
}

/// All that one moment is shown from.
#[derive(Clone, Copy)]
pub struct State<'a> {
    pub play: Option<&'a Play>,
    pub menu: Option<&'a Menu>,
    pub class_offer: Option<&'a ClassOffer>,
    pub toast: Option<&'a Toast>,
    pub settings: &'a Settings,
    pub layout: &'a Layout,
    pub clock: &'a Clock,
    /// The mouse, on the canvas.
    pub pointer: Option<Pos>,
    /// What an input method has yet to commit.
    pub composing: &'a str,
}

pub fn compose(state: &State) -> DrawList {
    let State { play, menu, settings, layout, clock, pointer, .. } = *state;
    let mut list = DrawList::new(pointer);
    (list.composing, list.pad) = (state.composing.to_owned(), settings.keys.pad.clone());
    list.fill(layout.canvas, deepwarren_art::UNKNOWN);
    match play {
        Some(play) => {
            game(play, settings, layout, clock, pointer.filter(|_| menu.is_none()), &mut list)
        }
        None => title::backdrop(layout, clock, &mut list),
    }
    let offer = state.class_offer.filter(|_| menu.is_some_and(|it| it.page == Page::Classes));
    offer.into_iter().for_each(|offer| list.pack_frames.clone_from(&offer.looks.frames));
    match (menu, offer) {
        (Some(_), _) if layout.is_floor_only && play.is_none() => title::crest(layout, &mut list),
        _ if layout.is_floor_only => {}
        (Some(menu), _) if menu.page == Page::Title => title::draw(menu, layout, &mut list),
        (Some(menu), Some(offer)) => classes::draw(menu, offer, layout, clock.beat(), &mut list),
        (Some(menu), None) => menu::draw(menu, layout, &mut list),
        (None, _) => {}
    }
    state.toast.into_iter().for_each(|toast| list.expire_at(toast.until));
    if let Some(toast) = state.toast.filter(|_| !layout.is_floor_only) {
        // Under the banner, whose countdown must stay plain.
        let y = if play.is_some() { 4 * font::LINE + 10 } else { 2 };
        // A long one would otherwise cover the hero's health.
        let room = if play.is_some() && menu.is_none() { layout.map } else { layout.canvas };
        list.notice(Rect { y, ..room }, ink::of_tone(toast.tone), &toast.text);
    }
    if let Some(due) = clock.next_frame(play.map(|play| &play.motion)) {
        list.expire_at(due);
    }
    list
}

fn game(
    play: &Play,
    settings: &Settings,
    layout: &Layout,
    clock: &Clock,
    pointer: Option<Pos>,
    list: &mut DrawList,
) {
    list.pack_frames.clone_from(&play.looks.frames);
    if let Some(scene) = Scene::new(play, settings, layout, clock, pointer) {
        scene.draw(list);
    }
    if layout.is_floor_only {
        return memoir::draw_floors_alone(play, layout, list);
    }
    recap::draw(play, &settings.keys, layout, clock.beat(), list);
    if play.story.shows_prologue && play.is_live() {
        return story::draw_prologue(play, layout, clock.beat(), list);
    }
    match play.screen {
        Screen::Help => help::draw(play.game.catalog(), &settings.keys, layout, list),
        Screen::Book(place) => book::draw(play, place, layout, list),
        Screen::History(past) => log::draw_history(play, past, layout, list),
        _ => {}
    }
    hints::draw(play, &settings.keys, layout.hints, list);
    list.draw_explanation(layout.canvas);
}

impl<'a> Scene<'a> {
    /// None until there is a hero to show.
    fn new(
        play: &'a Play,
        settings: &'a Settings,
        layout: &'a Layout,
        clock: &'a Clock,
        pointer: Option<Pos>,
    ) -> Option<Self> {
        let (view, hero) = play.game.view().zip(play.game.hero())?;
        let (lag, map, zoom) = (clock.lag(&play.motion, view.you.id), layout.map, layout.zoom);
        let unzoomed =
            Rect::new(0, 0, (map.width + zoom - 1) / zoom, (map.height + zoom - 1) / zoom);
        let camera = Camera::following(view.you.pos(), lag, unzoomed).panned(layout.pan);
        let focus = match &play.screen {
            Screen::Aim(aim) => Some(aim.cursor),
            Screen::Floor => pointer.and_then(|at| camera.magnified(zoom, map).cell_at(at)),
            _ => None,
        };
        let (catalog, preview) = (play.game.catalog(), focus.and_then(|cell| play.preview(cell)));
        Some(Self { play, catalog, view, hero, layout, clock, settings, camera, focus, preview })
    }

    /// One in sight, or the hero itself.
    fn actor(&self, id: ActorId) -> Option<&'a Actor> {
        self.view.actors.iter().chain([&self.view.you]).find(|it| it.id == id)
    }

    fn draw(&self, list: &mut DrawList) {
        list.camera = Some(self.camera.magnified(self.layout.zoom, self.layout.map));
        floor::draw(self, list);
        banner::expire_with_countdown(self, list);
        story::expire_with_heading(self, list);
        match &self.play.screen {
            _ if !self.layout.is_floor_only => self.draw_around_floor(list),
            Screen::Map(cursor) => chart::full(self, *cursor, list),
            _ => _ = boss::draw(self, self.layout.map.height, list),
        }
    }

    fn draw_around_floor(&self, list: &mut DrawList) {
        if self.settings.minimap {
            chart::minimap(self, list);
        }
        let foot = banner::draw_foot(self, list);
        let foot = boss::draw(self, foot, list);
        story::draw_heading(self, foot, list);
        let top = describe::draw(self, foot, list);
        log::draw_talk(self, top, list);
        panel::draw(self, list);
        log::draw(self, list);
        match &self.play.screen {
            Screen::Inventory(cursor) => inventory::draw(self, cursor, list),
            Screen::Cards if self.play.game.allows("choose") => hand::draw(self, list),
            Screen::Cards => cards::draw(self, list),
            Screen::Map(cursor) => chart::full(self, *cursor, list),
            _ => {}
        }
        // Over the inventory and the cards, since the round does not wait for those.
        banner::draw(self, list);
    }
}
