//! Draws the prologue, the title of a floor or a room, and the stage of a victory.

use std::time::Duration;

use deepwarren_art as art;
use deepwarren_sdk::printable;
use deepwarren_sdk::protocol::{Pos, Rect, Status};

use crate::input::Command;
use crate::play::{Heading, Picture, Play, Screen, words};
use crate::scene::font::{Face, LINE};
use crate::scene::widgets::{BUTTON_HEIGHT, corner};
use crate::scene::{DrawList, Effect, Layout, Scene, Stamp, ink, marks};

const PAGE_WIDTH: i32 = 360;
pub const STAGE_HEIGHT: i32 = 58;
const HEADING_TIME: Duration = Duration::from_secs(6);
const HEADING_WIDTH: i32 = 250;
const HEADING_LINES: usize = 4;
const GAP: i32 = 5;

/// Paragraphs, wrapped and cut short to fit a height.
pub struct Paragraphs(Vec<(i32, String)>);

impl Paragraphs {
    pub fn new(paragraphs: &[String], width: i32, height: i32) -> Self {
        let (mut lines, mut y) = (Vec::new(), 0);
        for paragraph in paragraphs {
            let room = ((height - y) / LINE).max(0) as usize;
            for line in Face::Body.wrap_within(&printable(paragraph), width, room) {
                lines.push((y, line));
                y += LINE;
            }
            y += GAP;
        }
        Self(lines)
    }

    pub fn height(&self) -> i32 {
        self.0.last().map_or(0, |(y, _)| y + LINE)
    }

    pub fn draw(&self, at: Pos, list: &mut DrawList) {
        self.0
            .iter()
            .for_each(|(y, line)| _ = list.text(at.offset(0, *y), Face::Body, ink::TEXT, line));
    }

    pub fn draw_centred(&self, top: Pos, list: &mut DrawList) {
        for (y, line) in &self.0 {
            list.centred_text(top.offset(0, *y), Face::Body, ink::TEXT, line);
        }
    }
}

pub fn draw_prologue(play: &Play, layout: &Layout, beat: u32, list: &mut DrawList) {
    let phrases = &play.game.catalog().phrases;
    let frame = 32 + STAGE_HEIGHT + 16 + BUTTON_HEIGHT;
    let text = Paragraphs::new(&phrases.prologue, PAGE_WIDTH - 30, layout.hints.y - frame - 8);
    let room = list.dialog(layout, [PAGE_WIDTH, frame + text.height()], ink::PANEL, &phrases.goal);
    let stage = Rect { height: STAGE_HEIGHT, ..room };
    draw_sky(stage, beat, list);
    if let Some(&hero) = portraits(play, beat).first() {
        let at = Pos::new(stage.centre().x - 24, stage.y + STAGE_HEIGHT - 52);
        list.stamp(Stamp { scale: 3, ..Stamp::new(hero, at) });
    }
    text.draw(corner(room).offset(6, STAGE_HEIGHT + 8), list);
    list.hotspot(layout.canvas, Command::Back);
    let foot = room.y + room.height - BUTTON_HEIGHT;
    let button = Rect::new(room.centre().x - 55, foot, 110, BUTTON_HEIGHT);
    list.button(button, "Any key", "Begin", Command::Back);
}

/// The prize in its rays, between the heroes who won it.
pub fn draw_triumph(play: &Play, stage: Rect, beat: u32, list: &mut DrawList) {
    draw_sky(stage, beat, list);
    let centre = stage.centre().offset(0, -3);
    for ray in 0..16 {
        let (sin, cos) = (std::f32::consts::TAU * ray as f32 / 16.0).sin_cos();
        let length = if (ray + beat / 2).is_multiple_of(2) { 96 } else { 60 };
        for along in (26..length).step_by(3).map(|it| it as f32) {
            let at = centre.offset((along * cos) as i32, (0.6 * along * sin) as i32);
            if stage.grown(-3).contains(at) && at.y < stage.y + stage.height - 7 {
                list.fill(Rect::new(at.x, at.y, 2, 1), ink::GOLD);
            }
        }
    }
    let prize = words::prize(play.game.catalog()).map(|(kind, _)| play.looks.item(kind, 0));
    let prize = prize.unwrap_or(art::icon("crit").into());
    list.stamp(Stamp { scale: 3, ..Stamp::new(prize, centre.offset(-24, -24)) });
    for (hero, place) in portraits(play, beat).into_iter().zip([-1, 1, -2, 2, -3, 3_i32]) {
        let x = centre.x + 38 * place + 14 * place.signum() - 16;
        let at = Pos::new(x, stage.y + stage.height - 36);
        let stamp = Stamp { scale: 2, mirrored: place > 0, ..Stamp::new(hero, at) };
        list.stamp(stamp.tinted(ink::SHADOW).with(Effect::Outline(1)));
        list.stamp(stamp);
    }
}

