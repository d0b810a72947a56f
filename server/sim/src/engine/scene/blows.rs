//! Blows, wounds and deaths: the same for heroes and monsters.

use deepwarren_protocol::{Actor, Attack, AttackResult, Event};

use super::Scene;
use crate::content::mechanics::Trigger;
use crate::world::body::Who;
use crate::world::hero::Fall;
use crate::world::stats::Prowess;

impl Scene<'_> {
    /// An actor's stats where it stands.
    pub fn prowess(&self, who: Who) -> Prowess {
        let dry = match who {
            Who::Hero(index) => self.heroes[index].prowess(self.content),
            Who::Monster(index) => self.floor.monsters[index].prowess,
        };
        dry.standing_on(self.floor.tile(self.pos(who)))
    }

    /// One blow, with the attacker's stats as `adjust` changes them.
    pub fn strike(
        &mut self,
        attacker: Who,
        target: Who,
        adjust: impl Fn(Prowess) -> Prowess,
        ambush: bool,
    ) {
        // Numbering can change a monster's stats, so it comes before they are read.
        let (attacker_id, target_id) = (self.id_if_seen(attacker), self.id_if_seen(target));
        let (offence, defence) = (adjust(self.prowess(attacker)), self.prowess(target));
        let (seed, content) = (self.seed, self.content);
        let (result, dealt) = if defence.roll_dodge(&mut self.body_mut(target).dice.throw(seed)) {
            (AttackResult::Dodged, 0)
        } else {
            match offence.roll_hit(defence, &mut self.body_mut(attacker).dice.throw(seed)) {
                (dealt, true) => (AttackResult::Crit, dealt),
                (dealt, false) => (AttackResult::Hit, dealt),
            }
        };
        let absorbed = self.body_mut(target).absorb(dealt, content);

        let (from, at) = (self.pos(attacker), self.pos(target));
        self.tell_each(|hero| {
            let target = target_id.filter(|_| hero.field.contains(at))?;
            let attacker = attacker_id.filter(|_| hero.field.contains(from));
            let mut attack = Attack::new(attacker, target, result, dealt - absorbed);
            (attack.absorbed, attack.ambush) = (absorbed, ambush);
            Some(Event::Attack(attack))
        });
        let cause = match attacker {
            Who::Hero(_) => Actor::HERO,
            Who::Monster(index) => self.floor.monsters[index].species.name(),
        };
        self.wound(target, dealt - absorbed, cause, Some(attacker));
        if let (Who::Hero(_), Who::Monster(index)) = (attacker, target) {
            self.alert(index, from);
        }
        if dealt > 0 && self.is_up(target) {
            self.react(target, Trigger::Struck, attacker);
        }
    }

    /// Takes health, and deals with a fall or a death. `by` is whom to credit.
    pub fn wound(&mut self, who: Who, damage: i32, cause: &'static str, by: Option<Who>) {
        let body = self.body_mut(who);
        body.health.lose(damage);
        if !body.health.is_zero() {
            return;
        }
        match who {
            Who::Hero(index) => self.fell(index, cause),
            Who::Monster(index) => self.kill(index, by),
        }
        self.react(who, Trigger::Die, who);
        self.body_mut(who).clear_passing();
        if let (Who::Monster(_), Some(killer)) = (who, by.filter(|&it| self.can_be_reached(it))) {
            self.react(killer, Trigger::Kill, who);
        }
    }

    pub fn heal(&mut self, who: Who, amount: i32) {
        let amount = match who {
            Who::Hero(index) => self.heroes[index].healing(amount, self.content),
            Who::Monster(_) => amount,
        };
        let amount = self.body_mut(who).health.gain(amount);
        if amount > 0 {
            self.tell(who, |actor| Event::Healed { actor, amount });
        }
    }

    fn fell(&mut self, index: usize, cause: &'static str) {
        let revivable = self.content.hero.revive_rounds as u32;
        self.heroes[index].fall = Some(Fall { cause: cause.into(), revivable });
        let last = !self.heroes.iter().any(|hero| hero.stands());
        self.tell(Who::Hero(index), |actor| {
            if last { Event::Died { actor } } else { Event::Downed { actor } }
        });
    }

    fn kill(&mut self, index: usize, killer: Option<Who>) {
        self.tell(Who::Monster(index), |actor| Event::Died { actor });
        self.floor.bury(index);
        // A reward for a death that nobody saw would tell of it.
        if self.id_if_seen(Who::Monster(index)).is_some() {
            if let Some(Who::Hero(killer)) = killer {
                self.heroes[killer].kills += 1;
            }
            self.share_experience(self.floor.monsters[index].experience);
        }
    }

    fn share_experience(&mut self, experience: u32) {
        let before = self.ledger.level(&self.content.growth);
        self.ledger.experience = self.ledger.experience.saturating_add(experience);
        let gained = before + 1..=self.ledger.level(&self.content.growth);
        for hero in self.heroes.iter_mut() {
            if hero.takes_part() && hero.merit.actions > 0 {
                hero.merit.experience = hero.merit.experience.saturating_add(experience);
            }
            hero.owed.sheet |= experience > 0;
            hero.events.extend(gained.clone().map(|level| Event::Levelled { level }));
        }
    }
}
