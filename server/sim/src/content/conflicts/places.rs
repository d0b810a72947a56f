//! Drawn rooms, legends and traps that cannot be put on a floor.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use deepwarren_protocol::{Pos, Rect};

use super::{Conflict, ensure_key};
use crate::content::grounds::Layer;
use crate::content::level_types::RoomType;
use crate::content::names::quoted;
use crate::content::places::{Place, PlaceRow, Spot};
use crate::content::{Content, limits};
use crate::terrain::tile::Tile;

/// The sides of a drawing. It has a walk of one cell all round it, so a hallway can come in anywhere.
const SIDE: RangeInclusive<usize> = 1..=39;

pub(super) fn check(content: &Content) -> Result<(), Conflict> {
    for (id, trap) in content.traps.iter() {
        let laid = &content.grounds[trap.lays];
        let cause = "must be ground with a `hazard` and `rounds`";
        ensure_key(
            laid.shown_as().is_some() && laid.rounds > 0,
            &format!("traps.{id:?}.lays"),
            cause,
        )?;
    }
    content.legend.iter().try_for_each(|(&glyph, spot)| check_spot(glyph, spot, content))?;
    content.places.iter().try_for_each(|(id, place)| check_place(id, place, content))
}

fn check_spot(glyph: char, spot: &Spot, content: &Content) -> Result<(), Conflict> {
    let holds =
        |holds, cause| ensure_key(holds, &format!("legend.{}", glyph.escape_debug()), cause);
    let has_monster = spot.monster.is_some() || spot.any_monster;
    let has_loot = !spot.items.is_empty() || spot.offer.is_some();
    let ground = spot.ground.map(|it| &content.grounds[it]);
    let is_bare = !has_monster && !has_loot && spot.trap.is_none();
    holds(Tile::from_glyph(glyph).is_none(), "is the glyph of a tile")?;
    holds(
        ground.is_none_or(|it| it.layer != Layer::Prop) || is_bare,
        "has a prop, and so no room for more",
    )?;
    holds(ground.is_none_or(|it| it.shown_as().is_none()), "cannot start with a hazard")?;
    holds(
        spot.monster.is_none_or(|it| !content.monsters[it].swims),
        "is dry, so nothing can swim there",
    )?;
    holds(
        spot.monster.is_none() || !spot.any_monster,
        "cannot have both `monster` and `any_monster`",
    )?;
    holds(has_monster || !spot.asleep, "has no monster to be `asleep`")?;
    holds(spot.items.len() <= limits::LIST, "lists too many `items`")?;
    holds(
        has_loot || spot.price.is_none() && !spot.choice,
        "has nothing for a `price` or a `choice`",
    )
}

fn check_place(id: Place, place: &PlaceRow, content: &Content) -> Result<(), Conflict> {
    let holds = |holds, cause: &str| ensure_key(holds, &format!("places.{id:?}.map"), cause);
    let is_room_type = RoomType::ALL.iter().any(|it| it.name() == id.name());
    ensure_key(!is_room_type, &format!("places.{id:?}"), "has the id of a room type")?;
    let width = place.map.first().map_or(0, |row| row.chars().count());
    let is_box = place.map.iter().all(|row| row.chars().count() == width);
    let cause = format!("must have 1 to {0} rows, all as long, of 1 to {0} glyphs", SIDE.end());
    holds(is_box && SIDE.contains(&width) && SIDE.contains(&place.map.len()), &cause)?;

    let (floors, (width, height)) = (&content.floors, place.size());
    let (key, most) = match place.hall {
        true => ("boss", (floors.boss_width.max, floors.boss_height.max)),
        false => ("room", (floors.room_width.max + 4, floors.room_height.max + 4)),
    };
    let cause = format!(
        "can be {} by {} at most, by `floors.{key}_width` and its height",
        most.0 - 2,
        most.1 - 2
    );
    holds(width <= most.0 && height <= most.1, &cause)?;

    let room = Rect::new(0, 0, width, height);
    let mut open: Vec<_> = room.cells().filter(|&pos| !room.grown(-1).contains(pos)).collect();
    let mut props = Vec::new();
    for (pos, glyph) in place.cells(room) {
        let (tile, spot) = (Tile::from_glyph(glyph), content.legend.get(&glyph));
        let is_known = tile.is_some_and(|it| ![Tile::Stairs, Tile::Footing].contains(&it));
        let cause = format!(
            "has `{}`, which is neither a plain tile nor in [legend]",
            quoted(&glyph.to_string())
        );
        holds(is_known || spot.is_some(), &cause)?;
        let is_heart = place.hall && pos.steps_to(room.centre()) <= 1;
        holds(
            !is_heart || glyph == '.',
            "must have nine `.` in its middle, for the way down and its leader",
        )?;
        open.extend(tile.is_none_or(Tile::is_walkable).then_some(pos));
        let ground = spot.and_then(|it| it.ground);
        props.extend(
            ground.is_some_and(|it| content.grounds[it].layer == Layer::Prop).then_some(pos),
        );
    }
    holds(reached(&open).len() == open.len(), "has floor that walls shut off")?;
    open.retain(|pos| !props.contains(pos));
    holds(
        !place.hall || reached(&open).contains(&room.centre()),
        "has props that shut off the way down",
    )
}

/// Those of the cells that straight steps over them reach from the first.
fn reached(cells: &[Pos]) -> Vec<Pos> {
    let open: BTreeSet<_> = cells.iter().collect();
    let onward = |pos: &Pos| pos.sides().into_iter().filter(|it| open.contains(it));
    pathfinding::directed::bfs::bfs_reach(cells[0], onward).collect()
}
