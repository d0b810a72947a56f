//! How a monster gets about: chasing, searching, wandering and running away.

use std::cmp::Reverse;

use deepwarren_protocol::{Dir, Pos, Rect, flight};
use rand::RngExt;

use super::Turn;
use crate::content::grounds::Ground;
use crate::content::mechanics::Movement;
use crate::terrain::flood::{Flood, flood};
use crate::terrain::way::Way;
use crate::world::monster::Mind;

/// The longest way that a monster will find to its quarry.
const SEARCH_STEPS: i32 = 40;
/// How much farther it will go to get round its fellows, rather than queue behind them.
const FLANK_STEPS: i32 = 6;
/// How far ahead a runner looks, so as not to run into the nearest corner.
const FLIGHT_STEPS: i32 = 5;
/// How far it walks on past the place where it lost its quarry.
const OVERSHOOT_STRIDES: i32 = 4;

impl Turn<'_, '_> {
    pub fn move_by(&mut self, movement: Movement, target: Pos) {
        match movement {
            Movement::Close => _ = self.approach(target),
            Movement::Dash => {
                self.approach(target);
                if self.me().is_alive() {
                    self.approach(target);
                }
            }
            Movement::BackOff => _ = self.retreat(target).map(|to| self.try_step(to)),
            Movement::Lurk if self.suits(target) && self.approach(target) => {}
            Movement::Lurk => self.edge_towards(target),
            Movement::Leap => {}
        }
    }

    /// Steps along a shortest way to `goal`. Returns whether there is one, even if it is jammed.
    fn approach(&mut self, goal: Pos) -> bool {
        let here = self.pos();
        let arrives = |pos| pos == goal && self.suits(pos);
        let (row, tiles) = (self.row, &self.scene.floor.tiles);
        let way =
            |max_steps| Way { tiles, from: here, goal, max_steps, suits: |it| row.can_enter(it) };
        let flank = || {
            let way = way(here.steps_to(goal) + FLANK_STEPS);
            way.first_step(self.scene.obstacles(way.area()).filter(|&pos| pos != goal))
        };
        let is_straight = flight(here, goal).all(|pos| arrives(pos) || self.is_open(pos));
        let next = (flight(here, goal).next().filter(|_| is_straight))
            .or_else(flank)
            .or_else(|| way(SEARCH_STEPS).first_step(std::iter::empty()));
        if let Some(next) = next {
            self.try_step(next);
        }
        next.is_some()
    }

    pub fn seek(&mut self, ground: Ground) {
        if let Some(next) = self.way_to(ground) {
            self.try_step(next);
        }
    }

    /// The next cell on the way to the nearest such ground that it sees. None if it is there already.
    pub fn way_to(&self, ground: Ground) -> Option<Pos> {
        let (here, field) = (self.pos(), self.scene.field_of(self.who()));
        let laid =
            self.scene.floor.grounds_near(field.bounds()).filter(|(_, it)| it.ground == ground);
        let seen = laid.map(|(pos, _)| pos).filter(|&pos| field.contains(pos));
        self.way_beside(seen.min_by_key(|pos| pos.distance_squared(here))?)
    }

    fn way_beside(&self, goal: Pos) -> Option<Pos> {
        let most = self.pos().steps_to(goal) + FLANK_STEPS;
        let reach = self.flood(most, |pos| self.suits(pos));
        let beside = reach
            .avoiding(self.scene.obstacles(Rect::around(self.pos(), most)))
            .find(|it| it.pos.steps_to(goal) <= 1);
        beside.filter(|it| it.steps > 0).map(|it| it.first)
    }

    /// Steps to the neighbouring cell nearest `goal`, for one that cannot get there.
    fn edge_towards(&mut self, goal: Pos) {
        let cells = [self.pos()].into_iter().chain(self.open_neighbours());
        if let Some(nearest) = cells.min_by_key(|pos| pos.distance_squared(goal)) {
            self.try_step(nearest);
        }
    }

