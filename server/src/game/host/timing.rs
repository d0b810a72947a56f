//! When a round resolves, and when a hero is away.
//!
//! Nothing is kept for a group. Each pending action has its own deadline and each seat its own
//! pace, so groups can merge and split at any moment.

use std::sync::Arc;
use std::time::{Duration, Instant};

use deepwarren_protocol::{ActorId, ServerMessage, Waiting};
use deepwarren_sim::{Group, Input};

use super::{Host, Outgoing};

const MISSES_UNTIL_AWAY: u32 = 2;

/// A round for which somebody has chosen.
struct Due {
    members: Vec<ActorId>,
    /// The heroes that it would wait for.
    awaited: Vec<ActorId>,
    deadline: Instant,
    at: Instant,
}

impl<L: Clone + PartialEq> Host<L> {
    /// Does all that is due by `now`. Call it after anything else, and at [`Host::next_wake`].
    pub fn advance(&mut self, now: Instant) {
        let gone = |seat: &super::Seat<L>| seat.away_at.is_some_and(|at| at <= now);
        while let Some((&hero, _)) = self.seats.iter().find(|(_, seat)| gone(seat)) {
            self.go_away(hero);
        }
        // A round can regroup everyone, so they are found again after each.
        let mut rounds = self.rounds_chosen();
        let all_have_chosen = rounds.iter().all(|due| due.awaited.is_empty());
        while let Some(due) = rounds.iter().find(|due| due.at <= now) {
            self.resolve(due, now);
            rounds = self.rounds_chosen();
            // In lockstep, the groups that have had this round do not hold up the rest.
            if self.options.lockstep && all_have_chosen {
                rounds.iter_mut().for_each(|due| (due.awaited, due.at) = (Vec::new(), now));
            }
        }
        self.next_round = rounds.iter().map(|due| due.at).min();
        if !rounds.is_empty() || self.seats.values().any(|seat| seat.told.is_some()) {
            self.tell_deadlines(&rounds, now);
        }
    }

    /// When something next falls due, if nothing else happens.
    pub fn next_wake(&self) -> Option<Instant> {
        self.seats.values().filter_map(|seat| seat.away_at).chain(self.next_round).min()
    }

    /// Gives back the time for which play stood still.
    pub fn postpone(&mut self, by: Duration) {
        for seat in self.seats.values_mut() {
            let deadline = seat.pending.as_mut().map(|pending| &mut pending.deadline);
            deadline.into_iter().chain(&mut seat.away_at).for_each(|at| *at += by);
        }
    }

    fn rounds_chosen(&self) -> Vec<Due> {
        if self.seats.values().all(|seat| seat.pending.is_none()) {
            return Vec::new();
        }
        let groups = self.dungeon.groups();
        groups.iter().filter_map(|group| self.due(group, &groups)).collect()
    }

    fn due(&self, group: &Group, all: &[Group]) -> Option<Due> {
        let seats = || group.members.iter().map(|hero| &self.seats[hero]);
        let deadline = seats().filter_map(|seat| Some(seat.pending.as_ref()?.deadline)).min()?;
        let rested = seats().map(|seat| seat.rested_at).max()?;
        let waits_for = match group.in_danger {
            _ if self.options.lockstep => all,
            true => std::slice::from_ref(group),
            false => &[],
        };
        let playing = waits_for.iter().flat_map(|group| group.playing.iter().copied());
        let awaited: Vec<_> = playing.filter(|hero| self.seats[hero].pending.is_none()).collect();
        let at = if awaited.is_empty() { rested } else { rested.max(deadline) };
        Some(Due { members: group.members.clone(), awaited, deadline, at })
    }

    fn resolve(&mut self, due: &Due, now: Instant) {
        let mut choices = Vec::new();
        for &hero in &due.members {
            let rested_at = now + self.options.pace;
            let seat = self.seat(hero);
            (seat.rested_at, seat.told) = (rested_at, None);
            if let Some(pending) = seat.pending.take() {
                seat.ack = pending.seq;
                choices.push((hero, pending.action));
            }
        }
        self.apply(Input::Round(choices)).expect("these heroes are one group");
        for &hero in &due.awaited {
            let Some(seat) = self.seats.get_mut(&hero) else { continue };
            seat.misses += 1;
            if seat.misses >= MISSES_UNTIL_AWAY {
                self.go_away(hero);
            }
        }
    }

    /// Tells each player of a change in the deadline that it is under.
    fn tell_deadlines(&mut self, rounds: &[Due], now: Instant) {
        let running = || rounds.iter().filter(|due| !due.awaited.is_empty());
        for due in running() {
            let news = Some(Arc::new((due.deadline, due.awaited.clone())));
            let mut untold = due.members.clone();
            untold.retain(|hero| self.seats[hero].told != news);
            if untold.is_empty() {
                continue;
            }
            let names = due.awaited.iter().map(|hero| self.seats[hero].name.clone()).collect();
            let ms = due.deadline.saturating_duration_since(now).as_millis() as u64;
            let message = Arc::new(ServerMessage::Waiting(Waiting::new(names, ms)));
            for hero in untold {
                self.seat(hero).told.clone_from(&news);
                self.tell(hero, Outgoing::Shared(Arc::clone(&message)));
            }
        }
        let told = self.seats.iter().filter(|(_, seat)| seat.told.is_some()).map(|(&hero, _)| hero);
        let is_free = |hero: &ActorId| running().all(|due| !due.members.contains(hero));
        for hero in told.filter(is_free).collect::<Vec<_>>() {
            self.seat(hero).told = None;
            self.tell(hero, ServerMessage::Waiting(Waiting::default()));
        }
    }
}
