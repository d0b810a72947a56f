//! The cells that a rule falls on.

use std::collections::BTreeSet;

use deepwarren_protocol::{Pos, Rect, flight};
use rand::RngExt;

use super::Cast;
use crate::content::mechanics::Shape;
use crate::engine::scene::Scene;
use crate::world::body::Who;

impl Scene<'_> {
    /// In the order in which effects fall on them, seen or not.
    pub(super) fn cells(&mut self, shape: &Shape, Cast { bearer, at, .. }: Cast) -> Vec<Pos> {
        let here = self.pos(bearer);
        match *shape {
            Shape::Target => vec![at],
            Shape::Own => vec![here],
            Shape::Ring => here.neighbours().into(),
            Shape::Sweep => [at]
                .into_iter()
                .chain(here.neighbours().into_iter().filter(|&it| it != at))
                .collect(),
            Shape::Arc => (here.dir_to(at).into_iter())
                .flat_map(|dir| [0, -1, 1].map(|by| here.step(dir.turned(by))))
                .collect(),
            Shape::Cross => [at].into_iter().chain(at.sides()).collect(),
            Shape::Burst(steps) => Rect::around(at, steps.0).cells().collect(),
            Shape::Lane(overrun) => self.lane(bearer, at, overrun.0),
            Shape::Scatter(steps) => self.scatter(bearer, steps.0),
            Shape::Fellow { without } => (self.fellows(bearer))
                .filter(|it| without.is_none_or(|status| it.body.status(status).is_none()))
                .map(|it| it.pos())
                .min_by_key(|pos| pos.distance_squared(at))
                .into_iter()
                .collect(),
        }
    }

    /// Those of the cells that an actor sees.
    pub(super) fn seen_by(&self, who: Who, cells: &[Pos]) -> Vec<Pos> {
        let here = self.pos(who);
        if cells.iter().all(|&pos| pos == here) {
            return cells.to_vec();
        }
        let field = self.field_from(here);
        cells.iter().copied().filter(|&pos| field.contains(pos)).collect()
    }

    fn lane(&self, runner: Who, at: Pos, overrun: i32) -> Vec<Pos> {
        let here = self.pos(runner);
        let times = overrun.max(2);
        let beyond = at.offset(times * (at.x - here.x), times * (at.y - here.y));
        let lane = flight(here, beyond).take((here.steps_to(at) + overrun) as usize);
        let lane: Vec<_> = lane.take_while(|&pos| self.suits(runner, pos)).collect();
        if lane.contains(&at) { lane } else { Vec::new() }
    }

    fn scatter(&mut self, bearer: Who, steps: i32) -> Vec<Pos> {
        let (here, seed) = (self.pos(bearer), self.seed);
        let Who::Monster(index) = bearer else { return Vec::new() };
        let mut dice = self.body_mut(bearer).dice.throw(seed);
        let mut cells = BTreeSet::new();
        for foe in self.foes(index) {
            let around = Rect::around(foe.pos, steps).cells();
            cells.extend(around.filter(|&pos| pos == foe.pos || dice.random_ratio(1, 2)));
        }
        cells.remove(&here);
        cells.into_iter().collect()
    }
}
