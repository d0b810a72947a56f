//! Fits a level's rooms one after another, and says what each room type is made of.

mod furniture;
mod ground;
mod outline;

use deepwarren_protocol::{Pos, Rect};
use rand::seq::IndexedRandom;

use super::plots::{self, Size};
use super::site::Site;
use super::{Room, RoomType, weather};

/// Digs every room. Returns them, the boss room last, and the boss room's heart.
///
/// In each, the walkable cells that touch its outer wall are joined in four directions, so a hallway
/// may come in anywhere.
pub(super) fn build(site: &mut Site) -> (Vec<Room>, Pos) {
    let count = site.sizes.rooms.roll(&mut site.rng);
    let size = roll_size(site, RoomType::Boss);
    let arena = plots::for_boss(site, size, count);
    let mut rooms = vec![dig(site, RoomType::Boss, arena)];
    let mut taken = vec![rooms[0].bounds];
    for _ in 1..count {
        let kind = draw_type(site);
        let Some(plot) = find_plot(site, kind, &taken) else { break };
        let room = dig(site, kind, plot);
        taken.push(room.bounds);
        rooms.push(room);
    }
    rooms.rotate_left(1);
    (rooms, arena.centre())
}

fn draw_type(site: &mut Site) -> RoomType {
    let weight = |kind: &RoomType| site.style.rooms.get(kind).map_or(0, |weight| weight.0);
    let drawn = RoomType::ALL.choose_weighted(&mut site.rng, weight);
    *drawn.expect("the rules give some room type a weight")
}

/// A room that does not fit keeps its type, or the small types would crowd out the large.
fn find_plot(site: &mut Site, kind: RoomType, taken: &[Rect]) -> Option<Rect> {
    let size = roll_size(site, kind);
    let smallest = plots::size_for(kind, (site.sizes.room_width.min, site.sizes.room_height.min));
    plots::beside(site, taken, size)
        .or_else(|| plots::beside(site, taken, smallest))
        .or_else(|| plots::anywhere(site.tiles.bounds(), taken, smallest))
}

fn roll_size(site: &mut Site, kind: RoomType) -> Size {
    let (sizes, rng) = (site.sizes, &mut site.rng);
    if kind == RoomType::Boss {
        (sizes.boss_width.roll(rng), sizes.boss_height.roll(rng))
    } else {
        plots::size_for(kind, (sizes.room_width.roll(rng), sizes.room_height.roll(rng)))
    }
}

fn dig(site: &mut Site, kind: RoomType, plot: Rect) -> Room {
    match kind {
        RoomType::Normal | RoomType::Flooded | RoomType::Overgrown => {
            outline::rectangle(site, plot)
        }
        RoomType::Double => outline::double(site, plot),
        RoomType::Circle => outline::circle(site, plot),
        RoomType::Natural => outline::cave(site, plot),
        RoomType::Collapsed | RoomType::Abandoned => outline::collapsed(site, plot),
        RoomType::Boss => outline::arena(site, plot),
    }
    let bounds = Rect::bounding(site.floor_of(plot));
    match kind {
        RoomType::Normal | RoomType::Double | RoomType::Circle => {
            weather::wear_room(site, plot);
            furniture::furnish(site, kind, plot);
        }
        RoomType::Flooded => {
            furniture::maybe_pillars(site, plot);
            ground::flood(site, plot);
        }
        RoomType::Overgrown => {
            furniture::maybe_pillars(site, plot);
            ground::overgrow(site, plot);
        }
        RoomType::Natural => ground::leave_wild(site, plot),
        RoomType::Collapsed => ground::spill_debris(site, plot),
        RoomType::Abandoned => {
            ground::spill_debris(site, plot);
            ground::overgrow(site, plot);
        }
        RoomType::Boss => {
            weather::wear_room(site, plot);
            furniture::furnish_arena(site, plot);
        }
    }
    Room { kind, bounds }
}
