//! What can be walked to in four directions, and the filling in of what cannot.

use deepwarren_protocol::{Grid, Pos, Rect};

use super::LevelType;
use super::site::Site;
use crate::tile::Tile;

const UNREACHED: u16 = u16::MAX;

/// How many straight steps each cell of an area is from one place.
pub(super) struct Steps {
    area: Rect,
    steps: Grid<u16>,
}

impl Steps {
    /// Walks from `origin` without leaving `area`, which must hold it and lie on the map.
    pub fn within(tiles: &Grid<Tile>, area: Rect, origin: Pos) -> Self {
        let local = |pos: Pos| pos.offset(-area.x, -area.y);
        let mut steps = Grid::new(area.width, area.height, UNREACHED);
        steps[local(origin)] = 0;
        let (mut frontier, mut next) = (vec![origin], Vec::new());
        let mut distance = 0;
        while !frontier.is_empty() {
            distance += 1;
            for pos in frontier.drain(..) {
                for side in pos.sides() {
                    if let Some(slot @ &mut UNREACHED) = steps.get_mut(local(side))
                        && tiles[side].is_walkable()
                    {
                        *slot = distance;
                        next.push(side);
                    }
                }
            }
            std::mem::swap(&mut frontier, &mut next);
        }
        Self { area, steps }
    }

    pub fn to(&self, pos: Pos) -> Option<u16> {
        let steps = self.steps.get(pos.offset(-self.area.x, -self.area.y));
        steps.copied().filter(|&steps| steps != UNREACHED)
    }

    /// The walkable cells that were not reached.
    pub fn cut_off(&self, tiles: &Grid<Tile>) -> impl Iterator<Item = Pos> {
        let walkable = tiles.iter().filter(|(_, tile)| tile.is_walkable());
        walkable.map(|(pos, _)| pos).filter(|&pos| self.to(pos).is_none())
    }
}

/// Drowns each islet and plants each glade that cannot be reached from `goal`. Returns the steps
/// from there to what is left.
pub(super) fn fill_pockets(site: &mut Site, goal: Pos) -> Steps {
    let steps = Steps::within(&site.tiles, site.tiles.bounds(), goal);
    for pos in steps.cut_off(&site.tiles).collect::<Vec<_>>() {
        let is_glade = site.kind == LevelType::Overworld && !site.tiles[pos].is_wet();
        site.tiles[pos] = if is_glade { Tile::Tree } else { Tile::DeepWater };
    }
    steps
}
