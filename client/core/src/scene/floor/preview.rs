//! Draws and words the server's preview of the action under the cursor.

use deepwarren_sdk::protocol::{Actor, Caught, Kind, Preview};

use super::actors;
use crate::play::words;
use crate::scene::layout::CELL;
use crate::scene::{DrawList, Effect, Labels, Scene, Stamp, ink};

/// More than an action in sight covers.
const CELLS: usize = 512;

fn caught<'a>(scene: &Scene<'a>, preview: &'a Preview) -> Vec<(&'a Actor, &'a Caught)> {
    preview.caught.iter().filter_map(|it| Some((scene.actor(it.id)?, it))).collect()
}

/// The part that lies under the actors: the ground that it lays, its cells, and where it pushes.
pub fn draw_area(scene: &Scene, list: &mut DrawList) {
    let (Some(preview), camera) = (scene.preview, scene.camera) else { return };
    let areas: Vec<_> = preview.cells.iter().take(CELLS).map(|&it| camera.area(it)).collect();
    areas.iter().for_each(|&area| list.wash(area, ink::GOLD, 45));
    for ground in preview.grounds.iter().take(CELLS) {
        if let Some(sprite) = scene.play.looks.ground(&ground.kind, 0) {
            list.stamp(Stamp::new(sprite, camera.corner(ground.pos())).faded(0.75));
        }
    }
    list.contour(&areas, ink::GOLD);
    // A guard's rule falls on itself, but matters to the cells around it.
    let guards =
        |id: &Kind| scene.catalog.statuses.get(&**id).is_some_and(|it| it.has("guards").is_some());
    for (actor, _) in caught(scene, preview).iter().filter(|(_, it)| it.statuses.iter().any(guards))
    {
        list.contour(&[camera.area(actor.pos()).grown(CELL)], ink::ALLY);
    }
    for (actor, to) in caught(scene, preview).into_iter().filter_map(|(it, by)| Some((it, by.to?)))
    {
        let ghost = Stamp::new(actors::sprite(scene, actor, 0), camera.corner(to));
        list.stamp(ghost.with(Effect::Silhouette).faded(0.6));
        list.dotted(camera.area(actor.pos()).centre(), camera.area(to).centre(), ink::GOLD);
    }
}

/// The damage, new statuses and push of each who is caught.
pub fn draw_fates(scene: &Scene, labels: &mut Labels, list: &mut DrawList) {
    let Some(preview) = scene.preview else { return };
    for (actor, fate) in caught(scene, preview) {
        let at = scene.camera.corner(actor.pos());
        if let Some(to) = fate.to {
            let way = [to.x - actor.x, to.y - actor.y];
            list.pointer(scene.camera.area(to).centre(), way, 5, ink::GOLD);
        }
        for (status, index) in fate.statuses.iter().zip(0..2) {
            list.sprite(scene.play.looks.status(status), at.offset(1 + 7 * index, CELL));
        }
        let (colour, text) = match fate.most {
            0 => continue,
            ..0 => (ink::GOOD, format!("+{}", fate.most.unsigned_abs())),
            _ if actor.is_hero() => (ink::BAD, words::span(fate.least, fate.most)),
            _ if fate.least >= actor.health => (ink::GOLD, "kill".to_owned()),
            _ => (ink::WHITE, words::span(fate.least, fate.most)),
        };
        labels.draw(at.offset(CELL / 2, -9), colour, &text, list);
    }
}

/// `Goblin: 4-6 damage, pushed 2, reeling. Leaves ice. Noise 5.`
pub fn describe(scene: &Scene, preview: &Preview) -> String {
    if let Some(refusal) = &preview.refusal {
        return words::sentence(&deepwarren_sdk::printable(refusal));
    }
    let catalog = scene.catalog;
    let fates = caught(scene, preview).into_iter().map(|(actor, fate)| {
        let harm = match fate.most {
            0 => None,
            ..0 => Some(format!("heals {}", fate.most.unsigned_abs())),
            _ if fate.least >= actor.health && !actor.is_hero() => Some("dies".to_owned()),
            _ => Some(format!("{} damage", words::span(fate.least, fate.most))),
        };
        let moved = fate.to.map(|to| format!("moved {}", actor.pos().steps_to(to)));
        let statuses =
            fate.statuses.iter().map(|id| words::entry(&catalog.statuses, id).name.clone());
        let parts: Vec<_> = harm.into_iter().chain(moved).chain(statuses).collect();
        let is_you = actor.id == scene.view.you.id;
        let name = if is_you { "You".to_owned() } else { words::actor_title(catalog, actor) };
        format!("{name}: {}.", parts.join(", "))
    });
    let mut parts: Vec<_> = fates.collect();
    if parts.is_empty() {
        parts.push("It catches nobody that you see.".to_owned());
    }
    let mut laid: Vec<_> = preview.grounds.iter().map(|it| &*it.kind).collect();
    laid.sort_unstable();
    laid.dedup();
    let laid: Vec<_> =
        laid.iter().map(|id| words::entry(&catalog.grounds, id).counted(1)).collect();
    parts.extend((!laid.is_empty()).then(|| format!("Leaves {}.", laid.join(", "))));
    parts.extend((preview.loudness > 0).then(|| format!("Noise {}.", preview.loudness)));
    parts.join(" ")
}
