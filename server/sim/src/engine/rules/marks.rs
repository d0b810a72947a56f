//! Blows that are marked on the floor a round ahead. They hurt whoever is there, monsters too.

use std::cmp::Reverse;

use deepwarren_protocol::{Event, Pos};

use super::effects::{Cause, Source};
use crate::content::ids::Id;
use crate::content::mechanics::{Mark, Trigger};
use crate::engine::scene::Scene;
use crate::world::body::Who;
use crate::world::monster::Windup;

impl Scene<'_> {
    /// Marks those of the cells that a monster sees and a hero could be on, less a way out for each.
    pub(super) fn wind_up(&mut self, index: usize, mark: Id<Mark>, cells: Vec<Pos>) {
        let (who, row) = (Who::Monster(index), &self.content.marks[mark]);
        let (field, ways_out) = (self.field_of(who), self.ways_out(who, &cells));
        let marked = |&pos: &Pos| {
            field.contains(pos) && self.floor.tile(pos).is_walkable() && !ways_out.contains(&pos)
        };
        let cells = if row.rush {
            // A lane must be unbroken.
            cells.into_iter().take_while(marked).collect()
        } else {
            cells.into_iter().filter(marked).collect()
        };
        self.floor.monsters[index].windup = Some(Windup { mark, cells });
        self.tell(who, |actor| Event::WoundUp { actor, hazard: row.hazard });
    }

    /// A cell of its own for each threatened hero to step to, outside `cells` if there is one. So a
    /// marked blow can be avoided even in a hallway, by all but a hero who cannot move.
    fn ways_out(&self, monster: Who, cells: &[Pos]) -> Vec<Pos> {
        let (mut ways, from) = (Vec::new(), self.pos(monster));
        for (index, hero) in self.heroes_here().filter(|(_, hero)| hero.stands()) {
            if cells.contains(&hero.pos()) || self.floor.is_hazard(hero.pos()) {
                let way = (hero.pos().neighbours().into_iter())
                    .filter(|&pos| hero.field.contains(pos) && self.is_open(Who::Hero(index), pos))
                    .filter(|pos| !ways.contains(pos))
                    .min_by_key(|pos| (cells.contains(pos), Reverse(pos.distance_squared(from))));
                ways.extend(way);
            }
        }
        ways
    }

    pub fn land(&mut self, index: usize, Windup { mark, cells }: &Windup) {
        let (who, row) = (Who::Monster(index), &self.content.marks[*mark]);
        if let (Some(missile), Some(&first)) = (row.missile, cells.first()) {
            self.shoot(who, missile.name(), first);
        }
        self.tell_each(|hero| {
            let cells: Vec<_> =
                cells.iter().copied().filter(|&pos| hero.field.contains(pos)).collect();
            (!cells.is_empty()).then_some(Event::Landed { hazard: row.hazard, cells })
        });
        let struck = if row.rush { self.rush(who, cells) } else { cells };
        let id = self.floor.monsters[index].species.name();
        if let Some(&first) = struck.first() {
            let source = Source { id, on: Trigger::Turn, uses: 0 };
            self.apply_all(&row.effects, struck, self.cast(who, first), source);
        }
        if row.burrow && self.is_up(who) && !self.has_trait(who, |it| it.rooted) {
            let is_exit = |&&pos: &&Pos| self.is_open(who, pos) && !self.is_watched_by_others(pos);
            let exits = cells.iter().filter(is_exit);
            if let Some(&exit) = exits.max_by_key(|pos| pos.distance_squared(self.pos(who))) {
                self.put(who, exit);
            }
        }
    }

    /// Runs along a lane, and returns the cell of whoever is in the way.
    fn rush<'c>(&mut self, runner: Who, lane: &'c [Pos]) -> &'c [Pos] {
        for cell in lane {
            let can_run = self.is_up(runner) && !self.has_trait(runner, |it| it.rooted);
            if !can_run || self.pos(runner).steps_to(*cell) != 1 || !self.suits(runner, *cell) {
                break;
            }
            if self.occupant(*cell).is_some() {
                return std::slice::from_ref(cell);
            }
            self.put(runner, *cell);
        }
        if lane.last() == Some(&self.pos(runner)) && self.is_up(runner) {
            self.crash(runner);
        }
        &[]
    }

    /// One that has run at a noise from a prop runs into the prop.
    fn crash(&mut self, runner: Who) {
        let Who::Monster(index) = runner else { return };
        let goal = self.floor.monsters[index].mind.quarry();
        let goal = goal.filter(|&pos| pos.steps_to(self.pos(runner)) == 1);
        if let Some(prop) = goal.filter(|&pos| self.floor.prop_at(pos).is_some()) {
            self.tell(runner, |actor| Event::Collided { actor });
            let id = self.floor.monsters[index].species.name();
            self.knock_prop(prop, Cause { bearer: Some(runner), maker: None, power: 0, id });
        }
    }
}
