//! When a round resolves, and when a hero is away.
//!
//! Nothing is kept for a group. Each pending action knows when its clock started, and each seat its
//! own pace, so groups can merge and split at any moment.

use std::time::{Duration, Instant};

use deepwarren_protocol::{ActorId, Choices};
use deepwarren_sim::{Group, Input};

use super::Host;

const MISSES_UNTIL_AWAY: u32 = 2;
/// A learner may stop to train between two steps.
const LOCKSTEP_TIME: Duration = Duration::from_secs(3600);

/// A round for which somebody has chosen.
pub(super) struct Due {
    pub members: Vec<ActorId>,
    /// The heroes that it would wait for.
    pub awaited: Vec<ActorId>,
    /// When the first chose by hand. Until one does, there is no deadline.
    since: Option<Instant>,
    pub deadline: Option<Instant>,
    at: Option<Instant>,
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
        while let Some(due) = rounds.iter().find(|due| due.at.is_some_and(|at| at <= now)) {
            self.resolve(due, now);
            rounds = self.rounds_chosen();
            // In lockstep, the groups that have had this round do not hold up the rest.
            if self.options.lockstep && all_have_chosen {
                rounds.iter_mut().for_each(|due| (due.awaited, due.at) = (Vec::new(), Some(now)));
            }
        }
        self.next_round = rounds.iter().filter_map(|due| due.at).min();
        if !rounds.is_empty() || self.seats.values().any(|seat| seat.told.is_some()) {
            self.tell_waits(&rounds, now);
        }
        let shows_choices = || self.seats.values().any(|seat| !seat.choices.heroes.is_empty());
        if self.choices_are_stale && (self.seats.len() > 1 || shows_choices()) {
            self.choices_are_stale = false;
            self.tell_choices(&rounds);
        }
        if std::mem::take(&mut self.terms_are_stale) {
            self.listing_is_stale = true;
            self.tell_terms();
        }
    }

    /// When something next falls due, if nothing else happens.
    pub fn next_wake(&self) -> Option<Instant> {
        self.seats.values().filter_map(|seat| seat.away_at).chain(self.next_round).min()
    }

    /// Gives back the time for which play stood still.
    pub fn postpone(&mut self, by: Duration) {
        for seat in self.seats.values_mut() {
            let pending = seat.pending.iter_mut();
            let times = pending.flat_map(|it| it.since.iter_mut().chain([&mut it.chosen_at]));
            times.chain(&mut seat.away_at).for_each(|at| *at += by);
        }
    }

    fn rounds_chosen(&self) -> Vec<Due> {
        if self.seats.values().all(|seat| seat.pending.is_none()) {
            return Vec::new();
        }
        // Alone, it is its own group and waits for nobody. Most dungeons are so.
        if let (1, Some((&hero, seat))) = (self.seats.len(), self.seats.first_key_value()) {
            let (members, at) = (vec![hero], Some(seat.rested_at));
            let since = seat.pending.as_ref().and_then(|it| it.since);
            return vec![Due { members, awaited: Vec::new(), since, deadline: None, at }];
        }
        let groups = self.dungeon.groups();
        groups.iter().filter_map(|group| self.due(group, &groups)).collect()
    }

    fn due(&self, group: &Group, all: &[Group]) -> Option<Due> {
        let seats = || group.members.iter().map(|hero| &self.seats[hero]);
        seats().find(|seat| seat.pending.is_some())?;
        let since = seats().filter_map(|seat| seat.pending.as_ref()?.since).min();
        let rested = seats().map(|seat| seat.rested_at).max()?;
        let waits_for = match group.in_danger {
            _ if self.options.lockstep => all,
            true => std::slice::from_ref(group),
            false => &[],
        };
        let playing = waits_for.iter().flat_map(|group| group.playing.iter().copied());
        let awaited: Vec<_> = playing.filter(|hero| self.seats[hero].pending.is_none()).collect();
        let time = |hero| match self.options.lockstep {
            true => LOCKSTEP_TIME,
            false => self.seats[hero].allowance.time(self.round_time()),
        };
        let deadline = since.zip(awaited.iter().map(time).max()).map(|(since, time)| since + time);
        let at = if awaited.is_empty() { Some(rested) } else { deadline.map(|it| it.max(rested)) };
        Some(Due { members: group.members.clone(), awaited, since, deadline, at })
    }

    fn resolve(&mut self, due: &Due, now: Instant) {
        let (mut choices, round_time) = (Vec::new(), self.round_time());
        for &hero in &due.members {
            let rested_at = now + self.options.pace;
            let seat = self.seat(hero);
            (seat.rested_at, seat.told, seat.choices) = (rested_at, None, Choices::default());
            let missed_at = due.awaited.contains(&hero).then_some(now);
            let waited_until = seat.pending.as_ref().map(|it| it.chosen_at).or(missed_at);
            let waited = waited_until.zip(due.since).map(|(until, since)| until - since);
            seat.allowance.charge(waited.unwrap_or_default(), round_time);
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
}
