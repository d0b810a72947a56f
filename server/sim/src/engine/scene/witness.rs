//! Who is told of an event, and when a monster gets its number.

use deepwarren_protocol::{ActorId, Event, Kind, Pos, flight};

use super::Scene;
use crate::content::numbers::Distance;
use crate::world::body::Who;
use crate::world::hero::Hero;

impl Scene<'_> {
    /// The actor's id if some hero sees it now. A monster seen for the first time is numbered, and
    /// grows to match the party.
    pub fn id_if_seen(&mut self, who: Who) -> Option<ActorId> {
        let index = match who {
            Who::Hero(index) => return Some(self.heroes[index].id),
            Who::Monster(index) => index,
        };
        let pos = self.pos(who);
        self.heroes_here().find(|(_, hero)| hero.field.contains(pos))?;
        if self.floor.monsters[index].id.is_none() {
            let companions = self.companions_for(index);
            let monster = &mut self.floor.monsters[index];
            monster.id = Some(self.ledger.next_id());
            // A double that was shuffled out of sight has grown already.
            if monster.companions == 0 {
                monster.grow_for_party(companions, self.content);
            } else {
                monster.regrow(companions, self.floor.depth, self.content);
            }
            monster.companions = if self.ledger.legacy { 0 } else { companions };
        }
        self.floor.monsters[index].id
    }

    /// The heroes beyond the first that a monster must match.
    fn companions_for(&self, index: usize) -> i32 {
        let monster = &self.floor.monsters[index];
        let fight = self
            .content
            .tribe
            .fight_steps
            .filter(|_| self.content.monsters[monster.species].leader);
        let counts = |hero: &&Hero| {
            let is_near = |steps: Distance| {
                // By its post too, so that a leader and its doubles always grow alike.
                let mut cells = [monster.born_at, monster.pos()].into_iter();
                hero.depth == self.floor.depth && cells.any(|it| hero.pos().steps_to(it) <= steps.0)
            };
            fight.is_none_or(is_near)
                && if self.ledger.legacy { hero.on_map } else { hero.takes_part() }
        };
        if self.floor.custom || monster.is_personal {
            0
        } else {
            self.heroes.iter().filter(counts).skip(1).count() as i32
        }
    }

    /// Makes those of these monsters that have been seen match the party as it is now.
    pub fn match_party(&mut self, monsters: &[usize]) {
        for &index in monsters {
            let companions = self.companions_for(index);
            let monster = &mut self.floor.monsters[index];
            if monster.id.is_some() && monster.companions != companions {
                monster.regrow(companions, self.floor.depth, self.content);
            }
        }
    }

    /// Numbers the monsters in a hero's sight that have no id yet, in reading order.
    pub fn number_new_monsters(&mut self, hero: usize) {
        let field = &self.heroes[hero].field;
        let mut new: Vec<_> = (self.floor.living())
            .filter(|(_, monster)| monster.id.is_none() && field.contains(monster.pos()))
            .map(|(index, monster)| (monster.pos(), index))
            .collect();
        new.sort();
        for (_, index) in new {
            self.id_if_seen(Who::Monster(index));
        }
    }

    /// Tells each hero who sees the actor.
    pub fn tell(&mut self, who: Who, event: impl Fn(ActorId) -> Event) {
        let pos = self.pos(who);
        if let Some(id) = self.id_if_seen(who) {
            self.tell_each(|hero| hero.field.contains(pos).then(|| event(id)));
        }
    }

    /// Tells each hero on the floor its own version, or nothing.
    pub fn tell_each(&mut self, version: impl Fn(&Hero) -> Option<Event>) {
        for hero in self.heroes.iter_mut().filter(|hero| hero.is_on(self.floor.depth)) {
            let event = version(hero);
            hero.events.extend(event);
        }
    }

    /// Shows a missile on its way from an actor to a cell.
    pub fn shoot(&mut self, from: Who, missile: &'static str, at: Pos) {
        let from = self.pos(from);
        let cells: Vec<_> = [from].into_iter().chain(flight(from, at)).collect();
        self.tell_of_missile(missile, &cells);
    }

    /// Tells each hero of the part of a flight that it sees.
    pub fn tell_of_missile(&mut self, missile: &'static str, cells: &[Pos]) {
        self.tell_each(|hero| {
            let mut seen = cells.iter().copied().filter(|&pos| hero.field.contains(pos));
            let from = seen.next()?;
            let to = seen.next_back().unwrap_or(from);
            Some(Event::Missile { missile: Kind::Borrowed(missile), from, to })
        });
    }

    /// Whether a hero outside the group sees a cell. What stands there must not change this round.
    pub fn is_watched_by_others(&self, pos: Pos) -> bool {
        let watches =
            |(index, hero): (usize, &Hero)| !self.group.contains(index) && hero.field.contains(pos);
        self.heroes_here().any(watches)
    }
}
