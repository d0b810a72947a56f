//! Where a hallway may enter a room, and whether it gets a door.

use deepwarren_protocol::{Dir, Pos, Rect};

use super::site::Site;
use super::{LevelType, Room, RoomType, weather, wilds};
use crate::terrain::tile::Tile;

/// How far a doorway may tunnel into a cave's bounding box to meet its floor.
const CAVE_TUNNEL: usize = 3;

/// A gap of one cell in the wall around a room's bounding box.
#[derive(Clone, Copy)]
pub(super) struct Doorway {
    pos: Pos,
    pub outward: Dir,
}

impl Doorway {
    /// Where its hallway begins.
    pub fn porch(self) -> Pos {
        self.pos.step(self.outward)
    }

    /// The cells from the doorway inwards.
    fn passage(self) -> impl Iterator<Item = Pos> {
        std::iter::successors(Some(self.pos), move |pos| Some(pos.step(self.outward.turned(4))))
    }

    /// Whether it meets floor within `tunnel` cells of the wall, with rock on both hands till then.
    fn leads_in(self, site: &Site, tunnel: usize) -> bool {
        let is_walled = |pos: Pos| {
            [2, -2].iter().all(|&turn| site.is_rock(pos.step(self.outward.turned(turn))))
        };
        let mut walled = self.passage().take(1 + tunnel).take_while(|&pos| is_walled(pos));
        walled.any(|pos| !site.is_rock(pos.step(self.outward.turned(4))))
    }

    pub fn open(self, site: &mut Site, room: &Room) {
        if !site.is_rock(self.pos) {
            return;
        }
        for pos in self.passage() {
            if !site.is_rock(pos) {
                break;
            }
            site.tiles[pos] = weather::hallway_ground(site, pos);
        }
        if room.kind == RoomType::Boss {
            // Shut, so that the leader is out of sight of the arrival however far heroes see.
            site.tiles[self.pos] = Tile::ClosedDoor;
        } else if room.kind.is_built() && site.chance(site.style.doors) {
            let ajar = site.kind == LevelType::Abandoned && site.chance(40);
            site.tiles[self.pos] = if ajar { Tile::OpenDoor } else { Tile::ClosedDoor };
        } else if !room.kind.is_built() && site.kind == LevelType::Overworld {
            wilds::tread_trail(site, self.pos.step(self.outward.turned(4)), room.bounds.centre());
        }
    }
}

/// The doorways that one side of a room can have, those that it has included. There is always one,
/// because the room's floor touches each side of its bounding box.
pub(super) fn on_side(site: &Site, room: &Room, outward: Dir) -> Vec<Doorway> {
    let Rect { x, y, width, height } = room.bounds;
    let wall = match outward {
        Dir::N => Rect::new(x, y - 1, width, 1),
        Dir::S => Rect::new(x, y + height, width, 1),
        Dir::W => Rect::new(x - 1, y, 1, height),
        _ => Rect::new(x + width, y, 1, height),
    };
    if room.kind == RoomType::Circle {
        return vec![Doorway { pos: wall.centre(), outward }];
    }
    let tunnel = if room.kind.is_built() { 0 } else { CAVE_TUNNEL };
    let mut doorways: Vec<_> = wall.cells().map(|pos| Doorway { pos, outward }).collect();
    doorways.retain(|doorway| doorway.leads_in(site, tunnel));
    doorways
}
