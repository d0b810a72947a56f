//! Walking distances near the hero, each worked out once for a round.

use std::collections::VecDeque;

use deepwarren_sdk::protocol::{Grid, Pos};

use super::board::Fighter;
use crate::situation::Situation;

/// How far from the hero it reckons.
const RADIUS: i32 = 12;
const SIDE: i32 = 2 * RADIUS + 1;
const UNREACHED: u8 = u8::MAX;

pub(super) struct Walks {
    corner: Pos,
    open: Grid<bool>,
    /// The steps from each origin that has been asked about.
    known: Vec<(Pos, Grid<u8>)>,
}

impl Walks {
    pub fn new(now: &Situation) -> Self {
        let (corner, mut open) = (now.here.offset(-RADIUS, -RADIUS), Grid::new(SIDE, SIDE, false));
        let inner = open.bounds().grown(-1);
        for pos in inner.cells() {
            let cell = pos.offset(corner.x, corner.y);
            if now.map.is_walkable(cell) {
                open[pos] = true;
                // What is unknown beside dark floor may well be more of it.
                let beyond = pos
                    .sides()
                    .into_iter()
                    .filter(|&it| now.map.is_dark(cell) && inner.contains(it));
                beyond.for_each(|it| {
                    open[it] |= now.map.tile(it.offset(corner.x, corner.y)).is_none()
                });
            }
        }
        Self { corner, open, known: Vec::new() }
    }

    /// Whether a hero has anything to gain or fear from a monster.
    pub fn concerns(&mut self, hero: &Fighter, foe: &Fighter) -> bool {
        let is_in_reach = foe.is_in_sight && hero.pos.steps_to(foe.pos) <= hero.reach;
        is_in_reach || !foe.row.swims && self.between(foe.pos, hero.pos).is_some()
    }

    /// It is quickest if many have the same `from`, which need not be open.
    pub fn between(&mut self, from: Pos, to: Pos) -> Option<i32> {
        let nth = self.known.iter().position(|it| it.0 == from).unwrap_or_else(|| {
            self.known.push((from, self.spread(from)));
            self.known.len() - 1
        });
        self.known[nth]
            .1
            .get(self.local(to))
            .filter(|&&steps| steps != UNREACHED)
            .map(|&it| it.into())
    }

    fn local(&self, pos: Pos) -> Pos {
        pos.offset(-self.corner.x, -self.corner.y)
    }

    fn spread(&self, from: Pos) -> Grid<u8> {
        let (from, mut steps) = (self.local(from), Grid::new(SIDE, SIDE, UNREACHED));
        let mut queue: VecDeque<_> =
            steps.bounds().grown(-1).contains(from).then_some((from, 0)).into_iter().collect();
        queue.iter().for_each(|&(pos, _)| steps[pos] = 0);
        while let Some((pos, so_far)) = queue.pop_front() {
            for next in pos.neighbours() {
                if self.open[next] && steps[next] == UNREACHED && so_far < 2 * RADIUS as u8 {
                    steps[next] = so_far + 1;
                    queue.push_back((next, so_far + 1));
                }
            }
        }
        steps
    }
}
