//! The floor from above: the minimap in the corner, and the full map. Each mark has a shape of its own.

use deepwarren_art::Rgb;
use deepwarren_sdk::Map;
use deepwarren_sdk::protocol::{Pos, Rect};

use crate::input::Command;
use crate::play::{route, whereabouts};
use crate::scene::floor::effects;
use crate::scene::font::Face;
use crate::scene::layout::Camera;
use crate::scene::widgets::corner;
use crate::scene::{DrawList, Labels, Scene, ink};

/// The most pixels that a cell takes on the full map.
const LARGEST_CELL: i32 = 6;
/// The tile that a prop stands on.
const FOOTING: char = 'o';

#[derive(Clone, Copy)]
struct Mark {
    name: &'static str,
    colour: Rgb,
    rows: [&'static str; 5],
}

const YOU: Mark =
    Mark { name: "you", colour: ink::WHITE, rows: ["  #  ", " ### ", "#####", " ### ", "  #  "] };
const ALLY: Mark =
    Mark { name: "ally", colour: ink::ALLY, rows: [" ### ", "#   #", "#   #", "#   #", " ### "] };
const ENEMY: Mark =
    Mark { name: "enemy", colour: ink::BAD, rows: ["", " # # ", "  #  ", " # # ", ""] };
const STAIRS: Mark =
    Mark { name: "stairs", colour: ink::GOLD, rows: ["##   ", "##   ", "#### ", "#### ", "#####"] };
const LOOT: Mark = Mark { name: "loot", colour: ink::GOOD, rows: ["", "", " ##  ", " ##  ", ""] };
const TRAP: Mark =
    Mark { name: "trap", colour: ink::BAD, rows: ["", "  #  ", " # # ", "#####", ""] };
const PING: Mark =
    Mark { name: "ping", colour: ink::GOLD, rows: ["## ##", "#   #", "  #  ", "#   #", "## ##"] };

const EDGE: Mark = Mark { name: "unexplored", colour: ink::EMBER, rows: ["#####"; 5] };

pub fn minimap(scene: &Scene, list: &mut DrawList) {
    let map = scene.layout.map;
    let (width, height) = if map.width > 400 { (81, 61) } else { (49, 37) };
    let area = Rect::new(map.x + map.width - width - 3, map.y + 3, width, height);
    let is_hovered = list.hotspot(area.grown(1), Command::Map);
    list.plate(area.grown(1), if is_hovered { ink::GOLD } else { ink::RULE }, ink::SHADOW);
    draw_floor(scene, Camera::chart(scene.view.you.pos(), 1, area), area.grown(-2), list);
}

pub fn full(scene: &Scene, cursor: Pos, list: &mut DrawList) {
    let (map, canvas) = (scene.play.game.map(), scene.layout.canvas);
    let size = [canvas.width - 12, scene.layout.hints.y - 12];
    let room = list.dialog(scene.layout, size, ink::PANEL, "Map");
    let area = Rect { height: room.height - 12, ..room };
    let known = Rect::bounding(map.bounds().cells().filter(|&at| map.glyph(at).is_some())).grown(2);
    let cell = (area.width / known.width.max(1))
        .min(area.height / known.height.max(1))
        .clamp(1, LARGEST_CELL);
    let camera = Camera::chart(known.centre(), cell, area);
    list.fill(area, ink::SHADOW);
    let route = scene
        .play
        .game
        .map()
        .is_walkable(cursor)
        .then(|| route::to(&scene.play.game, |at| at == cursor));
    draw_floor(scene, camera, area.grown(-2), list);
    for &step in route.flatten().iter().flat_map(|path| path.steps()) {
        let Pos { x, y } = camera.area(step).centre();
        list.fill(Rect::new(x, y, 1, 1), ink::WHITE);
    }
    if area.contains(camera.corner(cursor)) {
        list.border(camera.area(cursor).grown(3), ink::WHITE);
    }
    let (you, mut labels) = (camera.area(scene.view.you.pos()).grown(2), Labels::within(area));
    for ally in scene.play.game.party() {
        let at = whereabouts(&scene.play.game, ally.id).map(|at| camera.area(at));
        if let Some(at) = at.filter(|at| area.grown(-12).contains(at.centre())) {
            labels.draw_name(at.grown(3), &ally.name, &[you], list);
        }
    }
    list.camera = Some(camera);
    let mut at = corner(room).offset(4, area.height + 4);
    let trap = (!scene.catalog.traps.is_empty()).then_some(TRAP);
    for mark in [YOU, ALLY, ENEMY, STAIRS, LOOT, PING, EDGE].into_iter().chain(trap) {
        if at.x + 6 + Face::Body.width(mark.name) > room.x + room.width {
            break;
        }
        draw_mark(mark, at.offset(0, 5), list);
        at = list.text(at.offset(6, 0), Face::Body, ink::DIM, mark.name).offset(12, 0);
    }
}

/// Marks are drawn only inside `room`.
fn draw_floor(scene: &Scene, camera: Camera, room: Rect, list: &mut DrawList) {
    let (game, cells) = (&scene.play.game, camera.cells().grown(-1));
    for y in cells.y..cells.y + cells.height {
        let row: Vec<_> =
            (0..cells.width).map(|x| shade(game.map(), Pos::new(cells.x + x, y))).collect();
        let mut x = cells.x;
        for run in row.chunk_by(PartialEq::eq) {
            let first = camera.area(Pos::new(x, y));
            if let Some(colour) = run[0] {
                list.fill(Rect { width: first.width * run.len() as i32, ..first }, colour);
            }
            x += run.len() as i32;
        }
    }
    let loot = game.map().loot().iter().map(|it| (LOOT, it.pos()));
    let enemies = scene.view.enemies().map(|it| (ENEMY, it.pos()));
    let allies = game.party().iter().filter_map(|it| Some((ALLY, whereabouts(game, it.id)?)));
    let pings: Vec<_> = effects::pings(scene, list).into_iter().map(|(_, at)| (PING, at)).collect();
    let stairs = game.map().stairs().map(|at| (STAIRS, at));
    for (mark, cell) in loot
        .chain(game.map().traps().iter().map(|it| (TRAP, it.pos())))
        .chain(stairs)
        .chain(enemies)
        .chain(allies)
        .chain(pings)
        .chain([(YOU, scene.view.you.pos())])
    {
        let at = camera.area(cell).centre();
        if room.contains(at) {
            draw_mark(mark, at, list);
        }
    }
}

fn shade(map: &Map, cell: Pos) -> Option<Rgb> {
    let tile = map.tile(cell)?;
    Some(match (tile.walkable, tile.opaque) {
        (false, true) => ink::DIM,
        (false, false) if map.glyph(cell) == Some(FOOTING) => ink::DIM,
        (false, false) => ink::DEEP,
        _ if map.is_frontier(cell) => ink::EMBER,
        _ if tile.wet => ink::CARD_BACK,
        _ => ink::CHOSEN,
    })
}

fn draw_mark(mark: Mark, centre: Pos, list: &mut DrawList) {
    for (row, y) in mark.rows.iter().zip(-2..) {
        for (_, x) in row.chars().zip(-2..).filter(|(pixel, _)| *pixel == '#') {
            list.fill(Rect::new(centre.x + x, centre.y + y, 1, 1), mark.colour);
        }
    }
}
