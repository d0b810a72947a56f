//! Fits a level's rooms one after another, and says what each room type is made of.

mod furniture;
mod ground;
mod outline;

use deepwarren_protocol::{Pos, Rect};
use rand::seq::IndexedRandom;

use super::plots::{self, Size};
use super::site::Site;
use super::{Room, RoomType, weather};
use crate::content::Content;
use crate::content::places::Place;
use crate::terrain::tile::Tile;

/// Digs every room. Returns them, the boss room last, and the boss room's heart.
///
/// In each, the walkable cells that touch its outer wall are joined in four directions, so a hallway
/// may come in anywhere.
pub(super) fn build(site: &mut Site, places: &[Place], content: &Content) -> (Vec<Room>, Pos) {
    let (halls, specials): (Vec<Place>, Vec<Place>) =
        places.iter().partition(|&&it| content.places[it].hall);
    let count = site.sizes.rooms.roll(&mut site.rng);
    let hall = halls.first().copied();
    let size = hall.map_or_else(|| roll_size(site, RoomType::Boss), |it| content.places[it].size());
    let arena = plots::for_boss(site, size, count);
    let mut rooms = vec![match hall {
        Some(hall) => stamp(site, RoomType::Boss, arena, hall, content),
        None => dig(site, RoomType::Boss, arena),
    }];
    let mut taken = vec![rooms[0].bounds];
    for _ in 1..(count - specials.len() as i32).max(2) {
        let kind = draw_type(site);
        let Some(plot) = find_plot(site, kind, &taken) else { break };
        let room = dig(site, kind, plot);
        taken.push(room.bounds);
        rooms.push(room);
    }
    // Last, so that they lie on the outside, where the dead ends are.
    for place in specials {
        let (size, map) = (content.places[place].size(), site.tiles.bounds());
        let plot = plots::beside(site, &taken, size).or_else(|| plots::anywhere(map, &taken, size));
        taken.extend(plot);
        rooms.extend(plot.map(|plot| stamp(site, RoomType::Normal, plot, place, content)));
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
    Room { kind, bounds, place: None, hallways: 0 }
}

/// A `.` of the drawing weathers like any floor.
fn stamp(site: &mut Site, kind: RoomType, plot: Rect, place: Place, content: &Content) -> Room {
    outline::rectangle(site, plot);
    weather::wear_room(site, plot);
    for (pos, glyph) in content.places[place].cells(plot).filter(|&(_, glyph)| glyph != '.') {
        site.tiles[pos] = Tile::from_glyph(glyph).unwrap_or(Tile::Stone);
    }
    Room { kind, bounds: plot, place: Some(place), hallways: 0 }
}
