//! Draws what passes over the floor: the aim, the route, pings, missiles, impacts and rising numbers.

use std::f32::consts::TAU;
use std::time::Duration;

use deepwarren_art as art;
use deepwarren_sdk::printable;
use deepwarren_sdk::protocol::Pos;

use super::sparks::Spray;
use super::{actors, echoes};
use crate::play::{Animation, Purpose, Screen, props, route, words};
use crate::scene::font::Face;
use crate::scene::labels::Rising;
use crate::scene::layout::CELL;
use crate::scene::{DrawList, Effect, Labels, Scene, Stamp, ink, marks};

const PING_TIME: Duration = Duration::from_secs(8);

/// The part of the aim that lies under the actors: what is out of range, the line and the area.
pub fn draw_aim(scene: &Scene, list: &mut DrawList) {
    let Screen::Aim(aim) = &scene.play.screen else { return };
    let (game, camera) = (&scene.play.game, scene.camera);
    for (cell, _) in scene.view.tiles.cells() {
        if scene.view.you.pos().steps_to(cell) > aim.range(game) && !aim.is_one_way(game) {
            list.wash(camera.area(cell), ink::SHADOW, 110);
        }
    }
    // The server's preview has the true area.
    for cell in aim.area(game).into_iter().filter(|_| scene.preview.is_none()) {
        list.wash(camera.area(cell), ink::GOLD, 60);
        list.border(camera.area(cell).grown(-1), ink::GOLD);
    }
    for cell in aim.line(game) {
        let dot = camera.area(cell).grown(-6);
        list.rounded(dot.grown(1), ink::SHADOW);
        list.rounded(dot, ink::GOLD);
    }
}

/// The way that the hero is walking, or would walk to the cell under the cursor.
pub fn draw_route(scene: &Scene, list: &mut DrawList) {
    let (play, game) = (scene.play, &scene.play.game);
    let is_offered = match &play.screen {
        Screen::Aim(aim) => aim.purpose == Purpose::Look,
        _ => play.is_live(),
    };
    let offered = || match scene.focus.filter(|_| is_offered && play.playback.is_none())? {
        goal if props::is_usable(game, goal) => route::to_prop(game, goal),
        goal if game.map().is_walkable(goal) => route::to(game, |at| at == goal),
        _ => None,
    };
    let route = play.route().or_else(offered);
    for &cell in route.iter().flat_map(|path| path.steps()) {
        let dot = scene.camera.area(cell).grown(-7);
        list.rounded(dot.grown(1), ink::SHADOW);
        list.fill(dot, ink::TEXT);
    }
}

/// Who is pointing out which cell of this floor.
pub fn pings(scene: &Scene, list: &mut DrawList) -> Vec<(String, Pos)> {
    let game = &scene.play.game;
    let fresh = scene.play.pings.iter().filter(|(at, ping)| {
        *at + PING_TIME > scene.clock.now
            && game.floor().is_some_and(|floor| floor.depth == ping.depth)
            && game.map().bounds().contains(Pos::new(ping.x, ping.y))
    });
    let fresh = fresh.inspect(|(at, _)| list.expire_at(*at + PING_TIME));
    fresh.map(|(_, ping)| (printable(&ping.from), Pos::new(ping.x, ping.y))).collect()
}

/// One that is out of the window shows at its edge, with the distance.
fn draw_pings(scene: &Scene, labels: &mut Labels, list: &mut DrawList) {
    let shown = scene.camera.cells().grown(-2);
    for (name, cell) in pings(scene, list) {
        let within = |at: i32, start: i32, size: i32| at.min(start + size - 1).max(start);
        let at =
            Pos::new(within(cell.x, shown.x, shown.width), within(cell.y, shown.y, shown.height));
        let mut name = Face::Small.fit(&name, 2 * CELL);
        if at != cell {
            name += &format!(" {}", scene.view.you.pos().steps_to(cell));
        }
        let area = scene.camera.area(at).grown((scene.clock.beat() % 2) as i32);
        list.border(area.grown(1), ink::SHADOW);
        list.border(area, ink::GOLD);
        list.border(area.grown(-2), ink::GOLD);
        labels.draw(scene.camera.corner(at).offset(CELL / 2, -10), ink::GOLD, &name, list);
    }
}

