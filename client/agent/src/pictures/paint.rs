//! The surroundings in the game's own art, painted without a GPU.

use deepwarren_art::{self as art, Rgb, SIZE, Sprite, Theme};
use deepwarren_core::agent::{Looks, Picture, words};
use deepwarren_sdk::Game;
use deepwarren_sdk::protocol::{Actor, EchoKind, HazardKind, Pos, Rect, View};

use crate::knowledge::memory::{RADIUS, SIDE};

/// A picture's height and width, in pixels.
pub const PICTURE: [usize; 2] = [SIDE * SIZE; 2];
const CELL: i32 = SIZE as i32;
/// In percent, for what is in sight and lit, and for what is in sight and dark.
const DAY: [u32; 3] = [125, 120, 112];
const NIGHT: [u32; 3] = [48, 54, 84];
const SHADE: [u32; 3] = [76, 78, 94];
const BAR: Rgb = [24, 18, 28];
const HERO_HEALTH: Rgb = [110, 214, 96];

struct Canvas<'a> {
    pixels: Vec<Rgb>,
    looks: &'a Looks,
    /// The cell at the top left.
    corner: Pos,
}

pub fn paint(game: &Game, looks: &Looks) -> Vec<u8> {
    let pixels = vec![art::UNKNOWN; PICTURE[0] * PICTURE[1]];
    let Some(view) = game.view() else { return pixels.into_flattened() };
    let mut canvas = Canvas { pixels, looks, corner: view.you.pos().offset(-RADIUS, -RADIUS) };
    let frame = view.round as u32;
    canvas.floor(game, view, frame);
    let actors = || view.actors.iter().chain([&view.you]);
    actors().for_each(|actor| canvas.body(game, actor, frame));
    let clouds = view.grounds.iter().map(|it| (&*it.kind, it.pos()));
    let marks = view.hazards.iter().filter_map(|it| Some((it.id.as_deref()?, it.pos())));
    for (kind, pos) in clouds.chain(marks).filter(|(kind, _)| is_cloud(game, kind)) {
        looks.ground(kind, frame).into_iter().for_each(|it| canvas.stamp(it, pos, |rgb| rgb));
    }
    actors().for_each(|actor| canvas.badges(actor));
    for echo in &view.echoes {
        let is_plain = matches!(echo.kind, EchoKind::Sound | EchoKind::Intent)
            && game.map().is_visible(echo.pos());
        let icon = art::echo(echo.kind.name()).filter(|_| !is_plain);
        icon.into_iter().for_each(|it| canvas.stamp(it.into(), echo.pos(), |rgb| rgb));
    }
    canvas.pixels.into_flattened()
}

fn is_cloud(game: &Game, kind: &str) -> bool {
    game.catalog().grounds.get(kind).is_some_and(|it| it.cloud)
}

fn tinted(rgb: Rgb, percent: [u32; 3]) -> Rgb {
    [0, 1, 2].map(|it| (u32::from(rgb[it]) * percent[it] / 100).min(255) as u8)
}

/// How a cell's colours look to the hero, with `dark` for one that is unlit.
fn tone(game: &Game, pos: Pos, lit: [u32; 3], dark: [u32; 3]) -> impl Fn(Rgb) -> Rgb + use<> {
    let (is_visible, is_dark) = (game.map().is_visible(pos), game.map().is_dark(pos));
    move |rgb| {
        if is_visible {
            tinted(rgb, if is_dark { dark } else { lit })
        } else {
            art::remembered(rgb)
        }
    }
}

