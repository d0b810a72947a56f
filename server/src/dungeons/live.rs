//! A dungeon in memory: it applies a request, and hands what came of it to its pipeline. Nothing here
//! waits.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::{Duration, Instant};

use deepwarren_protocol::{DEFAULT_PACK, Listing};
use tokio::sync::oneshot;

use super::Registration;
use super::outbox::Outbox;
use super::pipeline::{DungeonContext, Held, Pipeline};
use crate::game::host::Host;
use crate::game::journal::Journal;
use crate::game::outgoing::Outgoing;
use crate::storage::{Access, RunId};

/// How long a dungeon that has just opened waits for its first player.
const FIRST_WAIT: Duration = Duration::from_secs(5);
/// The longest that a stored dungeon stays in memory with nobody connected.
const LINGER: Duration = Duration::from_secs(30);

pub(super) struct LiveDungeon {
    pub host: Host<Outbox>,
    pub access: Access,
    pub pipeline: Arc<Pipeline>,
    /// Where its steps are taken, if not on the caller's thread.
    pub lane: Option<tokio::runtime::Handle>,
    /// Answered after the messages of this step.
    pub reply: Option<oneshot::Sender<()>>,
    pub phase: Phase,
    /// None for a practice dungeon.
    journal: Option<Journal>,
    /// When it leaves memory, while nobody is connected.
    closes_at: Option<Instant>,
    /// When its task will next look at it.
    alarm_at: Option<Instant>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Phase {
    Playing,
    /// Storage has failed, so its clock stands at that time.
    Paused(Instant),
    Closing,
    Panicked,
}

impl LiveDungeon {
    pub fn new(
        host: Host<Outbox>,
        access: Access,
        journal: Option<Journal>,
        registration: Registration,
        context: &Arc<DungeonContext>,
    ) -> Self {
        let run = journal.as_ref().map(|journal| journal.run);
        let pipeline = Pipeline::new(Arc::clone(context), run, registration);
        let (lane, reply, phase) = (None, None, Phase::Playing);
        let closes_at = Some(Instant::now() + FIRST_WAIT);
        Self { host, access, pipeline, lane, reply, phase, journal, closes_at, alarm_at: None }
    }

    pub fn name(&self) -> &str {
        self.host.dungeon().name()
    }

    pub fn is_practice(&self) -> bool {
        self.journal.is_none()
    }

    /// None for a practice dungeon.
    pub fn run(&self) -> Option<RunId> {
        self.journal.as_ref().map(|journal| journal.run)
    }

    pub fn is_open(&self) -> bool {
        matches!(self.phase, Phase::Playing | Phase::Paused(_))
    }

    pub fn takes_calls(&self) -> bool {
        self.is_open() && self.pipeline.has_room()
    }

    /// Does what is due, then the request, then what that makes due. None if it panicked.
    pub fn step<T>(
        &mut self,
        now: Instant,
        request: impl FnOnce(&mut Self, Instant) -> T,
    ) -> Option<T> {
        let now = if let Phase::Paused(at) = self.phase { at } else { self.pipeline.clock(now) };
        let answer = catch_unwind(AssertUnwindSafe(|| {
            if self.host.next_wake().is_some_and(|at| at <= now) {
                self.host.advance(now);
            }
            let answer = request(self, now);
            self.host.advance(now);
            self.pass_on(now);
            answer
        }));
        if answer.is_err() {
            self.phase = Phase::Panicked;
        }
        let is_sooner = |at| self.alarm_at.is_none_or(|set| at < set);
        if !self.is_open() || self.next_wake().is_some_and(is_sooner) {
            self.pipeline.alarm.notify_one();
        }
        answer.ok()
    }

    /// Does what is due, and returns when to call this again.
    pub fn keep_time(&mut self, now: Instant) -> Option<Instant> {
        if self.is_open() && self.closes_at.is_some_and(|at| at <= now) {
            self.phase = Phase::Closing;
        } else if self.is_open() && self.next_wake().is_some_and(|at| at <= now) {
            self.step(now, |_, _| ());
        }
        self.alarm_at = self.next_wake();
        self.alarm_at
    }

    /// Leaves no journal tail behind.
    pub fn checkpoint(&mut self) {
        if let Some(journal) = &mut self.journal {
            self.pipeline.push(|queue| journal.checkpoint(&mut self.host, &mut queue.writes));
        }
    }

    /// The players and spectators, with those who have just left or finished and are owed messages.
    pub fn audience(&self) -> Vec<Outbox> {
        let (queue, mut audience) = (self.pipeline.queue(), Vec::new());
        let links = self.host.links().map(|(outbox, _)| outbox).chain(self.host.spectators());
        for outbox in links.chain(queue.audience()) {
            if !audience.contains(outbox) {
                audience.push(outbox.clone());
            }
        }
        audience
    }

    fn next_wake(&self) -> Option<Instant> {
        self.host.next_wake().into_iter().chain(self.closes_at).min()
    }

    fn pass_on(&mut self, now: Instant) {
        let is_deserted = self.host.links().next().is_none();
        let was_visited = || self.host.dungeon().heroes().next().is_some();
        let ends =
            self.host.dungeon().is_over() || self.is_practice() && is_deserted && was_visited();
        // A little longer than it takes the last hero to go away.
        let linger = || (self.pipeline.context.round_time + Duration::from_millis(100)).min(LINGER);
        self.closes_at = is_deserted.then(|| self.closes_at.unwrap_or_else(|| now + linger()));
        let listing = std::mem::take(&mut self.host.listing_is_stale).then(|| self.listing());
        self.pipeline.push(|queue| {
            if let Some(journal) = &mut self.journal {
                journal.record(&mut self.host, &mut queue.writes);
            }
            // Before anyone is told of the end, since they may reuse the name at once.
            queue.held.extend(ends.then_some(Held::NameRelease));
            queue.held.extend(listing.map(|it| Held::Listing(it.into(), self.access.listed)));
            let messages = self.host.messages.drain(..);
            queue.held.extend(messages.map(|(outbox, Outgoing(json))| Held::Message(outbox, json)));
            queue.held.extend(self.reply.take().map(Held::Reply));
        });
        if ends {
            self.phase = Phase::Closing;
        }
    }

    fn listing(&self) -> Listing {
        let (mut listing, dungeon) = (Listing::default(), self.host.dungeon());
        (listing.dungeon, listing.depth) = (dungeon.name().to_owned(), dungeon.depth());
        listing.heroes = self.host.links().map(|(_, name)| name.to_owned()).collect();
        (listing.practice, listing.daily) = (self.is_practice(), self.access.day.is_some());
        listing.room = if listing.daily { 0 } else { self.host.room() };
        listing.locked = self.host.settled().locked;
        if dungeon.pack().name() != DEFAULT_PACK {
            listing.pack = dungeon.pack().name().to_owned();
        }
        listing
    }
}
