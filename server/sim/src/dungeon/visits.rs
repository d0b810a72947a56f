//! Newcomers who play while the party is away.
//!
//! The dungeon is put by as the party left it. If one of the party comes back, the newcomers have
//! joined it. If their runs end first, however that is, all that they did is undone.

use std::collections::BTreeMap;

use deepwarren_protocol::ActorId;
use serde::{Deserialize, Serialize};

use super::Dungeon;
use super::joining::Spare;
use crate::world::floor::Floor;
use crate::world::hero::{Hero, Owed};
use crate::world::members::Members;

/// The dungeon as it was when a visit began.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Visit {
    /// Those who were away. A later visit has more of them, so there are fewer visits than heroes.
    pub absent: Vec<ActorId>,
    pub floors: BTreeMap<u32, Box<Floor>>,
    pub heroes: Vec<Hero>,
    pub spares: Vec<Spare>,
    pub experience: u32,
}

/// What a hero has just done.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum RosterChange {
    Joined,
    CameBack,
    Left,
}

impl Dungeon {
    /// Those whom a victory or a defeat falls on.
    pub(super) fn party_in_play(&self) -> Members {
        self.heroes_where(|hero| !self.is_absent(hero))
    }

    pub(super) fn is_visitor(&self, hero: &Hero) -> bool {
        !self.visits.is_empty() && !self.is_absent(hero)
    }

    fn is_absent(&self, hero: &Hero) -> bool {
        self.visits.last().is_some_and(|visit| visit.absent.contains(&hero.id))
    }

    /// Begins a visit if only newcomers are left to play.
    pub(super) fn begin_visit(&mut self, after: RosterChange) {
        let present = self.heroes_where(|hero| hero.away.is_none());
        let left = self.party_in_play().without(present);
        let is_new = |index: usize| self.heroes[index].merit.is_passing_by();
        let is_first =
            after == RosterChange::Joined && present.len() == 1 && self.visits.is_empty();
        let has_party = left.iter().any(|it| is_first || !is_new(it));
        if self.ledger.legacy || !has_party || present.len() == 0 || !present.iter().all(is_new) {
            return;
        }
        self.relight();
        let away = self.heroes.iter().filter(|hero| hero.away.is_some());
        let mut visit = Visit {
            absent: away.map(|hero| hero.id).collect(),
            floors: self.floors.clone(),
            heroes: self.heroes.clone(),
            spares: self.spares.clone(),
            experience: self.ledger.experience,
        };
        visit.heroes.iter_mut().for_each(|hero| hero.owed = Owed::default());
        self.visits.push(visit);
        // They left a dungeon in which nothing moved, so they are not kept on the map to be struck.
        let arrived = after != RosterChange::Left;
        for index in left.filter(|it| arrived && self.heroes[it].stands()).iter() {
            self.heroes[index].away = Some(0);
            self.heroes[index].leave_map();
        }
    }

    /// Lets stand what visitors have done while this hero was away.
    pub(super) fn accept_visits(&mut self, hero: ActorId) {
        self.visits.retain(|visit| !visit.absent.contains(&hero));
    }

    /// After heroes have gone: forgets the visits that protect nobody more, and undoes one that has no
    /// visitor left.
    pub(super) fn review_visits(&mut self) {
        let heroes = &self.heroes;
        let is_here = |id: &ActorId| heroes.iter().any(|hero| hero.id == *id);
        self.visits.iter_mut().for_each(|visit| visit.absent.retain(is_here));
        self.visits.retain(|visit| !visit.absent.is_empty());
        self.visits.dedup_by(|later, earlier| later.absent == earlier.absent);
        let Some(visit) = self.visits.pop_if(|visit| visit.absent.len() == heroes.len()) else {
            return;
        };
        (self.floors, self.spares) = (visit.floors, visit.spares);
        (self.ledger.experience, self.ledger.won) = (visit.experience, false);
        self.heroes.clear();
        for mut hero in visit.heroes {
            if visit.absent.contains(&hero.id) {
                hero.owed = Owed::BRIEFING;
                self.heroes.push(hero);
            } else {
                let floor = &self.floors[&hero.depth];
                self.spares.push(Spare::of(hero, floor));
            }
        }
    }
}
