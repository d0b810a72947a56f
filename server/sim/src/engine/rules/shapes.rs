//! The cells that a rule falls on.

use std::borrow::Cow;
use std::collections::BTreeSet;

use deepwarren_protocol::{Pos, Rect, flight};
use rand::RngExt;

use super::Cast;
use crate::content::mechanics::Shape;
use crate::engine::scene::Scene;
use crate::terrain::flood::flood;
use crate::terrain::sight::Field;
use crate::terrain::tile::Tile;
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
            Shape::Fellow { without, hurt } => (self.fellows(bearer))
                .filter(|it| !hurt || it.body.health.now() < it.body.health.max())
                .filter(|it| without.is_none_or(|status| it.body.status(status).is_none()))
                .map(|it| it.pos())
                .min_by_key(|pos| pos.distance_squared(at))
                .into_iter()
                .collect(),
            Shape::Line(steps) => self.line(here, at, steps.0).collect(),
            Shape::Roll(steps) => self.roll(here, at, steps.0).collect(),
            Shape::RollEnd(steps) => self.roll(here, at, steps.0).last().into_iter().collect(),
            Shape::Around(steps) => {
                Rect::around(here, steps.0).cells().filter(|&it| it != here).collect()
            }
            Shape::Ground { of, within } => {
                // Round walls, or what a monster does would tell of ground that is sealed off.
                let floor = &*self.floor;
                let is_open = |pos| floor.tile(pos).is_walkable() || !floor.tile(pos).is_opaque();
                let near = flood(floor.tiles.bounds(), here, within.0, is_open);
                near.map(|it| it.pos).filter(|&it| floor.has(it, of)).collect()
            }
            Shape::Cone(steps) => {
                Rect::around(here, steps.0).cells().filter(|&it| is_in_cone(here, at, it)).collect()
            }
        }
    }

    fn line(&self, from: Pos, towards: Pos, steps: i32) -> impl Iterator<Item = Pos> {
        let far = from.offset(steps * (towards.x - from.x), steps * (towards.y - from.y));
        let is_open = |&pos: &Pos| {
            self.floor.tile(pos).is_walkable() && self.floor.tile(pos) != Tile::ClosedDoor
        };
        flight(from, far).take(steps as usize).take_while(is_open)
    }

    fn roll(&self, from: Pos, towards: Pos, steps: i32) -> impl Iterator<Item = Pos> {
        // It rolls between an ally's feet.
        self.line(from, towards, steps).take_while(|&pos| self.floor.monster_at(pos).is_none())
    }

    /// Those of the cells that the bearer sees.
    pub(super) fn seen_by<'c>(
        &self,
        Cast { bearer, .. }: Cast,
        cells: &'c [Pos],
    ) -> Cow<'c, [Pos]> {
        let here = self.pos(bearer);
        // No wall, smoke or darkness hides a neighbour, but a sight of 1 hides the corners.
        let near = Rect::around(here, i32::from(self.sight > 1));
        if cells.iter().all(|&pos| near.contains(pos) && self.floor.tiles.bounds().contains(pos)) {
            return cells.into();
        }
        let field = self.field_of(bearer);
        cells.iter().copied().filter(|&pos| field.contains(pos)).collect()
    }

    /// Where an actor's rules can fall. Darkness stops neither what a hero has aimed, nor the blind.
    pub(crate) fn field_of(&self, who: Who) -> Field {
        if matches!(who, Who::Hero(_)) || self.has_trait(who, |it| it.blind) {
            Field::new(&self.floor.opacity, self.pos(who), self.sight)
        } else {
            self.field_from(self.pos(who))
        }
    }

    fn lane(&self, runner: Who, at: Pos, overrun: i32) -> Vec<Pos> {
        let here = self.pos(runner);
        let times = overrun.max(2);
        let beyond = at.offset(times * (at.x - here.x), times * (at.y - here.y));
        let lane = flight(here, beyond).take((here.steps_to(at) + overrun) as usize);
        let lane: Vec<_> = lane.take_while(|&pos| self.suits(runner, pos)).collect();
        let ends_at_prop =
            self.floor.prop_at(at).is_some() && lane.last().is_some_and(|it| it.steps_to(at) == 1);
        if lane.contains(&at) || ends_at_prop { lane } else { Vec::new() }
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

/// Whether the angle at `tip` between `towards` and `pos` is 45 degrees at most.
fn is_in_cone(tip: Pos, towards: Pos, pos: Pos) -> bool {
    let dot = (towards.x - tip.x) * (pos.x - tip.x) + (towards.y - tip.y) * (pos.y - tip.y);
    dot > 0 && 2 * dot * dot >= tip.distance_squared(towards) * tip.distance_squared(pos)
}
