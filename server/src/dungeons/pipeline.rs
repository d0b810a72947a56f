//! What a dungeon has done and is not stored yet, and the messages that wait for that.
//!
//! One commit of a dungeon is with the database at a time, and the next gathers meanwhile. So a
//! failure leaves no gap in the journal.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use deepwarren_protocol::Listing;
use prometheus_client::metrics::gauge::Gauge;
use tokio::sync::{Notify, oneshot};
use tokio_util::sync::CancellationToken;

use super::Registration;
use super::outbox::Outbox;
use crate::cluster::Lease;
use crate::primitives::{Metrics, lock};
use crate::replay::Renderer;
use crate::storage::{Receipt, RunId, StorageError, Store, Stored, Write};

/// With so many writes and messages waiting, a dungeon's callers wait too.
const MOST_WAITING: usize = 128;
/// A commit that takes longer has stalled.
const STALL: Duration = Duration::from_millis(250);

/// What all dungeons use.
pub(crate) struct DungeonContext {
    pub store: Store,
    pub renderer: Arc<Renderer>,
    pub metrics: Arc<Metrics>,
    pub round_time: Duration,
    pub stopping: CancellationToken,
}

/// Something that must not get out before the writes ahead of it are stored.
pub(super) enum Held {
    Message(Outbox, String),
    /// With whether the public may see it.
    Listing(Box<Listing>, bool),
    /// Frees the dungeon's name.
    NameRelease,
    Reply(oneshot::Sender<()>),
    /// The end of a pause.
    Resumption(#[expect(dead_code, reason = "it is only dropped")] PauseCount),
}

/// Counts a dungeon as paused until it is dropped.
pub(super) struct PauseCount(Gauge);

impl Drop for PauseCount {
    fn drop(&mut self) {
        self.0.dec();
    }
}

pub(super) struct Pipeline {
    pub context: Arc<DungeonContext>,
    /// None for a practice dungeon, which waits for nothing.
    run: Option<RunId>,
    queue: Mutex<Queue>,
    /// Wakes the dungeon's task.
    pub alarm: Notify,
    /// Wakes all who wait, when a commit is answered or the dungeon has closed.
    pub progress: Notify,
}

pub(super) struct Queue {
    /// Those that the database does not have yet.
    pub writes: Vec<Write>,
    pub held: VecDeque<Held>,
    pub registration: Registration,
    state: State,
}

enum State {
    Idle,
    /// The first so many of `held` wait for this commit.
    Writing {
        covers: usize,
        since: Instant,
    },
    Failed(Failure),
}

#[derive(Clone)]
pub(super) struct Failure {
    pub cause: StorageError,
    /// When the commit was handed over.
    pub since: Instant,
}

impl Pipeline {
    pub fn new(
        context: Arc<DungeonContext>,
        run: Option<RunId>,
        registration: Registration,
    ) -> Arc<Self> {
        let (writes, held, alarm, progress) = Default::default();
        let queue = Mutex::new(Queue { writes, held, registration, state: State::Idle });
        Arc::new(Self { context, run, queue, alarm, progress })
    }

    pub fn queue(&self) -> MutexGuard<'_, Queue> {
        lock(&self.queue)
    }

    /// Lets `fill` add to the queue, and starts that on its way.
    pub fn push(self: &Arc<Self>, fill: impl FnOnce(&mut Queue)) {
        let mut queue = self.queue();
        fill(&mut queue);
        if matches!(queue.state, State::Idle) {
            self.go_on(&mut queue);
        }
    }

    /// The time for the dungeon. It stands still while players are kept waiting for what they answer.
    pub fn clock(&self, now: Instant) -> Instant {
        match self.queue().state {
            State::Idle => now,
            State::Writing { since, .. } | State::Failed(Failure { since, .. }) => {
                now.min(since + STALL)
            }
        }
    }

    pub fn has_room(&self) -> bool {
        let queue = self.queue();
        queue.writes.len() + queue.held.len() < MOST_WAITING
    }

    /// Waits until the database has answered the commit that it has, if any.
    pub async fn answer(&self) -> Result<(), Failure> {
        let answered = self.progress.notified();
        if matches!(self.queue().state, State::Writing { .. }) {
            answered.await;
        }
        match &self.queue().state {
            State::Failed(failure) => Err(failure.clone()),
            _ => Ok(()),
        }
    }

