//! When a hero's run ends, and what it scores. The dungeon is over once that is so for everyone.

use deepwarren_protocol::{ActorId, Ended, Outcome, ServerMessage, limits};

use super::joining::Spare;
use super::{Delivery, Dungeon};
use crate::world::find::Claim;
use crate::world::hero::Hero;
use crate::world::members::Members;

impl Dungeon {
    /// After a round, ends the runs that are won, lost or out of rounds.
    pub(super) fn end_finished_runs(&mut self) {
        let (party, limit) = (self.party_in_play(), self.setup.max_rounds.unwrap_or(u64::MAX));
        if self.ledger.won {
            return self.end(party, Outcome::Won);
        }
        let nobody_stands = !self.heroes.iter().any(Hero::stands);
        if self.are_all_down(party) || nobody_stands && self.ledger.legacy {
            return self.end(party, Outcome::Died);
        }
        if nobody_stands {
            // One who fell earlier and has logged off can still be raised by one who comes back.
            let is_lost = |hero: &Hero| hero.fall.is_some() && (hero.on_map || hero.away.is_none());
            self.end(party.filter(|it| is_lost(&self.heroes[it])), Outcome::Died);
        }
        if self.heroes.iter().any(|hero| hero.rounds >= limit) {
            self.outcome = Some(Outcome::Truncated);
        }
    }

    /// Giving up is not falling: those who are away can still come back to the run.
    pub(super) fn abandon(&mut self, index: usize) -> Delivery {
        let (party, own) = (self.party_in_play(), Members::only(index));
        let others = party.without(own);
        if self.heroes.len() == 1 {
            self.outcome = Some(Outcome::Abandoned);
        } else if self.are_all_down(others) && party.len() == self.heroes.len() {
            self.outcome = Some(Outcome::Died);
        } else if self.are_all_down(others) && party.contains(index) {
            self.end(others, Outcome::Died);
        }
        let ending = self.ending(index, Outcome::Abandoned);
        self.remove(index);
        ending
    }

    /// Takes out a hero whose run is over.
    pub(super) fn remove(&mut self, index: usize) {
        let hero = self.heroes.remove(index);
        if self.ledger.legacy {
            self.forget_claims(hero.id);
        } else {
            let floor = &self.floors[&hero.depth];
            self.spares.push(Spare::of(hero, floor));
        }
    }

    pub(super) fn ending(&self, index: usize, outcome: Outcome) -> Delivery {
        let hero = &self.heroes[index];
        let score = self.score(hero, outcome);
        let mut ended = Ended::new(outcome, hero.depth, hero.rounds, hero.kills, score);
        ended.cause = hero.fall.as_ref().map(|fall| fall.cause.clone());
        // While others can play on, the seed would show them every floor.
        ended.seed = self.is_over().then(|| self.setup.seed_text.clone());
        let others = self.ledger.players.iter().filter(|name| **name != hero.name);
        ended.party = others.take(limits::PARTY_NAMES).cloned().collect();
        ended.undone = !self.is_over() && self.is_visitor(hero);
        Delivery { to: hero.id, message: ServerMessage::Ended(ended) }
    }

    /// A victory is shared out by the floors that a hero played.
    fn score(&self, hero: &Hero, outcome: Outcome) -> u32 {
        let (experience, floors) = match hero.merit {
            _ if self.ledger.legacy || self.joined == 1 => (self.ledger.experience, hero.depth),
            merit if merit.actions == 0 => (0, 0),
            merit => (merit.experience, merit.floors.min(hero.depth)),
        };
        let points = &self.content().score;
        let victory = if outcome == Outcome::Won { points.victory as u32 } else { 0 };
        let of = if self.ledger.legacy { hero.depth } else { self.depth() };
        experience.saturating_add(floors * points.floor as u32 + victory * floors / of)
    }

    fn end(&mut self, heroes: Members, outcome: Outcome) {
        if heroes.len() == self.heroes.len() {
            self.outcome = Some(outcome);
        } else {
            heroes.iter().for_each(|index| self.heroes[index].owed.ending = Some(outcome));
        }
    }

    fn are_all_down(&self, heroes: Members) -> bool {
        heroes.iter().all(|index| self.heroes[index].fall.is_some())
    }

    fn forget_claims(&mut self, gone: ActorId) {
        for floor in self.floors.values_mut() {
            floor.loot.retain_mut(|find| match &mut find.claim {
                Claim::Everyone { but } => {
                    but.retain(|&id| id != gone);
                    true
                }
                Claim::Left(owner) | Claim::Dropped(owner) | Claim::Offered(owner) => {
                    *owner != gone
                }
            });
        }
    }
}
