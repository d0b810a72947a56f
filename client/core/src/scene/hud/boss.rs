//! The bar of a leader in sight, and what a boss has just done, at the foot of the map.

use std::time::Duration;

use deepwarren_sdk::protocol::{Actor, Pos, Rect};

use crate::play::words;
use crate::scene::font::{Face, LINE};
use crate::scene::{DrawList, Scene, ink};

const DEED_TIME: Duration = Duration::from_secs(5);
const DEED_LINES: usize = 3;
const BARS: usize = 6;
const GAP: i32 = 3;

/// Returns the row at which it starts.
pub fn draw(scene: &Scene, foot: i32, list: &mut DrawList) -> i32 {
    let top = draw_bars(scene, foot, list);
    draw_deed(scene, top, list)
}

/// Those that look alike share a name and have a bar each, from west to east, so that neither their
/// order nor their ids tell which is the real one.
fn draw_bars(scene: &Scene, foot: i32, list: &mut DrawList) -> i32 {
    let leaders = || scene.view.enemies().filter(|it| it.leader);
    let is_boss = |actor: &Actor| words::is_boss(scene.catalog, actor);
    let Some(first) = leaders().min_by_key(|it| (!is_boss(it), &it.kind)) else { return foot };
    let mut alike: Vec<_> = leaders().filter(|it| it.kind == first.kind).collect();
    alike.sort_by_key(|it| (it.x, it.y));
    let map = scene.layout.map;
    let (face, width, height) =
        if is_boss(first) { (Face::Title, 260, 11) } else { (Face::Body, 150, 9) };
    let width = width.min(map.width - 24);
    let row = Rect::new(map.centre().x - width / 2, foot - height - 4, width, height);
    let name = match (words::actor_title(scene.catalog, first), alike.len()) {
        (name, 1) => name,
        (name, count) => format!("{name} ×{count}"),
    };
    let top = row.y - face.height() - 1;
    let name = face.fit(&name, width - 10);
    let plate = face.width(&name) + 10;
    list.rounded(
        Rect::new(row.centre().x - plate / 2, top - 1, plate, row.y - top + 2),
        ink::PANEL,
    );
    list.centred_text(Pos::new(row.centre().x, top), face, ink::GOLD, &name);
    let pitch = (width + GAP) / alike.len().min(BARS) as i32;
    for (actor, index) in alike.into_iter().take(BARS).zip(0..) {
        let bar = Rect { x: row.x + index * pitch, width: pitch - GAP, ..row };
        let edge = match scene.focus == Some(actor.pos()) {
            true => ink::WHITE,
            false if is_boss(actor) => ink::GOLD,
            false => ink::DIM,
        };
        list.rounded(bar.grown(1), edge);
        list.bar(bar, actor.health.into(), actor.max_health.into(), ink::HEALTH);
        let figures = format!("{}/{}", actor.health, actor.max_health);
        let middle = Pos::new(bar.centre().x, bar.y + (height - Face::Small.height()) / 2);
        list.label(middle, Face::Small, ink::WHITE, &figures);
    }
    top - 2
}

fn draw_deed(scene: &Scene, foot: i32, list: &mut DrawList) -> i32 {
    let deed = scene.play.story.deed.as_ref();
    let Some((at, text)) = deed.filter(|(at, _)| scene.clock.now < *at + DEED_TIME) else {
        return foot;
    };
    list.expire_at(*at + DEED_TIME);
    let map = scene.layout.map;
    let lines = Face::Body.wrap_within(text, map.width - 24, DEED_LINES);
    let width = lines.iter().map(|line| Face::Body.width(line)).max().unwrap_or(0) + 14;
    let height = lines.len() as i32 * LINE + 7;
    let area = Rect::new(map.centre().x - width / 2, foot - height - 1, width, height);
    list.plate(area, ink::BAD, ink::PANEL);
    for (line, row) in lines.iter().zip(0..) {
        let top = Pos::new(area.centre().x, area.y + 4 + row * LINE);
        list.centred_text(top, Face::Body, ink::GOLD, line);
    }
    area.y - 1
}
