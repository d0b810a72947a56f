//! Blows, wounds and deaths: the same for heroes and monsters.

use deepwarren_protocol::{Actor, Attack, AttackResult, Event, Stats};

use super::Scene;
use crate::content::mechanics::Trigger;
use crate::world::body::{Who, spares};
use crate::world::hero::Fall;
use crate::world::stats::{Prowess, percent_of};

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
        let (target, share) = self.guardian_of(target, attacker).unwrap_or((target, 100));
        // Numbering can change a monster's stats, so it comes before they are read.
        let (attacker_id, target_id) = (self.id_if_seen(attacker), self.id_if_seen(target));
        let is_ambush =
            self.is_unaware(target) && self.pos(attacker).steps_to(self.pos(target)) == 1;
        let edge =
            if is_ambush { self.scaled_by_traits(attacker, 100, |it| it.ambush) } else { 100 };
        let offence =
            adjust(self.prowess(attacker))
                .scaled(self.scaled_by_traits(attacker, edge, |it| it.might));
        let (result, dealt) = self.roll_blow(attacker, offence, target);
        let (ambush, let_through) = (ambush || edge > 100, self.let_through(target, attacker));
        let dealt = percent_of(self.through_openings(dealt, target, attacker), let_through)
            .max(dealt.min(1));
        let (dealt, content) = (percent_of(dealt, share), self.content);
        let absorbed = self.body_mut(target).absorb(dealt, content);

        let (from, at) = (self.pos(attacker), self.pos(target));
        let is_unheard = is_ambush && dealt - absorbed >= self.body(target).health.now();
        let base =
            content.noise.as_ref().map(|it| it.ambush.filter(|_| is_unheard).unwrap_or(it.blow));
        let loudness =
            base.map_or(0, |base| self.fold_traits(attacker, base.0, |sum, it| sum + it.blows));
        self.tell_each(|hero| {
            let target = target_id.filter(|_| hero.field.contains(at))?;
            let attacker = attacker_id.filter(|_| hero.field.contains(from));
            let mut attack = Attack::new(attacker, target, result, dealt - absorbed);
            (attack.absorbed, attack.ambush) = (absorbed, ambush);
            attack.blocked = let_through < 100 && dealt > 0;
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
            self.react(target, Trigger::Struck, self.pos(attacker));
        }
        match result {
            AttackResult::Dodged => self.react(target, Trigger::Dodged, self.pos(attacker)),
            _ => self.react(attacker, Trigger::Hit, at),
        }
        self.sound(at, loudness, self.cast(attacker, at).maker);
    }

    /// The percent of a blow that gets past a target's armour. One that blocks then turns to the
    /// attacker.
    fn let_through(&mut self, target: Who, attacker: Who) -> i32 {
        if !self.has_trait(target, |it| it.armour.is_some() || it.blocks.is_some()) {
            return 100;
        }
        let mut percent = self.armour_of(target);
        if let Who::Monster(index) = target
            && self.has_trait(target, |it| it.blocks.is_some())
        {
            let is_bare = self.has_trait(target, |it| it.bare);
            let side = self.pos(target).dir_to(self.pos(attacker));
            let faced = std::mem::replace(&mut self.floor.monsters[index].facing, side);
            if faced.is_some_and(|dir| [-1, 0, 1].map(|by| Some(dir.turned(by))).contains(&side)) {
                percent =
                    self.scaled_by_traits(target, percent, |it| it.blocks.filter(|_| !is_bare));
            }
        }
        percent
    }

    fn through_openings(&self, dealt: i32, target: Who, attacker: Who) -> i32 {
        let Who::Hero(index) = attacker else { return dealt };
        let by_friends =
            self.body(target).statuses.iter().filter(|it| spares(it.maker, self.heroes[index].id));
        let shares = by_friends.filter_map(|it| self.content.statuses[it.status].traits.opening);
        shares.fold(dealt, |dealt, share| percent_of(dealt, share.0))
    }

    /// The percent of any harm that an actor takes.
    pub fn armour_of(&self, who: Who) -> i32 {
        let percent = self.scaled_by_traits(who, 100, |it| it.armour);
        if percent < 100 && self.has_trait(who, |it| it.bare) { 100 } else { percent }
    }

    /// The hero who takes a monster's blow in the place of its target, and what share of it.
    fn guardian_of(&self, target: Who, attacker: Who) -> Option<(Who, i32)> {
        let (Who::Hero(index), Who::Monster(_)) = (target, attacker) else { return None };
        let near = [index].into_iter().chain(self.group.iter());
        let near = near.filter(|&it| self.heroes[it].pos().steps_to(self.pos(target)) <= 1);
        near.filter(|&it| self.is_up(Who::Hero(it))).find_map(|it| {
            Some((Who::Hero(it), self.heroes[it].traits(self.content).find_map(|it| it.guards)?.0))
        })
    }

    fn roll_blow(&mut self, attacker: Who, offence: Prowess, target: Who) -> (AttackResult, i32) {
        let (defence, seed) = (self.prowess(target), self.seed);
        if self.has_trait(target, |it| it.evades) {
            return (AttackResult::Dodged, 0);
        }
        if let Some(dry_run) = &self.budget.dry_run {
            let (least, most) =
                Stats::damage(offence.stats().attack, defence.stats().defense).into_inner();
            return (AttackResult::Hit, if dry_run.rolls_high { most } else { least });
        }
        if defence.roll_dodge(&mut self.body_mut(target).dice.throw(seed)) {
            return (AttackResult::Dodged, 0);
        }
        let offence = if self.has_trait(attacker, |it| it.no_crit) {
            offence.without_crit()
        } else {
            offence
        };
        match offence.roll_hit(defence, &mut self.body_mut(attacker).dice.throw(seed)) {
            (dealt, true) => (AttackResult::Crit, dealt),
            (dealt, false) => (AttackResult::Hit, dealt),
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
        self.react(who, Trigger::Die, self.pos(who));
        self.body_mut(who).clear_passing();
        self.relight();
        if let (Who::Monster(_), Some(killer)) = (who, by.filter(|&it| self.can_be_reached(it))) {
            self.react(killer, Trigger::Kill, self.pos(who));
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

    /// Ends a fight for the group's heroes, if none of them sees an enemy.
    pub fn take_breather(&mut self) {
        let sees_enemy = |it: usize| {
            self.floor.living().any(|(_, foe)| self.heroes[it].field.contains(foe.pos()))
        };
        if self.group.iter().any(sees_enemy) {
            return;
        }
        for index in self.group.iter() {
            let (who, health) = (Who::Hero(index), self.heroes[index].body.health);
            if self.is_up(who) {
                self.fetch_missiles(index);
                self.heal(who, percent_of(health.max() - health.now(), self.content.hero.breather));
            }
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
