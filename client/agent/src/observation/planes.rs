//! The planes of ids around the hero. Of two things on one cell, the later one shows.

use deepwarren_sdk::protocol::{EchoKind, HazardKind, Pos};

use crate::knowledge::Knowledge;

/// Among the monsters' ids.
const ALLY: u8 = 254;
const HARMLESS: u8 = 1;
const TRAP: u8 = 2;

fn paint(hero: &Knowledge, plane: &mut [u8], cells: impl Iterator<Item = (Pos, u8)>) {
    cells.for_each(|(pos, id)| hero.memory.place_of(pos).into_iter().for_each(|it| plane[it] = id));
}

pub fn actors(hero: &Knowledge, plane: &mut [u8]) {
    paint(hero, plane, hero.foes().map(|it| (it.pos(), hero.book.monsters.id(&it.kind))));
    paint(hero, plane, hero.allies().map(|it| (it.pos(), ALLY)));
}

pub fn loot(hero: &Knowledge, plane: &mut [u8]) {
    paint(hero, plane, hero.finds.iter().map(|it| (it.pos, it.row.id)));
}

pub fn ground(hero: &Knowledge, plane: &mut [u8]) {
    for is_cloud in [false, true] {
        let grounds = hero.view.grounds.iter().zip(&hero.grounds);
        let layer = grounds.filter(|(_, row)| row.is_cloud == is_cloud);
        paint(hero, plane, layer.map(|(ground, row)| (ground.pos(), row.id)));
    }
}

pub fn hazards(hero: &Knowledge, plane: &mut [u8]) {
    let hazards = |harmless| hero.view.hazards.iter().filter(move |it| it.harmless == harmless);
    let id = |kind| match kind {
        HazardKind::Fire => 3,
        HazardKind::Smash => 4,
        HazardKind::Charge => 5,
        HazardKind::Bomb => 6,
        HazardKind::CaveIn => 7,
        _ => 8,
    };
    paint(hero, plane, hazards(true).map(|it| (it.pos(), HARMLESS)));
    paint(hero, plane, hero.view.traps.iter().map(|it| (it.pos(), TRAP)));
    paint(hero, plane, hazards(false).map(|it| (it.pos(), id(it.kind))));
}

pub fn echoes(hero: &Knowledge, plane: &mut [u8]) {
    let id = |kind| match kind {
        EchoKind::Sound => 1,
        EchoKind::Footsteps => 2,
        EchoKind::Body => 3,
        EchoKind::Hollow => 4,
        EchoKind::Trap => 5,
        EchoKind::Intent => 6,
        EchoKind::CallOut => 7,
        _ => 8,
    };
    paint(hero, plane, hero.view.echoes.iter().map(|it| (it.pos(), id(it.kind))));
}
