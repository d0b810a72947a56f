//! The monsters that it has seen of late. One that steps out of sight is still in the fight.

use std::collections::BTreeMap;

use deepwarren_sdk::protocol::{Action, Actor, ActorId, EchoKind, Event, Kind, MonsterState};

use crate::Skill;
use crate::situation::{Situation, is_unaware};

/// How long it expects one that is awake to come back into sight; a leader, four times that.
const EXPECTED_ROUNDS: u64 = 3;
/// The rounds spent on one monster without wounding it, after which it is left alone.
const PATIENCE_ROUNDS: u32 = 25;

#[derive(Clone, Debug)]
pub(super) struct Sighting {
    pub actor: Actor,
    /// The round in which it was last seen or heard.
    pub round: u64,
    pub is_in_sight: bool,
    is_new: bool,
    /// For how many rounds in a row it has been seen to come no nearer.
    pub lingered: u32,
    /// The round in which it last made a mark.
    pub marked_in: Option<u64>,
    /// What a friend says that it really is.
    pub said_to_be: Option<Kind>,
    /// The rounds spent on it since it was last wounded.
    wasted: u32,
}

#[derive(Debug, Default)]
pub(super) struct Memory {
    known: BTreeMap<ActorId, Sighting>,
    /// The rounds of fighting since a monster was wounded, less those of calm.
    pub stalled: u32,
}

impl Memory {
    /// It can be shown one view more than once.
    pub fn see(&mut self, now: &Situation) {
        let round = now.view.round;
        self.known.values_mut().for_each(|it| (it.is_in_sight, it.is_new) = (false, false));
        for actor in now.view.enemies() {
            let fresh = Sighting {
                actor: actor.clone(),
                round,
                is_in_sight: true,
                is_new: true,
                lingered: 0,
                marked_in: None,
                said_to_be: None,
                wasted: 0,
            };
            let known = self.known.entry(actor.id).or_insert(fresh);
            if known.round != round {
                let came =
                    now.steps_to(actor) < now.steps_to(&known.actor) || now.steps_to(actor) == 1;
                known.lingered =
                    if came || is_unaware(&known.actor) { 0 } else { known.lingered + 1 };
            }
            if actor.health < known.actor.health {
                (known.wasted, self.stalled) = (0, 0);
            }
            (known.actor, known.round, known.is_in_sight) = (actor.clone(), round, true);
        }
        for event in &now.view.events {
            match *event {
                Event::Died { actor } => {
                    self.known.remove(&actor);
                    self.stalled = 0;
                }
                Event::WoundUp { actor, .. } => {
                    self.known.get_mut(&actor).into_iter().for_each(|it| it.marked_in = Some(round))
                }
                // A leader's deed may be to change places with its doubles.
                Event::Narrated { .. }
                    if now.view.enemies().any(|it| {
                        it.leader && self.known.get(&it.id).is_some_and(|it| it.is_new)
                    }) =>
                {
                    self.known.values_mut().for_each(|it| it.said_to_be = None)
                }
                _ => {}
            }
        }
        self.hear(now);
        self.known.retain(|_, it| {
            it.is_in_sight
                || it.wasted >= PATIENCE_ROUNDS && !it.actor.leader
                || it.may_be_there(now)
        });
    }

    fn hear(&mut self, now: &Situation) {
        for echo in &now.view.echoes {
            let is_told = echo.kind == EchoKind::CallOut && now.heeds(Skill::Teamwork);
            let is_heard = matches!(echo.kind, EchoKind::Footsteps | EchoKind::Body)
                && now.heeds(Skill::Noise);
            let is_monster = |kind: &Kind| now.game.catalog().monsters.contains_key(&**kind);
            let named = echo.what.clone().filter(|it| is_told && is_monster(it));
            if let Some(seen) =
                self.known.values_mut().find(|it| it.is_in_sight && it.actor.pos() == echo.pos())
            {
                // Only a fresh call is sure to be about who stands there now.
                let news = named.filter(|it| *it != seen.actor.kind && echo.rounds > 1);
                seen.said_to_be = news.or(seen.said_to_be.take());
            } else if is_heard || named.is_some() {
                let lost = self
                    .known
                    .values_mut()
                    .filter(|it| !it.is_in_sight && it.round < now.view.round);
                let near =
                    lost.filter(|it| it.actor.pos().steps_to(echo.pos()) <= 2 && it.lingered < 6);
                if let Some(lost) = near.min_by_key(|it| it.actor.pos().steps_to(echo.pos())) {
                    (lost.actor.x, lost.actor.y, lost.round) = (echo.x, echo.y, now.view.round);
                    lost.lingered += 1;
                }
            }
        }
    }

    /// One who starts no fights reckons only with those who are after somebody.
    pub fn foes(&self, now: &Situation, starts_fights: bool) -> Vec<&Sighting> {
        let matters = |it: &&Sighting| {
            let is_at_hand =
                it.actor.leader || it.is_in_sight && now.steps_to(&it.actor) <= now.hero.reach;
            (it.wasted < PATIENCE_ROUNDS || is_at_hand) && (starts_fights || !is_unaware(&it.actor))
        };
        self.known.values().filter(matters).collect()
    }

    /// For a round with nobody to fight.
    pub fn rest(&mut self) {
        self.stalled = self.stalled.saturating_sub(1);
    }

    pub fn spend_round(&mut self, now: &Situation, action: &Action) {
        self.stalled += 1;
        let hopeful = self.known.values_mut().filter(|it| it.wasted < PATIENCE_ROUNDS);
        let nearest = hopeful.min_by_key(|it| now.steps_to(&it.actor));
        if let Some(foe) = nearest.filter(|_| matches!(action, Action::Move { .. } | Action::Wait))
        {
            foe.wasted += 1;
        }
    }
}

impl Sighting {
    pub fn is_asleep(&self) -> bool {
        self.actor.state == Some(MonsterState::Asleep)
    }

    fn may_be_there(&self, now: &Situation) -> bool {
        match self.is_asleep() {
            true => !now.map.is_visible(self.actor.pos()),
            false => {
                now.view.round
                    <= self.round + EXPECTED_ROUNDS * if self.actor.leader { 4 } else { 1 }
                    && now.steps_to(&self.actor) > 0
            }
        }
    }
}