    /// Goes to where it last knew of a hero, and gives up there.
    pub(super) fn search(&mut self, quarry: Pos) {
        let from = self.pos();
        let taken = from.steps_to(quarry) == 1 && self.scene.occupant(quarry).is_some();
        let goes_on = match self.scene.floor.prop_at(quarry) {
            Some(_) => self.way_beside(quarry).is_some_and(|next| self.try_step(next)),
            None => from != quarry && !taken && self.approach(quarry),
        };
        if !goes_on || self.pos() == quarry && self.nearest_foe().is_none() {
            let heading = from.dir_to(quarry).unwrap_or(Dir::N);
            self.me_mut().mind = Mind::Wandering { heading, strides: OVERSHOOT_STRIDES };
        }
    }

    /// A leader goes back to its post. The rest amble, and leave doors and tall grass as they are.
    pub(super) fn wander(&mut self) {
        let (here, post) = (self.pos(), self.me().born_at);
        if self.row.leader {
            if here != post {
                self.approach(post);
            }
            return;
        }
        let Mind::Wandering { heading, strides } = self.me().mind else { return };
        let next = here.step(heading);
        let roams = self.scene.content.tribe.roams;
        let strays = roams.is_some_and(|it| next.steps_to(post) > it.0.max(here.steps_to(post)));
        let strode = strides > 0
            && !strays
            && !self.scene.floor.tile(next).is_opaque()
            && self.try_step(next);
        self.me_mut().mind = if strode {
            Mind::Wandering { heading, strides: strides - 1 }
        } else {
            let mut dice = self.throw_dice();
            let heading = Dir::ALL[dice.random_range(0..8u32) as usize];
            Mind::Wandering { heading, strides: dice.random_range(0..6) }
        };
    }

    /// Steps towards the place within reach that is farthest from `threat`, never passing it.
    pub(super) fn run_from(&mut self, threat: Pos) {
        let gap = self.pos().steps_to(threat);
        let reach = self
            .flood(FLIGHT_STEPS, |pos| self.suits(pos) && pos.steps_to(threat) >= gap)
            .avoiding(self.scene.obstacles(Rect::around(self.pos(), FLIGHT_STEPS)));
        let refuge = reach.min_by_key(|reached| Reverse(reached.pos.distance_squared(threat)));
        if let Some(refuge) = refuge {
            self.try_step(refuge.first);
        }
    }

    /// The neighbouring cell that would open the gap to `threat`, if there is one.
    pub fn retreat(&self, threat: Pos) -> Option<Pos> {
        let gap = self.pos().steps_to(threat);
        let farther = self.open_neighbours().filter(|pos| pos.steps_to(threat) > gap);
        farther.min_by_key(|pos| pos.distance_squared(threat))
    }

    /// Leaves hazardous ground, or takes its own flames to water that is a step away.
    pub(super) fn escape_fire(&mut self) -> bool {
        let floor = &*self.scene.floor;
        let in_fire = floor.has_hazardous_ground(self.pos());
        if !in_fire && !self.me().body.is_aflame(self.scene.content) || self.is_rooted() {
            return false;
        }
        let water = self.open_neighbours().find(|&pos| floor.tile(pos).is_wet());
        let way_out = || {
            let mut reach =
                self.flood(3, |pos| self.suits(pos) && self.scene.occupant(pos).is_none());
            reach.find(|reached| !floor.is_hazard(reached.pos)).map(|reached| reached.first)
        };
        let Some(to) = water.or_else(|| in_fire.then(way_out).flatten()) else { return false };
        self.scene.put(self.who(), to);
        true
    }

    fn is_rooted(&self) -> bool {
        self.scene.has_trait(self.who(), |it| it.rooted)
    }

    fn suits(&self, pos: Pos) -> bool {
        self.row.can_enter(self.scene.floor.tile(pos))
    }

    fn is_open(&self, pos: Pos) -> bool {
        self.scene.is_open(self.who(), pos)
    }

    fn open_neighbours(&self) -> impl Iterator<Item = Pos> {
        self.pos().neighbours().into_iter().filter(|&pos| self.is_open(pos))
    }

    fn try_step(&mut self, to: Pos) -> bool {
        let open = self.is_open(to) && !self.is_rooted();
        if open {
            self.scene.put(self.who(), to);
        }
        open
    }

    fn flood<Open: Fn(Pos) -> bool>(&self, max_steps: i32, open: Open) -> Flood<Open> {
        flood(self.scene.floor.tiles.bounds(), self.pos(), max_steps, open)
    }
}