    /// Waits until all is stored and sent. Nothing may be pushed meanwhile.
    pub async fn drain(&self) -> Result<(), Failure> {
        loop {
            self.answer().await?;
            if matches!(self.queue().state, State::Idle) {
                return Ok(());
            }
        }
    }

    /// After a failure, puts `resumed` ahead of all that is held. False if it is there already.
    pub fn mark_pause(&self, audience: &[Outbox], resumed: &str) -> bool {
        let (held, metrics) = (&mut self.queue().held, &self.context.metrics);
        if matches!(held.front(), Some(Held::Resumption(_))) {
            return false;
        }
        audience.iter().for_each(|it| held.push_front(Held::Message(it.clone(), resumed.into())));
        metrics.storage_failures.inc();
        metrics.paused_dungeons.inc();
        held.push_front(Held::Resumption(PauseCount(metrics.paused_dungeons.clone())));
        true
    }

    /// After a failure.
    pub async fn retry(self: &Arc<Self>) -> Result<(), Failure> {
        self.commit(&mut self.queue());
        self.answer().await
    }

    /// Drops what could not be stored, frees the name, and lets the callers who wait find it closed.
    pub fn abandon(&self) {
        let mut queue = self.queue();
        queue.registration.release_name();
        queue.held.clear();
        self.progress.notify_waiters();
    }

    fn go_on(self: &Arc<Self>, queue: &mut Queue) {
        // Under a lease in doubt, even what has not changed may be out of date. An empty write finds out.
        let is_in_doubt = || !queue.registration.lease.as_ref().is_none_or(Lease::is_safe);
        if !queue.writes.is_empty() || self.run.is_some() && !queue.held.is_empty() && is_in_doubt()
        {
            self.commit(queue);
        } else {
            queue.state = State::Idle;
            queue.release(queue.held.len(), false);
        }
    }

    fn commit(self: &Arc<Self>, queue: &mut Queue) {
        let since = Instant::now();
        queue.state = State::Writing { covers: queue.held.len(), since };
        let run = self.run.expect("only a stored dungeon writes");
        let (epoch, writes) = (queue.registration.epoch(), std::mem::take(&mut queue.writes));
        if let Err((writes, cause)) =
            self.context.store.submit(run, epoch, writes, Arc::clone(self) as _)
        {
            self.fail(queue, writes, Failure { cause, since });
        }
    }

    fn fail(&self, queue: &mut Queue, writes: Vec<Write>, failure: Failure) {
        queue.writes.splice(..0, writes);
        queue.state = State::Failed(failure);
        self.alarm.notify_one();
    }
}

impl Receipt for Pipeline {
    fn receive(self: Arc<Self>, mut writes: Vec<Write>, outcome: Stored<()>) {
        let mut queue = self.queue();
        let State::Writing { covers, since } = queue.state else { return };
        match outcome {
            Ok(()) => {
                self.context.metrics.write_seconds.observe(since.elapsed().as_secs_f64());
                self.context.renderer.note(&writes);
                queue.release(covers, true);
                // Most commits are one input, so that much room is kept for the next.
                if queue.writes.is_empty() && writes.len() == 1 {
                    writes.clear();
                    queue.writes = writes;
                }
                self.go_on(&mut queue);
            }
            Err(cause) => self.fail(&mut queue, writes, Failure { cause, since }),
        }
        drop(queue);
        self.progress.notify_waiters();
    }
}

impl Queue {
    /// Those that are owed messages.
    pub fn audience(&self) -> impl Iterator<Item = &Outbox> {
        self.held.iter().filter_map(|held| match held {
            Held::Message(outbox, _) => Some(outbox),
            _ => None,
        })
    }

    /// From a commit's receipt, messages go straight to their sockets. A caller leaves that to each
    /// connection, which can then write its answers to many requests together.
    fn release(&mut self, count: usize, at_once: bool) {
        let mut released = self.held.drain(..count).peekable();
        while let Some(held) = released.next() {
            match held {
                Held::Message(outbox, text) if at_once => {
                    outbox.add(text);
                    if !matches!(released.peek(), Some(Held::Message(next, _)) if *next == outbox) {
                        outbox.flush();
                    }
                }
                Held::Message(outbox, text) => outbox.send_json(text),
                Held::Listing(listing, listed) => self.registration.publish(*listing, listed),
                Held::NameRelease => self.registration.release_name(),
                // The connection may have gone.
                Held::Reply(reply) => reply.send(()).unwrap_or_default(),
                Held::Resumption(_) => {}
            }
        }
    }
}
