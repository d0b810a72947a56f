//! What can be walked to in four directions, and the filling in of what cannot.

use std::hint::select_unpredictable;

use deepwarren_protocol::{Grid, Pos, Rect};

use super::LevelType;
use super::site::Site;
use crate::terrain::tile::Tile;

const UNREACHED: u16 = u16::MAX - 1;
const BLOCKED: u16 = u16::MAX;

/// How many straight steps each cell of an area is from one place.
pub(super) struct Steps {
    /// The area and a blocked rim around it, so that the walk need not look out for edges.
    rimmed: Rect,
    /// In reading order.
    steps: Vec<u16>,
}

impl Steps {
    /// Walks from `origin` without leaving `area`, which must hold it and lie on the map.
    pub fn within(tiles: &Grid<Tile>, area: Rect, origin: Pos) -> Self {
        let rimmed = area.grown(1);
        let (width, cells) = (rimmed.width as usize, (rimmed.width * rimmed.height) as usize);
        let mut steps = vec![BLOCKED; cells];
        for (start, length) in area.rows() {
            let row = steps[slot(rimmed, start)..].iter_mut().zip(tiles.run(start, length));
            row.for_each(|(steps, tile)| {
                *steps = if tile.is_walkable() { UNREACHED } else { BLOCKED }
            });
        }
        steps[slot(rimmed, origin)] = 0;
        let mut queue = vec![slot(rimmed, origin) as u32; cells];
        let (mut head, mut tail) = (0, 1);
        while head < tail {
            let here = queue[head] as usize;
            let onward = steps[here] + 1;
            head += 1;
            // Every side is written and only the new ones are kept, as a branch would be a guess.
            for side in [here - width, here - 1, here + 1, here + width] {
                let is_new = steps[side] == UNREACHED;
                steps[side] = select_unpredictable(is_new, onward, steps[side]);
                queue[tail] = side as u32;
                tail += usize::from(is_new);
            }
        }
        Self { rimmed, steps }
    }

    pub fn to(&self, pos: Pos) -> Option<u16> {
        let steps = self.rimmed.contains(pos).then(|| self.steps[slot(self.rimmed, pos)]);
        steps.filter(|&steps| steps < UNREACHED)
    }

    /// The walkable cells that were not reached.
    pub fn cut_off(&self) -> impl Iterator<Item = Pos> {
        let rows = self.steps.chunks(self.rimmed.width as usize).zip(self.rimmed.y..);
        rows.filter(|(row, _)| row.contains(&UNREACHED)).flat_map(|(row, y)| {
            let cells = row.iter().zip(self.rimmed.x..).filter(|cell| *cell.0 == UNREACHED);
            cells.map(move |(_, x)| Pos::new(x, y))
        })
    }
}

fn slot(area: Rect, pos: Pos) -> usize {
    ((pos.y - area.y) * area.width + pos.x - area.x) as usize
}

/// Drowns each islet and plants each glade that cannot be reached from `goal`. Returns the steps
/// from there to what is left.
pub(super) fn fill_pockets(site: &mut Site, goal: Pos) -> Steps {
    let steps = Steps::within(&site.tiles, site.tiles.bounds(), goal);
    for pos in steps.cut_off() {
        let is_glade = site.kind == LevelType::Overworld && !site.tiles[pos].is_wet();
        site.tiles[pos] = if is_glade { Tile::Tree } else { Tile::DeepWater };
    }
    steps
}
