//! What the players of a group are told while its round waits: for whom, why, and what has been chosen.

use std::sync::Arc;
use std::time::Instant;

use deepwarren_protocol::{ActorId, Choices, ServerMessage, Waiting};

use super::Host;
use super::timing::Due;
use crate::game::outgoing::Outgoing;

/// A round's deadline, if one runs, and whom it awaits.
pub(super) type Wait = (Option<Instant>, Vec<ActorId>);

impl<L: Clone + PartialEq> Host<L> {
    /// Tells each player of a change in the round that it waits for.
    pub(super) fn tell_waits(&mut self, rounds: &[Due], now: Instant) {
        let mut waiting = Vec::new();
        for due in rounds.iter().filter(|due| !due.awaited.is_empty()) {
            // A released client would show a wait with no deadline as one that has run out.
            let is_told =
                |hero: &ActorId| due.deadline.is_some() || self.seats[hero].pending.is_some();
            let told: Vec<_> = due.members.iter().copied().filter(is_told).collect();
            self.tell_wait(due, &told, now);
            waiting.extend(told);
        }
        let told = self.seats.iter().filter(|(_, seat)| seat.told.is_some()).map(|(&hero, _)| hero);
        for hero in told.filter(|hero| !waiting.contains(hero)).collect::<Vec<_>>() {
            self.seat(hero).told = None;
            self.tell(hero, ServerMessage::Waiting(Waiting::default()));
        }
    }

    /// In lockstep nobody is told, since who chose first would then matter.
    pub(super) fn tell_choices(&mut self, rounds: &[Due]) {
        let mut shown = std::collections::BTreeMap::new();
        for due in rounds.iter().filter(|due| !due.awaited.is_empty() && !self.options.lockstep) {
            let pending =
                |&hero: &ActorId| Some((hero, &self.seats[&hero].pending.as_ref()?.action));
            let chosen: Vec<_> = due.members.iter().filter_map(pending).collect();
            shown.extend(
                due.members.iter().copied().zip(self.dungeon.choices(&due.members, &chosen)),
            );
        }
        // A round that only the pace holds up is about to show all.
        let is_imminent =
            |hero| rounds.iter().any(|due| due.awaited.is_empty() && due.members.contains(hero));
        let changed = self.seats.iter().filter(|(hero, _)| !is_imminent(*hero)).filter_map(
            |(&hero, seat)| {
                let choices: Choices = shown.remove(&hero).unwrap_or_default();
                (choices != seat.choices).then_some((hero, choices))
            },
        );
        for (hero, choices) in changed.collect::<Vec<_>>() {
            self.seat(hero).choices = choices.clone();
            self.tell(hero, ServerMessage::Choices(choices));
        }
    }

    fn tell_wait(&mut self, due: &Due, heroes: &[ActorId], now: Instant) {
        let news = Some(Arc::new((due.deadline, due.awaited.clone())));
        let untold: Vec<_> = heroes.iter().filter(|hero| self.seats[hero].told != news).collect();
        if untold.is_empty() {
            return;
        }
        let names = due.awaited.iter().map(|hero| self.seats[hero].name.clone()).collect();
        let left = due.deadline.map(|it| it.saturating_duration_since(now)).unwrap_or_default();
        let mut waiting = Waiting::new(names, left.as_millis() as u64);
        waiting.untimed = due.deadline.is_none();
        waiting.group = due.members.iter().filter_map(|&hero| self.dungeon.member(hero)).collect();
        let message = Outgoing::from(ServerMessage::Waiting(waiting));
        for &hero in untold {
            self.seat(hero).told.clone_from(&news);
            self.tell(hero, message.clone());
        }
    }
}
