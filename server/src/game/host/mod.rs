//! The host of one dungeon: who is seated, what each has chosen, and when a round resolves.
//!
//! It is a state machine that is handed the time and does no I/O. `L` is its link to a connection.

mod actions;
mod allowance;
mod leader;
mod seats;
mod spectators;
mod timing;
mod waiting;

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use deepwarren_protocol::{
    Action, ActorId, Choices, Ended, ErrorCode, ErrorReply, Kind, RejectCode, Rejected,
    ServerMessage, Terms, name_key,
};
use deepwarren_sim::{Delivery, Dungeon, Input, Refusal, SIM_VERSION};

pub(crate) use actions::{lobby_error, lobby_rejection};
use allowance::Allowance;

use super::outgoing::{self, Outgoing, to_json};
use super::recording::Recording;
use crate::storage::{Day, RunId, Settled};

/// The least time between a group's rounds, so that a bot is no faster than a held key.
pub(crate) const PACE: Duration = Duration::from_millis(50);

#[derive(Clone, Copy, Debug)]
pub(crate) struct HostOptions {
    /// How long a round in danger awaits the undecided, and a dropped connection its player.
    pub round_time: Duration,
    pub pace: Duration,
    pub max_heroes: usize,
    /// With one, what happens is recorded for the journal and the replay.
    pub run: Option<RunId>,
    /// Whether every round awaits every hero in the dungeon, so that no race decides anything.
    pub lockstep: bool,
    pub chats_per_minute: u32,
    /// Whether anyone else can find it, so that its terms are worth telling.
    pub named: bool,
    pub has_key: bool,
    /// The day whose daily dungeon it is.
    pub day: Option<Day>,
}

pub(crate) struct Host<L> {
    dungeon: Dungeon,
    options: HostOptions,
    /// One for each hero of a run that is not over. Boxed, as a map makes room for eleven.
    seats: BTreeMap<ActorId, Box<Seat<L>>>,
    /// Those of seats that have gone, for the next that are made.
    spare_allowances: Vec<Allowance>,
    settled: Settled,
    /// What the spectators were last told.
    public_terms: Option<Terms>,
    terms_are_stale: bool,
    choices_are_stale: bool,
    /// Each with the hero that it follows.
    spectators: Vec<(L, ActorId)>,
    /// When a round that is waiting on the clock can resolve.
    next_round: Option<Instant>,
    /// What must be stored before any of `messages` is sent.
    pub records: Vec<Record>,
    pub messages: Vec<(L, Outgoing)>,
    /// What each hero has been sent since this was last taken, whether or not it was connected.
    pub recording: Recording,
    /// Whether what the lobby shows of it may have changed.
    pub listing_is_stale: bool,
}

/// Something that happened, for the journal.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Record {
    /// With the dungeon's fingerprint afterwards.
    Applied(Input, u64),
    /// The run of the player with this name is over.
    Ended(String, Ended),
    Settled(Settled),
}

struct Seat<L> {
    name: String,
    /// Kept for its ending, by which time the hero may be gone.
    class: Option<Kind>,
    link: Option<L>,
    /// The `seq` of the last action applied over that link.
    ack: u64,
    pending: Option<Pending>,
    /// When it goes away, unless its player is back by then.
    away_at: Option<Instant>,
    /// Deadlines missed in a row.
    misses: u32,
    /// The pace: its group's next round is no sooner.
    rested_at: Instant,
    allowance: Allowance,
    /// These three are what its player was last told.
    told: Option<Arc<waiting::Wait>>,
    choices: Choices,
    terms: Option<Terms>,
}

struct Pending {
    seq: u64,
    action: Action,
    /// When its clock started. An automatic action starts none.
    since: Option<Instant>,
    chosen_at: Instant,
}

impl<L> Seat<L> {
    fn new(name: &str, class: Option<Kind>, now: Instant) -> Self {
        let (link, pending, away_at, told) = (None, None, None, None);
        Self {
            name: name.to_owned(),
            class,
            link,
            ack: 0,
            pending,
            away_at,
            misses: 0,
            rested_at: now,
            allowance: Allowance::new(now),
            told,
            choices: Choices::default(),
            terms: None,
        }
    }
}

impl<L: Clone + PartialEq> Host<L> {
    /// The heroes of a restored dungeon count as disconnected from `now`.
    pub fn new(dungeon: Dungeon, options: HostOptions, settled: Settled, now: Instant) -> Self {
        let seat = |(id, name)| {
            let away_at = (!dungeon.is_away(id)).then_some(now + options.round_time);
            (id, Box::new(Seat { away_at, ..Seat::new(name, dungeon.class_of(id), now) }))
        };
        let seats = dungeon.heroes().map(seat).collect();
        let mut host = Self {
            dungeon,
            options,
            seats,
            spare_allowances: Vec::new(),
            settled,
            public_terms: None,
            terms_are_stale: false,
            choices_are_stale: false,
            spectators: Vec::new(),
            next_round: None,
            records: Vec::new(),
            messages: Vec::new(),
            recording: Recording::default(),
            listing_is_stale: true,
        };
        if host.dungeon.is_legacy() {
            // Only a dungeon that is over refuses it.
            let _ = host.apply(Input::Upgrade);
        }
        if host.settled.provide_invite(options.has_key) {
            host.records.push(Record::Settled(host.settled.clone()));
        }
        host
    }

