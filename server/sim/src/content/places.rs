//! Rooms that a pack draws by hand, and the traps that lie in rooms.

use std::collections::BTreeMap;

use deepwarren_protocol::{Pos, Rect};
use serde::Deserialize;

use super::Content;
use super::conflicts::{Conflict, ensure_key};
use super::grounds::{Ground, Layer};
use super::ids::{Id, Row};
use super::items::Item;
use super::level_types::RoomType;
use super::monsters::Species;
use super::names::quoted;
use super::numbers::{Amount, ByFloor, Within, each_floor_within};
use super::statuses::StatusRow;
use crate::terrain::tile::Tile;

/// The sides of a drawing. It has a walk of one cell all round it, so a hallway can come in anywhere.
const SIDE: std::ops::RangeInclusive<usize> = 1..=39;

pub(crate) type Place = Id<PlaceRow>;
pub(crate) type Legend = BTreeMap<char, Spot>;

/// A special room, or the hall of a floor's leader.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct PlaceRow {
    /// Each glyph is a tile's, or else one of the pack's `legend`.
    pub map: Vec<String>,
    /// How often it is drawn, on each floor.
    #[serde(default, deserialize_with = "each_floor_within::<0, 1000, _>")]
    pub weight: ByFloor,
    /// It is the last room, with the way down in its middle.
    #[serde(default)]
    pub hall: bool,
    #[serde(default)]
    pub dark: bool,
}

impl Row for PlaceRow {
    const SECTION: &'static str = "places";
}

impl PlaceRow {
    /// The width and height of its room, the walk included.
    pub fn size(&self) -> (i32, i32) {
        (self.map[0].chars().count() as i32 + 2, self.map.len() as i32 + 2)
    }

    /// Each glyph with its cell, in that room.
    pub fn cells(&self, room: Rect) -> impl Iterator<Item = (Pos, char)> {
        self.map.iter().zip(room.y + 1..).flat_map(move |(row, y)| {
            row.chars().zip(room.x + 1..).map(move |(glyph, x)| (Pos::new(x, y), glyph))
        })
    }
}

/// What a glyph of a drawing puts on its cell, which is stone.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Spot {
    pub ground: Option<Ground>,
    pub trap: Option<Trap>,
    pub monster: Option<Species>,
    /// One that is drawn by its `weight` on that floor.
    pub any_monster: bool,
    pub asleep: bool,
    pub items: Vec<Item>,
    /// An item that is drawn by how often it is `offered` on that floor.
    pub offer: Option<Offer>,
    pub price: Option<Within<0, 99>>,
    /// Of a room's finds that have this, each hero can take one.
    pub choice: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Offer {
    Gear,
    Supply,
}

pub(crate) type Trap = Id<TrapRow>;

/// It does nothing but mark the floor, once, so whoever sets it off has time to step away.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct TrapRow {
    /// A hazard, whose `fades` is the trap's work.
    pub lays: Ground,
    #[serde(default)]
    pub power: Amount,
    pub area: Area,
    /// Given to a monster that sets it off, which would otherwise just walk on.
    pub snags: Option<Id<StatusRow>>,
    /// How many each floor starts with.
    #[serde(default, deserialize_with = "each_floor_within::<0, 20, _>")]
    pub count: ByFloor,
}

impl Row for TrapRow {
    const SECTION: &'static str = "traps";
}

/// One step leads out of any of these, from its middle.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Area {
    Cell,
    Cross,
    /// Five cells from west to east.
    Row,
}

impl Area {
    pub fn around(self, middle: Pos) -> Vec<Pos> {
        match self {
            Self::Cell => vec![middle],
            Self::Cross => [middle].into_iter().chain(middle.sides()).collect(),
            Self::Row => (-2..=2).map(|dx| middle.offset(dx, 0)).collect(),
        }
    }
}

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
    holds(spot.items.len() <= super::limits::LIST, "lists too many `items`")?;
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
    let open: std::collections::BTreeSet<_> = cells.iter().collect();
    let onward = |pos: &Pos| pos.sides().into_iter().filter(|it| open.contains(it));
    pathfinding::directed::bfs::bfs_reach(cells[0], onward).collect()
}
