//! The effects that move things: pushes and their collisions, digging, and shifting a mark.

use deepwarren_protocol::{Dir, Event, Pos, Rect};

use super::Cause;
use crate::content::limits;
use crate::content::mechanics::{Effect, Element, Push, Trigger};
use crate::engine::scene::Scene;
use crate::terrain::tile::Tile;
use crate::world::body::Who;

impl Scene<'_> {
    /// Force falls on the ground of each cell that the push crosses, even if nobody is on the first.
    pub(super) fn push(&mut self, push: &Push, from: Pos, cause: Cause) {
        self.touch_grounds(from, Element::Force, cause);
        let Some(away) = push.dir.or_else(|| self.pos(cause.bearer?).dir_to(from)) else { return };
        let Some(victim) = self.victim(from, cause) else { return };
        let dir = if push.steps.0 < 0 { away.turned(4) } else { away };
        let steps = self.scaled_by_traits(victim, push.steps.0.abs(), |it| it.pushed);
        if steps == 0 {
            return;
        }
        self.tell(victim, |actor| Event::Pushed { actor });
        self.slide(victim, dir, steps, push, cause);
        if self.is_up(victim) {
            self.react(victim, Trigger::Pushed, self.pos(victim));
        }
    }

    fn slide(&mut self, victim: Who, dir: Dir, steps: i32, push: &Push, cause: Cause) {
        for taken in 0..limits::PUSH_STEPS {
            let (here, next) = (self.pos(victim), self.pos(victim).step(dir));
            let goes_on = taken < steps || self.is_slick_for(victim, here);
            if !goes_on || !self.is_up(victim) || self.is_watched_by_others(next) {
                return;
            }
            let obstacle = self.occupant(next);
            if obstacle.is_some() && obstacle == cause.bearer {
                return;
            }
            if obstacle.is_some()
                || !self.suits(victim, next)
                || self.floor.tile(next) == Tile::ClosedDoor
            {
                return self.collide(victim, next, push, cause);
            }
            self.put(victim, next);
            self.touch_grounds(next, Element::Force, cause);
        }
    }

    fn is_slick_for(&self, who: Who, pos: Pos) -> bool {
        self.floor.surface(pos, self.content).is_some_and(|coat| {
            self.content.grounds[coat.ground].slick && !self.is_spared(who, coat.maker)
        })
    }

    fn collide(&mut self, pushed: Who, against: Pos, push: &Push, cause: Cause) {
        let struck = self.victim(against, cause);
        for who in [pushed].into_iter().chain(struck) {
            let cell = [self.pos(who)];
            self.tell(who, |actor| Event::Collided { actor });
            self.apply_all_bearerless(&self.content.physics.collision, &cell, cause);
            self.apply_all_bearerless(&push.collision, &cell, cause);
            self.touch_statuses(cell[0], Element::Force, cause);
        }
        self.knock_prop(against, cause);
        if let Some(pusher) = cause.bearer.filter(|_| struck.is_some_and(|it| self.is_up(it))) {
            self.react(pusher, Trigger::Slam, against);
        }
    }

    pub(super) fn dig(
        &mut self,
        digger: Who,
        at: Pos,
        depth: i32,
        beyond: &[Effect],
        cause: Cause,
    ) {
        let here = self.pos(digger);
        let Some(dir) = here.dir_to(at) else { return };
        let mut dug = Vec::new();
        let mut next = at;
        while dug.len() < depth as usize && self.floor.is_diggable(next) {
            self.set_tile(next, Tile::Dirt);
            dug.push(next);
            next = next.step(dir);
        }
        let is_beyond = |pos: &Pos| {
            pos.distance_squared(here) > at.distance_squared(here)
                && !dug.contains(pos)
                && self.floor.tile(*pos).is_walkable()
        };
        let comes_out = !dug.is_empty() && self.floor.tile(next).is_walkable();
        let cells: Vec<_> =
            Rect::around(next, 1).cells().filter(|it| comes_out && is_beyond(it)).collect();
        self.budget.note_cells(dug.iter().chain(&cells));
        self.apply_all_bearerless(beyond, &cells, cause);
    }

    /// A mark is never shifted onto an ally, nor off the ground.
    pub(super) fn shift_marks(&mut self, shifter: Who, at: Pos) {
        let here = self.pos(shifter);
        for index in 0..self.floor.monsters.len() {
            let monster = &self.floor.monsters[index];
            let Some(windup) = monster.windup.as_ref().filter(|it| it.cells.contains(&at)) else {
                continue;
            };
            let Some(dir) = here.dir_to(at).or(here.dir_to(monster.pos())) else { continue };
            let can_take = |&pos: &Pos| {
                self.floor.tile(pos).is_walkable()
                    && !matches!(self.occupant(pos), Some(Who::Hero(_)))
                    && !self.is_watched_by_others(pos)
            };
            let cells = windup.cells.iter().map(|pos| pos.step(dir)).filter(can_take).collect();
            self.floor.monsters[index].windup.as_mut().expect("it was there").cells = cells;
        }
    }
}