    pub fn dungeon(&self) -> &Dungeon {
        &self.dungeon
    }

    /// Each connected player's link and name.
    pub fn links(&self) -> impl Iterator<Item = (&L, &str)> {
        self.seats.values().filter_map(|seat| Some((seat.link.as_ref()?, seat.name.as_str())))
    }

    /// Sends a player's chat or ping to everyone connected.
    pub fn relay(&mut self, link: &L, message: ServerMessage, now: Instant) {
        let Some(hero) = self.hero_of(link) else {
            return self.send(link, lobby_error());
        };
        let limit = self.options.chats_per_minute;
        if self.seat(hero).allowance.spend_chat(limit, now) {
            return self.broadcast(message);
        }
        let why = format!("too fast: the limit is {limit} chats and pings a minute");
        self.answer(hero, ErrorReply::new(ErrorCode::RateLimited, why));
    }

    fn broadcast(&mut self, message: ServerMessage) {
        let message = Outgoing::from(message);
        let links = self.seats.values().filter_map(|seat| seat.link.clone());
        let links = links.chain(self.spectators.iter().map(|(link, _)| link.clone()));
        self.messages.extend(links.map(|link| (link, message.clone())));
    }

    /// The only way in which the host changes its dungeon.
    fn apply(&mut self, input: Input) -> Result<(), Refusal> {
        let copy = self.options.run.map(|_| input.clone());
        self.terms_are_stale |= !matches!(input, Input::Round(_) | Input::Free(..));
        self.choices_are_stale = true;
        let deliveries = self.dungeon.apply(input)?;
        let joiner = copy.as_ref().and_then(Input::joiner).map(str::to_owned);
        let record = |input| Record::Applied(input, self.dungeon.fingerprint_for(SIM_VERSION));
        self.records.extend(copy.map(record));
        deliveries.into_iter().for_each(|delivery| self.deliver(delivery));
        joiner.iter().for_each(|name| self.recording.add_briefing(&self.dungeon, name));
        Ok(())
    }

    fn deliver(&mut self, Delivery { to, message, .. }: Delivery) {
        if let ServerMessage::Ended(ending) = message {
            return self.end_run(to, ending);
        }
        self.listing_is_stale |= matches!(message, ServerMessage::Floor(_));
        let mut json = to_json(&message);
        if self.options.run.is_some() {
            self.recording.add(to, &json);
        }
        outgoing::acknowledge(&mut json, self.seats.get(&to).map_or(0, |seat| seat.ack));
        self.tell(to, Outgoing(json));
    }

    fn end_run(&mut self, hero: ActorId, mut ending: Ended) {
        // No list has a run with a key, so its players learn its id only so.
        if let Some(run) = self.options.run {
            ending.run = Some(run.to_string());
            ending.class = self.seats.get(&hero).and_then(|seat| seat.class.clone());
        }
        self.drop_pending(hero, RejectCode::Cancelled, "the run is over");
        self.tell(hero, ServerMessage::Ended(ending.clone()));
        self.spectators.retain(|(_, followed)| *followed != hero);
        self.terms_are_stale = true;
        let Some(seat) = self.seats.remove(&hero) else { return };
        let Seat { name, allowance, .. } = *seat;
        self.spare_allowances.push(allowance);
        if self.options.run.is_some() {
            self.recording.add_ending(hero, &name, &ending);
            self.records.push(Record::Ended(name, ending));
        }
    }

    /// Tells its player and those who watch it.
    fn tell(&mut self, hero: ActorId, message: impl Into<Outgoing>) {
        let message = message.into();
        let following = self.spectators.iter().filter(|(_, followed)| *followed == hero);
        self.messages.extend(following.map(|(link, _)| (link.clone(), message.clone())));
        self.answer(hero, message);
    }

    /// For rejections and errors, which concern only the player's own connection.
    fn answer(&mut self, hero: ActorId, message: impl Into<Outgoing>) {
        let link = self.seats.get(&hero).and_then(|seat| seat.link.clone());
        self.messages.extend(link.map(|link| (link, message.into())));
    }

    fn send(&mut self, link: &L, message: impl Into<Outgoing>) {
        self.messages.push((link.clone(), message.into()));
    }

    /// Takes back a hero's pending action, with the one answer that it is owed.
    fn drop_pending(&mut self, hero: ActorId, code: RejectCode, why: &str) -> Option<Pending> {
        let pending = self.seats.get_mut(&hero)?.pending.take()?;
        self.choices_are_stale = true;
        self.answer(hero, ServerMessage::Rejected(Rejected::new(pending.seq, code, why)));
        Some(pending)
    }

    fn hero_of(&self, link: &L) -> Option<ActorId> {
        self.seats.iter().find(|(_, seat)| seat.link.as_ref() == Some(link)).map(|(&hero, _)| hero)
    }

    /// In any letter case.
    fn hero_named(&self, name: &str) -> Option<ActorId> {
        let key = name_key(name);
        self.seats.iter().find(|(_, seat)| name_key(&seat.name) == key).map(|(&hero, _)| hero)
    }

    fn seat(&mut self, hero: ActorId) -> &mut Seat<L> {
        self.seats.get_mut(&hero).expect("every hero of a live run has a seat")
    }
}

#[cfg(test)]
mod tests;
