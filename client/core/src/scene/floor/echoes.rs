//! Draws and describes what the hero hears and senses, and what friends call out.

use std::f32::consts::TAU;

use deepwarren_art::{self as art, Rgb};
use deepwarren_sdk::printable;
use deepwarren_sdk::protocol::{ActorId, Echo, EchoKind, Entry, Pos, Rect};

use crate::play::{Picture, words};
use crate::scene::font::Face;
use crate::scene::layout::CELL;
use crate::scene::{DrawList, Labels, Scene, Stamp, ink};

/// More than a hero perceives in a round.
const ECHOES: usize = 256;
/// A ripple spreads no farther than this many cells.
const WIDEST: i32 = 12;

fn echoes<'a>(scene: &Scene<'a>) -> impl Iterator<Item = &'a Echo> {
    scene.view.echoes.iter().take(ECHOES)
}

/// The part that lies under the actors: from each monster to the hero that it means to strike.
pub fn draw_intents(scene: &Scene, list: &mut DrawList) {
    for echo in echoes(scene).filter(|it| it.kind == EchoKind::Intent) {
        if let Some(victim) = echo.hero.and_then(|id| scene.actor(id)) {
            let [from, to] = [echo.pos(), victim.pos()].map(|it| scene.camera.area(it).centre());
            list.dotted(from, to, ink::BAD);
        }
    }
}

pub fn draw(scene: &Scene, labels: &mut Labels, list: &mut DrawList) {
    for echo in echoes(scene) {
        let (area, at) = (scene.camera.area(echo.pos()), scene.camera.corner(echo.pos()));
        let is_seen = scene.play.game.map().is_visible(echo.pos());
        let icon = art::echo(echo.kind.name());
        // One that is out of the picture shows at its edge.
        let edge = scene.camera.nearest_shown(echo.pos());
        match echo.kind {
            EchoKind::Sound | EchoKind::Footsteps | EchoKind::Body | EchoKind::CallOut
                if edge != area.centre() && !is_seen =>
            {
                let towards = [area.centre().x - edge.x, area.centre().y - edge.y];
                let back = edge.offset(-10 * towards[0].signum(), -10 * towards[1].signum());
                list.pointer(edge, towards, 4, ink::ALLY);
                icon.into_iter().for_each(|it| list.sprite(it, back.offset(-CELL / 2, -CELL / 2)));
            }
            EchoKind::Intent => {
                let Some(victim) = echo.hero.and_then(|id| scene.actor(id)) else { continue };
                let [dx, dy] = [victim.x - echo.x, victim.y - echo.y];
                let steps = echo.pos().steps_to(victim.pos()).max(1);
                let edge = area.centre().offset(dx * (CELL / 2) / steps, dy * (CELL / 2) / steps);
                list.pointer(edge, [dx, dy], 4, ink::BAD);
            }
            // Its ripple is enough, and its cause is there to be seen.
            EchoKind::Sound if is_seen => {}
            // A room has many, and only one that can be dug now needs to stand out.
            EchoKind::Hollow if echo.pos().steps_to(scene.view.you.pos()) > 1 => {
                icon.into_iter().for_each(|icon| list.stamp(Stamp::new(icon, at).faded(0.45)))
            }
            EchoKind::Trap => {
                let trap = scene.play.looks.trap(echo.what.as_deref().unwrap_or_default());
                list.stamp(Stamp::new(trap, at).tinted(ink::ALLY).faded(0.7));
                list.brackets(area, 3, ink::ALLY);
            }
            // In a melee, a label that says nothing new would only hide the next row.
            EchoKind::CallOut if is_seen && is_in_plain_sight(scene, echo) => {
                list.brackets(area.grown(1), 5, ink::GOLD)
            }
            EchoKind::CallOut => {
                if !is_seen {
                    ghost(scene, echo)
                        .into_iter()
                        .for_each(|it| list.stamp(Stamp::new(it, at).faded(0.8)));
                }
                list.brackets(area.grown(1), 5, ink::GOLD);
                icon.into_iter().for_each(|icon| list.sprite(icon, at.offset(0, -CELL)));
                let name = Face::Small.fit(&hero_name(scene, echo.hero), 3 * CELL);
                let what = echo.what.as_deref().and_then(|id| words::perceived(scene.catalog, id));
                let what = what.map(|it| Face::Small.fit(&it.name, 6 * CELL));
                let text = what.map_or(name.clone(), |what| format!("{name}: {what}"));
                labels.draw(at.offset(CELL / 2, CELL + 2), ink::GOLD, &text, list);
            }
            _ => match ghost(scene, echo) {
                Some(ghost) => {
                    list.stamp(Stamp::new(ghost, at).tinted(ink::ALLY).faded(0.7));
                    icon.into_iter().for_each(|icon| list.sprite(icon, at.offset(9, 7)));
                }
                None => icon.into_iter().for_each(|icon| list.sprite(icon, at)),
            },
        }
    }
}

