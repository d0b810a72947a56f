//! Lays out a floor's rooms, hallways and tiles. `plan` puts monsters and loot on it.
//!
//! Each stage keeps what the next relies on, so no floor is ever thrown away and tried again.

mod arrival;
mod doorways;
mod hallways;
mod links;
mod noise;
mod plots;
mod reach;
mod rooms;
mod site;
mod soundness;
#[cfg(test)]
mod tests;
mod weather;
mod wilds;

use deepwarren_protocol::{Grid, Pos, Rect};
use rand::seq::IndexedRandom;

use crate::content::level_types::{LevelType, RoomType};
use crate::content::numbers::on_floor;
use crate::content::places::{Place, Spot};
use crate::content::{Content, FLOORS};
use crate::mapgen::seed::{Seed, Stream};
use crate::terrain::tile::Tile;
pub(crate) use plots::rooms_that_fit;
use site::Site;
pub use soundness::Flaw;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Room {
    pub kind: RoomType,
    /// The bounding box of its floor.
    pub bounds: Rect,
    /// The drawing that fills it.
    pub place: Option<Place>,
    /// How many hallways lead to it.
    pub hallways: usize,
}

/// A floor with nobody on it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Level {
    pub kind: LevelType,
    pub tiles: Grid<Tile>,
    /// The start room first, then the ordinary ones, the special ones, and the boss room.
    pub rooms: Vec<Room>,
    pub start: Pos,
    /// Where the leader's room has its heart: the stairs, or on the last floor where the leader waits.
    pub goal: Pos,
}

impl Level {
    /// All but the start room, the special rooms and the boss room.
    pub fn ordinary_rooms(&self) -> &[Room] {
        let between = &self.rooms[1..self.rooms.len() - 1];
        &between[..between.partition_point(|room| room.place.is_none())]
    }

    /// The cells of a room where an actor can stand, less its perimeter.
    pub fn inner_cells(&self, room: Rect) -> impl Iterator<Item = Pos> {
        let open = |pos: Pos| !matches!(self.tiles[pos], Tile::Wall | Tile::Tree);
        let inner =
            move |&pos: &Pos| self.tiles[pos].is_standable() && pos.sides().into_iter().all(open);
        room.grown(-1).cells().filter(inner)
    }

    /// What the drawings of its places put on each cell, with the room that holds it.
    pub fn spots<'a>(
        &'a self,
        content: &'a Content,
    ) -> impl Iterator<Item = (&'a Room, Pos, &'a Spot)> {
        self.rooms.iter().flat_map(move |room| {
            let cells = room.place.iter().flat_map(|&it| content.places[it].cells(room.bounds));
            cells.filter_map(move |(pos, glyph)| Some((room, pos, content.legend.get(&glyph)?)))
        })
    }
}

/// The level of one floor; of the type `kind` if that is given.
pub(crate) fn generate(
    seed: &Seed,
    depth: u32,
    kind: Option<LevelType>,
    content: &Content,
) -> Level {
    let kind = kind.unwrap_or_else(|| draw_type(seed, depth, content));
    let mut site = Site::new(kind, content, seed.rng(Stream::Layout { depth }));

    let (mut rooms, goal) = rooms::build(&mut site, &draw_places(seed, depth, content), content);
    hallways::dig(&mut site, &mut rooms);
    if kind == LevelType::Overworld {
        wilds::grow(&mut site, &rooms);
    }
    let steps = reach::fill_pockets(&mut site, goal);
    let start = arrival::choose(&mut site, &mut rooms, &steps);

    let mut tiles = site.tiles;
    if depth < FLOORS {
        tiles[goal] = Tile::Stairs;
    }
    Level { kind, tiles, rooms, start, goal }
}

fn draw_type(seed: &Seed, depth: u32, content: &Content) -> LevelType {
    let weight = |kind: &LevelType| on_floor(&content.levels[kind].weight, depth);
    let drawn = LevelType::ALL.choose_weighted(&mut seed.rng(Stream::LevelType { depth }), weight);
    *drawn.expect("a pack gives some level type a weight on each floor")
}

/// The floor's hall if it has one, and its special rooms, no two alike.
fn draw_places(seed: &Seed, depth: u32, content: &Content) -> Vec<Place> {
    let (rows, mut rng, mut drawn) =
        (&content.places, seed.rng(Stream::Places { depth }), Vec::new());
    for nth in 0..=on_floor(&content.floors.special_rooms, depth) {
        let weight = |place: &Place| {
            let suits = rows[*place].hall == (nth == 0) && !drawn.contains(place);
            if suits { on_floor(&rows[*place].weight, depth) } else { 0 }
        };
        let place = rows.ids().choose_weighted(&mut rng, weight).ok().copied();
        drawn.extend(place);
    }
    drawn
}