pub fn draw(scene: &Scene, labels: &mut Labels, list: &mut DrawList) {
    cursor(scene, list);
    draw_pings(scene, labels, list);
    let camera = scene.camera;
    for (animation, progress) in scene.clock.animations(&scene.play.motion) {
        match animation {
            Animation::Fade { body, away: [x, y] } => {
                let (thrown, hop) = (0.7 * progress.sqrt(), 1.4 * progress * (1.0 - progress));
                let at = camera.corner_near(body.pos(), [x * thrown, y * thrown - hop]);
                let is_east = body.x > scene.view.you.x;
                let turn = TAU / 4.0 * (2.5 * progress).min(1.0) * if is_east { 1.0 } else { -1.0 };
                let stamp = Stamp {
                    mirrored: is_east,
                    turn,
                    ..Stamp::new(actors::sprite(scene, body, 0), at)
                };
                list.stamp(stamp.faded((3.0 - 3.0 * progress).min(1.0)));
                list.stamp(stamp.with(Effect::Silhouette).faded((1.0 - 3.0 * progress).max(0.0)));
            }
            &Animation::Sparks { at, away, count, tone } => {
                let spray =
                    Spray { away, count, reach: 1.1 * CELL as f32, colour: ink::of_tone(tone) };
                spray.draw(camera.area(at).centre(), progress, list)
            }
            Animation::Impact { at } => {
                list.wash(camera.area(*at), ink::TEXT, (220.0 * (1.0 - progress)) as u8);
            }
            Animation::Missile { kind, from, to } => {
                let [dx, dy] = [(to.x - from.x) as f32, (to.y - from.y) as f32];
                let points = words::missile(scene.catalog, kind).points;
                let turn = if points { dy.atan2(dx) } else { TAU * progress };
                let sprite = scene.play.looks.missile(kind, (4.0 * progress) as u32);
                let at = camera.corner_near(*from, [dx * progress, dy * progress]);
                list.stamp(Stamp { turn, ..Stamp::new(sprite, at) });
            }
            Animation::Ripple { at, loudness } => {
                echoes::ripple(camera.area(*at).centre(), *loudness, progress, list)
            }
            Animation::Collision { at } if progress > 0.3 => {
                list.mark(camera.corner(*at).offset(11, 7), marks::BURST, ink::GOLD)
            }
            Animation::Shove { actor, behind } => {
                let Some(cell) = scene.actor(*actor).map(|it| it.pos()) else { continue };
                let [from, to] = [1.0, 1.0 - progress].map(|part| {
                    camera.corner_near(cell, behind.map(|it| it * part)).offset(CELL / 2, CELL / 2)
                });
                list.dotted(from, to, ink::WHITE);
            }
            Animation::Collision { .. }
            | Animation::Slide { .. }
            | Animation::Lunge { .. }
            | Animation::Recoil { .. }
            | Animation::Shake(_)
            | Animation::Wince
            | Animation::Placed { .. }
            | Animation::Rise { .. }
            | Animation::Flash { .. } => {}
        }
    }
}

/// Each where it starts.
pub fn rising<'a>(scene: &Scene<'a>) -> Vec<Rising<'a>> {
    let all = scene.clock.animations(&scene.play.motion).filter_map(|(animation, progress)| {
        let Animation::Rise { at, text, tone, shown_from } = animation else { return None };
        let top = scene.camera.corner(*at).offset(CELL / 2, -4);
        Some(Rising {
            top,
            progress,
            colour: ink::of_tone(*tone),
            text,
            is_shown: progress >= *shown_from,
        })
    });
    all.collect()
}

fn cursor(scene: &Scene, list: &mut DrawList) {
    let Some(cell) = scene.focus else { return };
    let game = &scene.play.game;
    let colour = match &scene.play.screen {
        Screen::Aim(aim) if aim.action(game).is_err() => ink::BAD,
        Screen::Aim(aim)
            if aim.purpose != Purpose::Look
                && scene.preview.is_some_and(|it| it.refusal.is_some()) =>
        {
            ink::BAD
        }
        Screen::Aim(_) => ink::WHITE,
        _ if game.map().glyph(cell).is_some() => ink::DIM,
        _ => return,
    };
    list.stamp(Stamp::new(art::icon("cursor"), scene.camera.corner(cell)).tinted(colour));
}