/// Whether what is called out is a monster that the hero takes for the same kind, or has seen go.
fn is_in_plain_sight(scene: &Scene, call: &Echo) -> bool {
    let kind = call.what.as_deref().filter(|it| scene.catalog.monsters.contains_key(*it));
    let there = scene.view.enemies().find(|it| it.pos() == call.pos());
    kind.is_some_and(|kind| there.is_none_or(|it| it.kind == kind))
}

fn ghost(scene: &Scene, echo: &Echo) -> Option<Picture> {
    let (what, looks) = (echo.what.as_deref()?, &scene.play.looks);
    match what {
        _ if scene.catalog.monsters.contains_key(what) => Some(looks.monster(what, 0)),
        _ if scene.catalog.traps.contains_key(what) => Some(looks.trap(what)),
        _ if scene.catalog.items.contains_key(what) => Some(looks.item(what, 0)),
        _ => looks.ground(what, 0).or(art::echo(what).map(Picture::from)),
    }
}

/// Rings that spread as far as the sound carries.
pub fn ripple(centre: Pos, loudness: i32, progress: f32, list: &mut DrawList) {
    let widest = (loudness.clamp(1, WIDEST) * CELL) as f32;
    for ring in 0..(1 + loudness / 4).min(3) {
        let radius = widest * progress - 7.0 * ring as f32;
        circle(centre, radius, ink::ALLY, (255.0 * (1.0 - progress * progress)) as u8, list);
    }
}

fn circle(centre: Pos, radius: f32, colour: Rgb, alpha: u8, list: &mut DrawList) {
    let dots = (radius * TAU / 3.0) as i32;
    for dot in 0..dots {
        let (sin, cos) = (TAU * dot as f32 / dots as f32).sin_cos();
        let at = centre.offset((radius * cos).round() as i32, (radius * sin).round() as i32);
        list.wash(Rect::new(at.x, at.y, 1, 1), colour, alpha);
    }
}

fn hero_name(scene: &Scene, id: Option<ActorId>) -> String {
    match scene.play.game.party().iter().find(|hero| Some(hero.id) == id) {
        Some(hero) => printable(&hero.name),
        None if id == Some(scene.view.you.id) => "you".to_owned(),
        None => "a friend".to_owned(),
    }
}

/// The fact, and what the catalog says of it.
pub fn describe(scene: &Scene, echo: &Echo) -> (String, String) {
    let catalog = scene.catalog;
    let entry = echo.what.as_deref().and_then(|id| words::perceived(catalog, id));
    let what =
        entry.map(|it| it.counted(1)).or(echo.what.as_deref().map(|id| id.replace('_', " ")));
    let hero = hero_name(scene, echo.hero);
    let (fact, topic) = match (echo.kind, what) {
        (EchoKind::Sound, _) => (format!("A sound, of noise {}.", echo.loudness), "noise"),
        (EchoKind::Footsteps, Some(what)) => (format!("The footsteps of {what}."), "echoes"),
        (EchoKind::Footsteps, None) => ("Footsteps.".to_owned(), "echoes"),
        (EchoKind::Body, _) => ("Something alive, near a flame.".to_owned(), "echoes"),
        (EchoKind::Hollow, _) => ("A hollow wall, thin enough to dig.".to_owned(), "echoes"),
        (EchoKind::Intent, _) => {
            let rule = echo.what.as_deref().unwrap_or("attack").replace('_', " ");
            let about = intended_mark(scene, echo).map(|mark| mark.about.clone());
            return (format!("Next: {rule}, at {hero}."), about.unwrap_or_default());
        }
        (EchoKind::Trap, _) => ("Only you sense it.".to_owned(), "traps"),
        (EchoKind::CallOut, what) => {
            let what = what.map(|it| format!(": {it}")).unwrap_or_default();
            let about = entry.map_or(words::topic(catalog, "call_outs"), |it| &it.about);
            return (format!("Called out by {hero}{what}."), about.to_owned());
        }
        _ => ("Something was sensed here.".to_owned(), "echoes"),
    };
    (fact, words::topic(catalog, topic).to_owned())
}

fn intended_mark<'a>(scene: &Scene<'a>, intent: &Echo) -> Option<&'a Entry> {
    let monster = scene.catalog.monsters.get(&*scene.view.actor_at(intent.pos())?.kind)?;
    let rule = monster.rules.iter().find(|rule| Some(&*rule.id) == intent.what.as_deref())?;
    scene.catalog.marks.get(rule.mark.as_ref()?)
}
