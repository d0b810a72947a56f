//! The floor, and all that stands, lies or passes on it.

pub mod actors;
mod distress;
pub mod echoes;
pub mod effects;
mod friends;
mod furniture;
mod ground;
pub mod preview;
pub mod sparks;
mod tiles;

use super::{DrawList, Labels, Lens, Scene};

/// Back to front.
pub fn draw(scene: &Scene, list: &mut DrawList) {
    let (first, labels) = (list.draws.len(), &mut Labels::within(scene.camera.bounds()));
    // These are placed first, since a number says whose it is only by where it is.
    let rising = labels.place_rising(&effects::rising(scene));
    tiles::draw(scene, list);
    effects::draw_aim(scene, list);
    preview::draw_area(scene, list);
    effects::draw_route(scene, list);
    friends::draw_areas(scene, list);
    echoes::draw_intents(scene, list);
    actors::draw(scene, labels, list);
    furniture::draw_tags(scene, list);
    furniture::name_marks(scene, labels, list);
    echoes::draw(scene, labels, list);
    actors::draw_facings(scene, list);
    friends::draw(scene, labels, list);
    effects::draw(scene, labels, list);
    preview::draw_fates(scene, labels, list);
    rising.iter().for_each(|label| label.draw(list));
    list.magnify(first, scene.layout.zoom);
    let (draws, centre) = (first..list.draws.len(), scene.layout.map.centre());
    list.lens = Lens { draws, centre, percent: scene.layout.lens };
    distress::draw(scene, list);
}
