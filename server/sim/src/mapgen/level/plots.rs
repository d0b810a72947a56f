//! Where rooms go: each is fitted beside an earlier one, drawn towards the middle of the map.

use deepwarren_protocol::{Dir, Pos, Rect};
use rand::RngExt;

use super::RoomType;
use super::site::Site;
use crate::content::levels::{FloorRules, MIN_GAP};

/// For every three places that are asked for.
const TRIES: usize = 80;

/// The percent of a map that plots and their gaps cover, nearly always, before it is full.
const PACKING: i32 = 55;

/// A width and a height.
pub(super) type Size = (i32, i32);

/// The plot that gives a room of this type about as much floor as a normal room of that size.
pub(super) fn size_for(kind: RoomType, (width, height): Size) -> Size {
    match kind {
        RoomType::Normal | RoomType::Boss => (width, height),
        RoomType::Circle => {
            // Odd, so that each side has a middle.
            let diameter = ((width + height) / 2 + 1) | 1;
            (diameter, diameter)
        }
        RoomType::Overgrown | RoomType::Collapsed | RoomType::Abandoned => (width + 1, height + 1),
        RoomType::Flooded => (width + 2, height + 2),
        RoomType::Double => (width + 3, height + 3),
        RoomType::Natural => (width + 4, height + 4),
    }
}

/// About how many rooms, the boss room included, a floor of these sizes holds. Unless it is 0, there
/// is certainly space for the boss room and one other.
pub(crate) fn rooms_that_fit(sizes: &FloorRules) -> i32 {
    // What the greediest room type takes of the map, its gap included.
    let claim = |size: Size| {
        let plots = RoomType::ALL.iter().map(|&kind| size_for(kind, size));
        let (width, height) =
            plots.fold(size, |most, plot| (most.0.max(plot.0), most.1.max(plot.1)));
        (width + MIN_GAP, height + MIN_GAP)
    };
    let space = (sizes.width - MIN_GAP, sizes.height - MIN_GAP);
    let boss = (sizes.boss_width.max + MIN_GAP, sizes.boss_height.max + MIN_GAP);
    let largest = claim((sizes.room_width.max, sizes.room_height.max));
    let smallest = claim((sizes.room_width.min, sizes.room_height.min));
    let mean = claim((sizes.room_width.mean(), sizes.room_height.mean()));

    let each_fits = [boss, largest].iter().all(|claim| claim.0 <= space.0 && claim.1 <= space.1);
    // Wherever the boss room falls, one side of it has space for another.
    let boss_has_neighbour =
        boss.0 + 2 * smallest.0 <= space.0 || boss.1 + 2 * smallest.1 <= space.1;
    if !(each_fits && boss_has_neighbour) {
        return 0;
    }
    // A strip along the edges is too narrow for any room.
    let usable = (space.0 - mean.0 / 2) * (space.1 - mean.1 / 2) - boss.0 * boss.1;
    1 + usable * PACKING / 100 / (mean.0 * mean.1)
}

/// The boss room's plot. It is placed first, so that it always fits, and at the edge of the space
/// that `rooms` rooms will take, so that the far side is a long walk away.
pub(super) fn for_boss(site: &mut Site, (width, height): Size, rooms: i32) -> Rect {
    let (sizes, area) = (site.sizes, site.tiles.bounds().grown(-MIN_GAP));
    let pitch = (sizes.room_width.mean() + sizes.room_height.mean()) / 2 + site.style.gap.mean();
    let out = (rooms * pitch * pitch).isqrt() * 3 / 5;
    let (dx, dy) = Dir::STRAIGHT[site.rng.random_range(0..4)].delta();
    let aside = site.rng.random_range(-out..=out) * 2 / 3;
    let centre = area.centre().offset(dx * out + dy * aside, dy * out + dx * aside);
    let x = (centre.x - width / 2).clamp(area.x, area.x + area.width - width);
    let y = (centre.y - height / 2).clamp(area.y, area.y + area.height - height);
    Rect::new(x, y, width, height)
}

/// A free plot beside one of the rooms in `taken`, if a few tries find one.
pub(super) fn beside(site: &mut Site, taken: &[Rect], size: Size) -> Option<Rect> {
    let map = site.tiles.bounds();
    // The first is the boss room, which needs only one neighbour.
    let parents = if taken.len() > 1 { &taken[1..] } else { taken };
    let choices = site.sizes.huddle as usize;
    let tries = (0..TRIES * choices.div_ceil(3)).map(|_| {
        let parent = parents[site.rng.random_range(0..parents.len())];
        next_to(site, parent, size)
    });
    let free = tries.filter(|&plot| is_free(map, taken, plot)).take(choices);
    free.min_by_key(|plot| plot.centre().distance_squared(map.centre()))
}

/// The free plot nearest to the middle. It looks everywhere, so it is for a crowded map.
pub(super) fn anywhere(map: Rect, taken: &[Rect], (width, height): Size) -> Option<Rect> {
    let plots = map.cells().map(|Pos { x, y }| Rect::new(x, y, width, height));
    let free = plots.filter(|&plot| is_free(map, taken, plot));
    free.min_by_key(|plot| plot.centre().distance_squared(map.centre()))
}

fn next_to(site: &mut Site, parent: Rect, (width, height): Size) -> Rect {
    let gap = site.style.gap.roll(&mut site.rng);
    // The two face each other along at least three cells.
    let x = parent.x + site.rng.random_range(3 - width..=parent.width - 3);
    let y = parent.y + site.rng.random_range(3 - height..=parent.height - 3);
    let (x, y) = match site.rng.random_range(0..4) {
        0 => (x, parent.y - gap - height),
        1 => (x, parent.y + parent.height + gap),
        2 => (parent.x - gap - width, y),
        _ => (parent.x + parent.width + gap, y),
    };
    Rect::new(x, y, width, height)
}

fn is_free(map: Rect, taken: &[Rect], plot: Rect) -> bool {
    let claim = plot.grown(MIN_GAP);
    map.contains(Pos::new(claim.x, claim.y))
        && map.contains(Pos::new(claim.x + claim.width - 1, claim.y + claim.height - 1))
        && !taken.iter().any(|room| room.overlaps(claim))
}
