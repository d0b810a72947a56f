//! Draws the surfaces and props under the actors and the clouds over them, and ties together a choice of finds.

use deepwarren_art::Rgb;
use deepwarren_sdk::protocol::{Hazard, Pos};

use crate::scene::{DrawList, Effect, Scene, Stamp, ink};

/// Less cold and dim than the unlit tile below it.
const SHADE: Rgb = [195, 200, 240];

/// Dims what stands or lies on an unlit cell.
pub fn shaded(scene: &Scene, stamp: Stamp, cell: Pos) -> Stamp {
    if scene.play.game.map().is_dark(cell) { stamp.tinted(SHADE) } else { stamp }
}

pub fn draw_surfaces(scene: &Scene, list: &mut DrawList) {
    let map = scene.play.game.map();
    for ground in map.grounds().iter().filter(|it| !is_cloud(scene, &it.kind)) {
        let Some(stamp) = stamp(scene, &ground.kind, ground.pos()) else { continue };
        list.stamp(match map.is_visible(ground.pos()) {
            true => shaded(scene, stamp, ground.pos()),
            false => stamp.with(Effect::Remembered),
        });
    }
}

/// A cloud drifts off, so only those in sight are drawn.
pub fn draw_clouds(scene: &Scene, list: &mut DrawList) {
    let grounds = scene.view.grounds.iter().map(|it| (&*it.kind, it.pos()));
    let hazards = scene.view.hazards.iter().filter_map(|it| Some((it.id.as_deref()?, it.pos())));
    for (kind, cell) in grounds.chain(hazards).filter(|(kind, _)| is_cloud(scene, kind)) {
        stamp(scene, kind, cell).into_iter().for_each(|stamp| list.stamp(stamp));
    }
}

/// The surface that lies on a hazard's own mark.
pub fn draw_over_mark(scene: &Scene, hazard: &Hazard, list: &mut DrawList) {
    let kind = hazard.id.as_deref().filter(|id| scene.catalog.grounds.contains_key(*id));
    let kind = kind.filter(|kind| !is_cloud(scene, kind));
    kind.and_then(|it| stamp(scene, it, hazard.pos())).into_iter().for_each(|it| list.stamp(it));
}

/// A gold edge round the finds of which only one can be taken.
pub fn draw_choices(scene: &Scene, list: &mut DrawList) {
    let finds =
        scene.play.game.map().loot().iter().filter(|loot| loot.choice && loot.price.is_none());
    let areas: Vec<_> = finds.map(|loot| scene.camera.area(loot.pos())).collect();
    areas.iter().for_each(|&area| list.wash(area, ink::GOLD, 40));
    list.contour(&areas, ink::GOLD);
}

fn is_cloud(scene: &Scene, kind: &str) -> bool {
    scene.catalog.grounds.get(kind).is_some_and(|ground| ground.cloud)
}

fn stamp(scene: &Scene, kind: &str, cell: Pos) -> Option<Stamp> {
    let frame = if scene.play.game.map().is_visible(cell) { scene.clock.beat() / 2 } else { 0 };
    let at = scene.camera.corner(cell);
    let unknown = || Stamp::new(deepwarren_art::hazard("unknown", 0), at).faded(0.5);
    let known = scene.play.looks.ground(kind, frame).map(|it| Stamp::new(it, at));
    known.or_else(|| {
        scene.catalog.grounds.get(kind).is_none_or(|it| it.hazard.is_none()).then(unknown)
    })
}