impl Canvas<'_> {
    fn floor(&mut self, game: &Game, view: &View, frame: u32) {
        let (map, looks) = (game.map(), self.looks);
        let theme = Theme::for_level(game.floor().map_or("", |it| &it.level));
        for pos in Rect::around(view.you.pos(), RADIUS).cells() {
            let frame = if map.is_visible(pos) { frame } else { 0 };
            for sprite in art::terrain(theme, pos.x, pos.y, frame, |x, y| map.glyph(Pos::new(x, y)))
            {
                self.stamp(sprite.into(), pos, tone(game, pos, DAY, NIGHT));
            }
        }
        let surfaces = map.grounds().iter().filter(|it| !is_cloud(game, &it.kind));
        let surfaces = surfaces.filter_map(|it| Some((looks.ground(&it.kind, frame)?, it.pos())));
        let traps = map.traps().iter().map(|it| (looks.trap(&it.kind), it.pos()));
        let loot = map.loot().iter().map(|it| (looks.item(&it.kind, 0), it.pos()));
        for (picture, pos) in surfaces.chain(traps).chain(loot) {
            self.stamp(picture, pos, tone(game, pos, [100; 3], SHADE));
        }
        for hazard in &view.hazards {
            let is_friendly = hazard.kind == HazardKind::Fire && hazard.harmless;
            let name = if is_friendly { "friendly_fire" } else { hazard.kind.name() };
            self.stamp(art::hazard(name, frame).into(), hazard.pos(), |rgb| rgb);
        }
    }

    fn body(&mut self, game: &Game, actor: &Actor, frame: u32) {
        let at = self.corner_of(actor.pos());
        let picture = match actor.is_hero() {
            true => self.looks.hero(actor.id, actor.class.as_deref(), actor.status, frame),
            false => self.looks.monster(&actor.kind, frame),
        };
        for side in at.sides().into_iter().filter(|_| !actor.is_hero()) {
            self.draw(picture, side, |_| art::ENEMY_OUTLINE);
        }
        self.draw(picture, at, tone(game, actor.pos(), [100; 3], SHADE));
    }

    fn badges(&mut self, actor: &Actor) {
        let at = self.corner_of(actor.pos());
        let icons = [
            (actor.state.and_then(words::state), 3, -4),
            ((actor.shield > 0).then_some("shield"), -3, -3),
            (actor.burning.then_some("burning"), -2, -1),
        ];
        for (name, dx, dy) in icons {
            name.into_iter()
                .for_each(|it| self.draw(art::icon(it).into(), at.offset(dx, dy), |rgb| rgb));
        }
        for (status, dy) in actor.statuses.iter().zip([3, 9]) {
            self.draw(self.looks.status(status), at.offset(-4, dy), |rgb| rgb);
        }
        if (1..actor.max_health).contains(&actor.health) {
            let length = (i64::from(CELL - 4) * i64::from(actor.health)
                / i64::from(actor.max_health))
            .max(1);
            let colour = if actor.is_hero() { HERO_HEALTH } else { art::ENEMY_OUTLINE };
            Rect::new(at.x + 1, at.y + CELL - 2, CELL - 2, 4)
                .cells()
                .for_each(|it| self.dot(it, BAR));
            Rect::new(at.x + 2, at.y + CELL - 1, length as i32, 2)
                .cells()
                .for_each(|it| self.dot(it, colour));
        }
    }

    fn corner_of(&self, cell: Pos) -> Pos {
        Pos::new((cell.x - self.corner.x) * CELL, (cell.y - self.corner.y) * CELL)
    }

    fn stamp(&mut self, picture: Picture, cell: Pos, tone: impl Fn(Rgb) -> Rgb) {
        self.draw(picture, self.corner_of(cell), tone);
    }

    fn draw(&mut self, picture: Picture, at: Pos, tone: impl Fn(Rgb) -> Rgb) {
        let sprite: &Sprite = match picture {
            Picture::BuiltIn(id) => id.sprite(),
            Picture::Pack(index) => &self.looks.frames[index],
        };
        for (offset, &[red, green, blue, alpha]) in
            Rect::new(0, 0, CELL, CELL).cells().zip(sprite.pixels())
        {
            let Some(place) = place_of(at.offset(offset.x, offset.y)).filter(|_| alpha > 0) else {
                continue;
            };
            let (over, under, alpha) =
                (tone([red, green, blue]), self.pixels[place], u32::from(alpha));
            let blend = |it: usize| {
                (u32::from(over[it]) * alpha + u32::from(under[it]) * (255 - alpha)) / 255
            };
            self.pixels[place] = [0, 1, 2].map(|it| blend(it) as u8);
        }
    }

    fn dot(&mut self, pixel: Pos, colour: Rgb) {
        place_of(pixel).into_iter().for_each(|place| self.pixels[place] = colour);
    }
}

fn place_of(pixel: Pos) -> Option<usize> {
    let (x, y) = (usize::try_from(pixel.x).ok()?, usize::try_from(pixel.y).ok()?);
    (y < PICTURE[0] && x < PICTURE[1]).then_some(y * PICTURE[1] + x)
}
