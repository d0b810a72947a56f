//! The surroundings as glyphs. Each actor has a letter of its own, which the key explains.

use deepwarren_core::agent::words;
use deepwarren_sdk::protocol::{EchoKind, HazardKind, Pos, Rect};
use deepwarren_sdk::{Game, printable};

use crate::knowledge::memory::RADIUS;

pub fn sketch(game: &Game) -> String {
    let (Some(view), map) = (game.view(), game.map()) else { return String::new() };
    // `o` is a tile.
    let actors: Vec<_> = view.actors.iter().zip(('a'..='z').filter(|&it| it != 'o')).collect();
    let glyph = |pos: Pos| {
        let hazard = view.hazards.iter().find(|it| it.pos() == pos);
        let is_sensed = view.echoes.iter().any(|it| it.pos() == pos && it.kind != EchoKind::Hollow);
        (pos == view.you.pos())
            .then_some('@')
            .or(actors.iter().find(|(actor, _)| actor.pos() == pos).map(|&(_, letter)| letter))
            .or(hazard.map(|it| if it.kind == HazardKind::Fire { '^' } else { '*' }))
            .or(map.is_trapped(pos).then_some('*'))
            .or(map.loot().iter().any(|it| it.pos() == pos).then_some('!'))
            .or((is_sensed && !map.is_visible(pos)).then_some('?'))
            .or((map.is_coated(pos) && map.is_walkable(pos)).then_some('%'))
            .or(map.glyph(pos))
            .unwrap_or(' ')
    };
    let window = Rect::around(view.you.pos(), RADIUS).intersection(map.bounds());
    let rows = window.rows().map(|(start, length)| {
        let row: String = (0..length as i32).map(|dx| glyph(start.offset(dx, 0))).collect();
        printable(row.trim_end())
    });
    let (you, depth) = (&view.you, game.floor().map_or(0, |it| it.depth));
    let status =
        format!("@ {}/{}, floor {depth}, round {}", you.health, you.max_health, view.round);
    let key = actors.iter().map(|(actor, letter)| {
        let title = words::actor_title(game.catalog(), actor);
        format!("{letter} {} {}/{}", printable(&title), actor.health, actor.max_health)
    });
    rows.chain([status]).chain(key).map(|line| line + "\n").collect()
}
