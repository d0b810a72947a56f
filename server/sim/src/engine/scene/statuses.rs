//! Gaining a status, and what the end of a round does to an actor.

use deepwarren_protocol::{ActorId, Event};

use super::Scene;
use crate::content::ids::Id;
use crate::content::limits;
use crate::content::mechanics::Trigger;
use crate::content::statuses::{Sign, StatusRow};
use crate::world::body::{Affliction, Who};

impl Scene<'_> {
    pub fn afflict(&mut self, who: Who, status: Id<StatusRow>, power: i32, maker: Option<ActorId>) {
        let row = &self.content.statuses[status];
        let is_doused = row.aflame && self.floor.tile(self.pos(who)).is_wet();
        if is_doused || self.has_trait(who, |it| it.immune.contains(&status)) {
            return;
        }
        row.traits.immune.iter().for_each(|&other| self.body_mut(who).clear(other));
        if let (Who::Monster(index), true) = (who, row.traits.stunned) {
            self.floor.monsters[index].windup = None;
        }
        let (rounds, power) = (row.rounds(), power.min(limits::POWER));
        let is_spent = row.absorbs && power == 0;
        if is_spent || self.body_mut(who).afflict(Affliction { status, rounds, power, maker }) {
            match row.sign {
                Sign::Id => {
                    self.tell(who, |actor| Event::Afflicted {
                        actor,
                        status: status.name().into(),
                    });
                }
                Sign::Shield => self.tell(who, |actor| Event::Shielded { actor }),
                Sign::Rage => self.tell(who, |actor| Event::Enraged { actor }),
                Sign::None => {}
            }
            self.relight();
        }
    }

    /// The ground underfoot and the actor's `round` rules do their work, and its statuses age.
    pub fn end_round_of(&mut self, who: Who) {
        if !self.is_up(who) {
            return;
        }
        self.feel_ground(who, true);
        self.react(who, Trigger::Round, self.pos(who));
        if self.body(who).statuses.is_empty() {
            return;
        }
        let mut ended = Vec::new();
        self.body_mut(who).statuses.retain_mut(|it| {
            let lasts = it.rounds != 1;
            it.rounds = (it.rounds - 1).max(0);
            ended.extend((!lasts).then_some(*it));
            lasts
        });
        for Affliction { status, power, maker, .. } in ended {
            self.relight();
            if let Some(next) = self.content.statuses[status].then.filter(|_| self.is_up(who)) {
                self.afflict(who, next, power, maker);
            }
        }
    }
}
