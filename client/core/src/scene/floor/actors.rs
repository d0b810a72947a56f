//! Draws heroes and monsters, with their outlines, badges, health and names.

use deepwarren_art as art;
use deepwarren_sdk::protocol::{Actor, MonsterState, Pos, Rect, Status};

use super::ground;
use crate::play::{Animation, Picture, words};
use crate::scene::layout::CELL;
use crate::scene::{DrawList, Effect, Labels, Outline, Scene, Stamp, ink};

/// How far a lunge goes, and the one who takes it, in cells.
const LUNGE: f32 = 0.4;
const RECOIL: f32 = 0.28;

pub fn draw(scene: &Scene, labels: &mut Labels, list: &mut DrawList) {
    let mut actors: Vec<_> = scene.view.actors.iter().chain([&scene.view.you]).collect();
    actors.sort_by_key(|actor| actor.pos());
    let placed: Vec<_> = actors.into_iter().map(|actor| (actor, place(scene, actor))).collect();
    // Each layer is whole before the next, so that no outline or body hides a neighbour's badge.
    let outline = Outline {
        colour: scene.settings.outline_colour.0,
        thickness: scene.settings.outline_thickness as u8,
    };
    for (_, stamp) in
        placed.iter().filter(|(it, _)| it.id == scene.view.you.id && scene.settings.own_outline)
    {
        list.stamp(
            stamp.outline(Outline { colour: ink::WHITE, thickness: outline.thickness.max(1) }),
        );
    }
    for (enemy, stamp) in placed.iter().filter(|(it, _)| !it.is_hero() && outline.thickness > 0) {
        if enemy.leader {
            list.stamp(
                stamp.outline(Outline { colour: ink::GOLD, thickness: outline.thickness + 1 }),
            );
        }
        list.stamp(stamp.outline(outline));
    }
    for &(actor, stamp) in &placed {
        let body = ground::shaded(scene, stamp, actor.pos());
        list.stamp(if actor.status == Status::Away { body.faded(0.6) } else { body });
        for (animation, progress) in scene.clock.animations(&scene.play.motion) {
            if *animation == (Animation::Flash { actor: actor.id }) {
                list.stamp(stamp.with(Effect::Silhouette).faded(1.0 - progress * progress));
            }
        }
    }
    ground::draw_clouds(scene, list);
    for &(actor, stamp) in &placed {
        badges(scene, actor, stamp.at, list);
        if let Some(rounds) = actor.revivable {
            labels.draw(stamp.at.offset(CELL / 2, 0), ink::BAD, &rounds.to_string(), list);
        }
    }
    let bodies: Vec<_> =
        placed.iter().map(|(_, it)| Rect::new(it.at.x, it.at.y, CELL, CELL).grown(-1)).collect();
    for &(ally, stamp) in placed.iter().filter(|(it, _)| it.id != scene.view.you.id) {
        if let Some(name) = &ally.name {
            labels.draw_name(Rect::new(stamp.at.x, stamp.at.y, CELL, CELL), name, &bodies, list);
        }
    }
}

/// The sides from which monsters block. It goes over their intents, which point the same way.
pub fn draw_facings(scene: &Scene, list: &mut DrawList) {
    for actor in &scene.view.actors {
        if let Some((dx, dy)) = actor.facing.map(|side| side.delta()) {
            let centre = place(scene, actor).at.offset(CELL / 2, CELL / 2);
            list.arc(centre, [dx, dy], CELL / 2, ink::WHITE);
        }
    }
}

pub fn sprite(scene: &Scene, actor: &Actor, frame: u32) -> Picture {
    if actor.is_hero() {
        return scene.play.looks.hero(actor.id, actor.class.as_deref(), actor.status, frame);
    }
    scene.play.looks.monster(&actor.kind, frame)
}

fn place(scene: &Scene, actor: &Actor) -> Stamp {
    let motion = &scene.play.motion;
    let [mut dx, mut dy] = scene.clock.lag(motion, actor.id);
    for (animation, progress) in scene.clock.animations(motion) {
        if let Animation::Lunge { actor: id, towards: [x, y] } = animation
            && *id == actor.id
        {
            let out = LUNGE * (1.0 - (2.0 * progress - 1.0).abs());
            (dx, dy) = (dx + x * out, dy + y * out);
        }
        if let Animation::Recoil { actor: id, away: [x, y] } = animation
            && *id == actor.id
        {
            let back = RECOIL * (1.0 - progress).powi(2);
            (dx, dy) = (dx + x * back, dy + y * back);
        }
    }
    let is_asleep = actor.state == Some(MonsterState::Asleep);
    let frame = if is_asleep { 0 } else { (scene.clock.beat() + actor.id.0 % 2) / 2 };
    let at = scene.camera.corner_near(actor.pos(), [dx, dy]);
    Stamp { mirrored: motion.faces_west(actor.id), ..Stamp::new(sprite(scene, actor, frame), at) }
}

fn badges(scene: &Scene, actor: &Actor, at: Pos, list: &mut DrawList) {
    if actor.health < actor.max_health && actor.health > 0 {
        let colour = if actor.is_hero() { ink::GOOD } else { ink::HEALTH };
        let area = Rect::new(at.x + 1, at.y + CELL - 2, CELL - 2, 4);
        list.bar(area, actor.health.into(), actor.max_health.into(), colour);
    }
    // Pushed out towards the corners, to leave the face clear.
    let state = actor.state.and_then(words::state);
    for (badge, dx, dy) in [
        (state.or((actor.status == Status::Away).then_some("away")), 3, -4),
        ((actor.shield > 0).then_some("shield"), -3, -3),
        (actor.burning.then_some("burning"), -2, -1),
    ] {
        if let Some(name) = badge {
            list.sprite(art::icon(name), at.offset(dx, dy));
        }
    }
    // Down the left side, in the places that the shield and the flame leave free.
    let places =
        [(actor.shield == 0, -3, -3), (true, -4, 3), (!actor.burning, -3, 9), (true, 11, 8)];
    let free = places.into_iter().filter(|(is_free, ..)| *is_free);
    for (status, (_, dx, dy)) in actor.statuses.iter().zip(free) {
        list.sprite(scene.play.looks.status(status), at.offset(dx, dy));
    }
}