/// The player's own comes first.
fn portraits(play: &Play, beat: u32) -> Vec<Picture> {
    let own = play.game.hero().map(|hero| (hero.id, hero.class.as_deref()));
    let others = play.game.party().iter().map(|hero| (hero.id, hero.class.as_deref()));
    let all = own.into_iter().chain(others);
    all.map(|(id, class)| play.looks.hero(id, class, Status::Standing, beat / 2)).collect()
}

fn draw_sky(stage: Rect, beat: u32, list: &mut DrawList) {
    list.fill(stage, ink::DEEP);
    for star in 0..28 {
        let [x, y] = [(star * 97 + 11) % (stage.width - 8), (star * star * 7 + 3) % 34];
        let at = corner(stage).offset(4 + x, 3 + y);
        match (star as u32).wrapping_add(beat / 2) % 7 {
            0 => list.mark(at.offset(-1, -1), marks::STAR, ink::TEXT),
            _ => list.fill(Rect::around(at, 0), ink::DIM),
        }
    }
    for x in 0..stage.width {
        let along = x as f32 / stage.width as f32 * std::f32::consts::TAU;
        let hill = (15.0 + 7.0 * along.cos() + 3.0 * (3.0 * along + 1.0).sin()) as i32;
        list.fill(Rect::new(stage.x + x, stage.y + stage.height - hill, 1, hill), ink::SHADOW);
    }
    list.fill(Rect { y: stage.y + stage.height - 5, height: 5, ..stage }, ink::FELT);
    list.border(stage, ink::RULE);
}

/// The title that is showing.
pub fn heading<'a>(scene: &Scene<'a>) -> Option<&'a Heading> {
    let story = &scene.play.story;
    let is_clear = !story.shows_prologue && scene.play.screen == Screen::Floor;
    story.heading.as_ref().filter(|it| is_clear && scene.clock.now < it.at + HEADING_TIME)
}

pub fn expire_with_heading(scene: &Scene, list: &mut DrawList) {
    heading(scene).into_iter().for_each(|it| list.expire_at(it.at + HEADING_TIME));
}

/// At the top or the foot of the map, wherever it hides no actor or hazard. Failing that it is cut to
/// its name, and failing that it is left to the log and the panel.
pub fn draw_heading(scene: &Scene, foot: i32, list: &mut DrawList) {
    let Some(heading) = heading(scene) else { return };
    let map = scene.layout.map;
    let width = HEADING_WIDTH.min(map.width - 8);
    let name = Face::Title.fit(&heading.name, width - 12);
    let about = Face::Body.wrap_within(&heading.about, width - 12, HEADING_LINES);
    let over = if heading.depth.is_some() { 9 } else { 0 };
    let camera = scene.camera.magnified(scene.layout.zoom, map);
    let actors = scene.view.actors.iter().chain([&scene.view.you]).map(|it| it.pos());
    let cells = actors.chain(scene.view.hazards.iter().map(|it| it.pos()));
    let fight: Vec<_> = cells.map(|cell| camera.area(cell).grown(3)).collect();
    let sizes = [(width, &about[..]), (Face::Title.width(&name) + 16, &[][..])];
    let mut places = sizes.into_iter().flat_map(|(width, about)| {
        let height = over + 21 + about.len() as i32 * LINE;
        [map.y + 2 * LINE, foot - height - 3]
            .map(|y| (Rect::new(map.centre().x - width / 2, y, width, height), about))
    });
    let Some((area, about)) = places.find(|(area, _)| fight.iter().all(|it| !it.overlaps(*area)))
    else {
        return;
    };
    list.fill(area, ink::PANEL);
    for y in [area.y, area.y + area.height - 1] {
        list.fill(Rect { y, height: 1, ..area }, ink::GOLD);
        list.mark(Pos::new(area.centre().x - 1, y - 1), marks::STAR, ink::GOLD);
    }
    let top = Pos::new(area.centre().x, area.y + 4);
    if let Some(depth) = heading.depth {
        list.centred_text(top, Face::Small, ink::DIM, &format!("FLOOR {depth}"));
    }
    list.centred_text(top.offset(0, over), Face::Title, ink::GOLD, &name);
    for (line, row) in about.iter().zip(0..) {
        list.centred_text(top.offset(0, over + 14 + row * LINE), Face::Body, ink::TEXT, line);
    }
}
