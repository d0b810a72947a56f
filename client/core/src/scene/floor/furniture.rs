//! Draws traps, and the signs on props, wares and marked cells.

use deepwarren_sdk::protocol::{EchoKind, Hazard, HazardKind, Pos, Rect};

use crate::play::{harm, props, wares, words};
use crate::scene::font::Face;
use crate::scene::layout::CELL;
use crate::scene::{DrawList, Effect, Labels, Scene, Stamp, ink};

/// More kinds of mark than one fight has.
const NAMED_MARKS: usize = 6;

/// One that is only sensed is drawn as its echo.
pub fn draw_traps(scene: &Scene, list: &mut DrawList) {
    let map = scene.play.game.map();
    let is_sensed =
        |cell| scene.view.echoes.iter().any(|it| it.kind == EchoKind::Trap && it.pos() == cell);
    for trap in map.traps().iter().filter(|it| !is_sensed(it.pos())) {
        let stamp = Stamp::new(scene.play.looks.trap(&trap.kind), scene.camera.corner(trap.pos()));
        let is_seen = map.is_visible(trap.pos());
        list.stamp(if is_seen { stamp } else { stamp.with(Effect::Remembered) });
        list.brackets(scene.camera.area(trap.pos()), 3, if is_seen { ink::BAD } else { ink::DIM });
    }
}

/// An outline on each prop that one step would use.
pub fn draw_within_reach(scene: &Scene, list: &mut DrawList) {
    let game = &scene.play.game;
    for ground in scene.view.grounds.iter().filter(|it| props::bump(game, it.pos()).is_some()) {
        let is_prop = scene.catalog.grounds.get(&*ground.kind).is_some_and(|it| it.prop);
        let sprite = scene.play.looks.ground(&ground.kind, scene.clock.beat() / 2);
        if let Some(sprite) = sprite.filter(|_| is_prop) {
            let stamp = Stamp::new(sprite, scene.camera.corner(ground.pos()));
            list.stamp(stamp.tinted(ink::GOOD).with(Effect::Outline(1)));
        }
    }
}

/// A tag is filled while the hero can pay it, and hollow otherwise.
pub fn draw_tags(scene: &Scene, list: &mut DrawList) {
    let purse = wares::purse(scene.catalog, scene.hero);
    let priced = scene.play.game.map().loot().iter().filter(|it| it.price.is_some());
    for ware in priced.chain(scene.view.wares.iter().filter(|it| it.price.is_none())) {
        let (text, can_pay) = match ware.price {
            None => ("full".to_owned(), false),
            Some(0) => ("?".to_owned(), true),
            Some(price) => (price.min(999).to_string(), price <= purse),
        };
        let (width, at) = (Face::Small.width(&text) + 5, scene.camera.corner(ware.pos()));
        let tag = Rect::new(at.x + CELL + 2 - width, at.y + CELL - 4, width, 9);
        let [ground, colour] =
            if can_pay { [ink::GOLD, ink::SHADOW] } else { [ink::PANEL, ink::BAD] };
        list.rounded(tag.grown(1), ink::SHADOW);
        list.plate(tag, if can_pay { ink::GOLD } else { ink::DIM }, ground);
        list.text(Pos::new(tag.x + 3, tag.y + 1), Face::Small, colour, &text);
    }
}

/// A few drawings serve all marks, so each that has a name of its own shows it once.
pub fn name_marks(scene: &Scene, labels: &mut Labels, list: &mut DrawList) {
    let named = || scene.view.hazards.iter().filter(|it| it.kind != HazardKind::Fire);
    let mut ids: Vec<_> = named().map(|it| (it.id.as_deref(), it.kind)).collect();
    ids.sort_unstable();
    ids.dedup();
    let here = scene.view.you.pos();
    let is_taken = |cell| cell == here || scene.view.actor_at(cell).is_some();
    for id in ids.into_iter().take(NAMED_MARKS) {
        let crowd = |it: &&Hazard| {
            let beside = [-1, 1].into_iter().filter(|&dx| is_taken(it.pos().offset(dx, 0)));
            // Numbers rise over the cell above an actor.
            let is_above = is_taken(it.pos().offset(0, 1));
            (is_taken(it.pos()), is_above, beside.count(), here.distance_squared(it.pos()))
        };
        let hazard = named().filter(|it| (it.id.as_deref(), it.kind) == id).min_by_key(crowd);
        let Some((hazard, entry)) =
            hazard.and_then(|it| Some((it, words::hazard(scene.catalog, it)?)))
        else {
            continue;
        };
        let dy = if is_taken(hazard.pos()) { CELL + 2 } else { 4 };
        let top = scene.camera.corner(hazard.pos()).offset(CELL / 2, dy);
        let name = hazard.id.as_ref().map(|_| Face::Small.fit(&entry.name, 5 * CELL));
        let harm = harm::of_hazard(&scene.play.game, hazard).map(|it| it.to_string());
        let words: Vec<_> = name.into_iter().chain(harm).collect();
        if !words.is_empty() {
            labels.draw(top, ink::WHITE, &words.join(" "), list);
        }
    }
}
