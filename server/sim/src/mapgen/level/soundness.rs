//! What every level promises, checked on the finished tiles.

use deepwarren_protocol::{Pos, Rect};

use super::reach::Steps;
use super::{Level, RoomType, arrival};
use crate::content::FLOORS;
use crate::terrain::tile::Tile;

/// What is wrong with a floor. Any is a bug in the generator.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{what}, at {}, {}", at.x, at.y)]
pub struct Flaw {
    what: &'static str,
    at: Pos,
}

impl Flaw {
    /// Fails at the first of `cells`, if there is one.
    pub(crate) fn if_any(
        what: &'static str,
        cells: impl IntoIterator<Item = Pos>,
    ) -> Result<(), Self> {
        cells.into_iter().next().map_or(Ok(()), |at| Err(Self { what, at }))
    }

    pub(crate) fn unless(holds: bool, what: &'static str, at: Pos) -> Result<(), Self> {
        Self::if_any(what, (!holds).then_some(at))
    }
}

impl Level {
    /// Checks that it is fit to be the floor at `depth`.
    pub fn check(&self, depth: u32) -> Result<(), Flaw> {
        let Self { tiles, start, goal, .. } = self;
        let map = tiles.bounds();
        let border = map.cells().filter(|&pos| !map.grown(-1).contains(pos));
        let is_open = |&pos: &Pos| tiles[pos].is_walkable() || !tiles[pos].is_opaque();
        Flaw::if_any("the border is open", border.filter(is_open))?;

        let landing = Rect::around(*start, 1).cells();
        let is_cluttered = |&pos: &Pos| !arrival::is_landing(tiles[pos]);
        Flaw::if_any("the arrival is not dry and clear", landing.filter(is_cluttered))?;

        let steps = Steps::within(tiles, map, *start);
        Flaw::if_any("a walkable tile cannot be reached", steps.cut_off())?;

        Flaw::unless(tiles[*goal].is_standable(), "the boss room's heart is blocked", *goal)?;
        let is_astray =
            |&pos: &Pos| (tiles[pos] == Tile::Stairs) != (pos == *goal && depth < FLOORS);
        Flaw::if_any("the stairs are missing or astray", map.cells().filter(is_astray))?;
        self.check_rooms()
    }

    /// Checks that, with props on these cells, one can still walk to the goal and to all that is
    /// not within a place's drawing.
    pub fn check_around(&self, props: impl Iterator<Item = Pos>) -> Result<(), Flaw> {
        let mut tiles = self.tiles.clone();
        props.for_each(|pos| tiles[pos] = Tile::Footing);
        let steps = Steps::within(&tiles, tiles.bounds(), self.start);
        let is_drawn = |pos| {
            self.rooms.iter().any(|it| it.place.is_some() && it.bounds.grown(-1).contains(pos))
        };
        Flaw::if_any(
            "props shut off a way",
            steps.cut_off().filter(|&pos| pos == self.goal || !is_drawn(pos)),
        )
    }

    fn check_rooms(&self) -> Result<(), Flaw> {
        let [first, .., last] = &self.rooms[..] else {
            return Flaw::if_any("there are fewer than two rooms", [self.start]);
        };
        Flaw::unless(
            first.bounds.contains(self.start),
            "the arrival is outside its room",
            self.start,
        )?;
        Flaw::unless(last.bounds.contains(self.goal), "the goal is outside its room", self.goal)?;
        for (nth, room) in self.rooms.iter().enumerate() {
            let (at, later) = (room.bounds.centre(), &self.rooms[nth + 1..]);
            let in_order = (room.kind == RoomType::Boss) == later.is_empty();
            Flaw::unless(in_order, "the boss room is not the last room alone", at)?;
            let apart = !later.iter().any(|other| other.bounds.overlaps(room.bounds));
            Flaw::unless(apart, "two rooms overlap", at)?;
            let entered = room.bounds.cells().any(|pos| self.tiles[pos].is_walkable());
            Flaw::unless(entered, "a room has no floor", at)?;
        }
        Ok(())
    }
}
