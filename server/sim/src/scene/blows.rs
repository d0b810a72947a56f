//! Blows, wounds and deaths: the same for heroes and monsters.

use deepwarren_protocol::{Actor, Attack, AttackResult, Event};

use super::Scene;
use crate::body::Who;
use crate::floor::Find;
use crate::hero::Fall;
use crate::item::Item;
use crate::species::Species;
use crate::stats::Prowess;

impl Scene<'_> {
    /// An actor's stats where it stands.
    pub fn prowess(&self, who: Who) -> Prowess {
        let dry = match who {
            Who::Hero(index) => self.heroes[index].prowess(self.rules),
            Who::Monster(index) => self.floor.monsters[index].prowess,
        };
        dry.standing_on(self.floor.tile(self.pos(who)))
    }

    /// One blow, with the attacker's stats as `adjust` changes them.
    pub fn strike(&mut self, attacker: Who, target: Who, adjust: impl Fn(Prowess) -> Prowess) {
        self.land_blow(attacker, target, adjust, false);
    }

    /// A dagger's blow on the unaware.
    pub fn ambush(&mut self, attacker: Who, target: Who) {
        let percent = self.rules.items.dagger_ambush;
        self.land_blow(attacker, target, |prowess| prowess.scaled(percent), true);
    }

    fn land_blow(
        &mut self,
        attacker: Who,
        target: Who,
        adjust: impl Fn(Prowess) -> Prowess,
        ambush: bool,
    ) {
        // Numbering can change a monster's stats, so it comes before they are read.
        let (attacker_id, target_id) = (self.id_if_seen(attacker), self.id_if_seen(target));
        let (offence, defence) = (adjust(self.prowess(attacker)), self.prowess(target));
        let seed = self.seed;
        let (result, dealt) = if defence.roll_dodge(&mut self.body_mut(target).dice.throw(seed)) {
            (AttackResult::Dodged, 0)
        } else {
            match offence.roll_hit(defence, &mut self.body_mut(attacker).dice.throw(seed)) {
                (dealt, true) => (AttackResult::Crit, dealt),
                (dealt, false) => (AttackResult::Hit, dealt),
            }
        };
        let body = self.body_mut(target);
        let absorbed = dealt.min(body.shield);
        body.shield -= absorbed;

        let (from, at) = (self.pos(attacker), self.pos(target));
        self.tell_each(|hero| {
            let target = target_id.filter(|_| hero.field.contains(at))?;
            let attacker = attacker_id.filter(|_| hero.field.contains(from));
            let mut attack = Attack::new(attacker, target, result, dealt - absorbed);
            (attack.absorbed, attack.ambush) = (absorbed, ambush);
            Some(Event::Attack(attack))
        });
        let (cause, killer) = match attacker {
            Who::Hero(hero) => (Actor::HERO, Some(hero)),
            Who::Monster(index) => (self.floor.monsters[index].species.name(), None),
        };
        self.wound(target, dealt - absorbed, cause, killer);
        if let (Who::Hero(_), Who::Monster(index)) = (attacker, target) {
            self.alert(index, from);
        }
    }

    /// Takes health, and deals with a fall or a death. `killer` is the hero to credit.
    pub fn wound(&mut self, who: Who, damage: i32, cause: &'static str, killer: Option<usize>) {
        let body = self.body_mut(who);
        body.health.lose(damage);
        if !body.health.is_zero() {
            return;
        }
        body.burning = None;
        match who {
            Who::Hero(index) => self.fell(index, cause),
            Who::Monster(index) => self.kill(index, killer),
        }
    }

    pub fn heal(&mut self, hero: usize, amount: i32) {
        let amount = self.heroes[hero].healing(amount);
        let amount = self.heroes[hero].body.health.gain(amount);
        if amount > 0 {
            self.tell(Who::Hero(hero), |actor| Event::Healed { actor, amount });
        }
    }

    fn fell(&mut self, index: usize, cause: &'static str) {
        let revivable = self.rules.hero.revive_rounds as u32;
        self.heroes[index].fall = Some(Fall { cause: cause.into(), revivable });
        let last = !self.heroes.iter().any(|hero| hero.stands());
        self.tell(Who::Hero(index), |actor| {
            if last { Event::Died { actor } } else { Event::Downed { actor } }
        });
    }

    fn kill(&mut self, index: usize, killer: Option<usize>) {
        self.tell(Who::Monster(index), |actor| Event::Died { actor });
        self.floor.bury(index);
        let monster = &self.floor.monsters[index];
        let (pos, experience) = (monster.pos(), monster.experience);
        if monster.species == Species::King {
            self.floor.loot.push(Find::for_everyone(pos, Item::Crown, 1));
        }
        // A reward for a death that nobody saw would tell of it.
        if self.id_if_seen(Who::Monster(index)).is_some() {
            if let Some(killer) = killer {
                self.heroes[killer].kills += 1;
            }
            self.share_experience(experience);
        }
    }

    fn share_experience(&mut self, experience: u32) {
        let before = self.ledger.level(&self.rules.growth);
        self.ledger.experience = self.ledger.experience.saturating_add(experience);
        let gained = before + 1..=self.ledger.level(&self.rules.growth);
        for hero in self.heroes.iter_mut() {
            hero.owed.sheet |= experience > 0;
            hero.events.extend(gained.clone().map(|level| Event::Levelled { level }));
        }
    }
}
