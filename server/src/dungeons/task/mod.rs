//! The one task of each dungeon: it feeds requests and the time to the host, stores what happened,
//! and only then lets the messages out.

pub(super) mod open;
mod save;

use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::{Duration, Instant};

use deepwarren_protocol::{ErrorCode, ErrorReply, Listing, ServerMessage, close};
use futures_util::FutureExt;
use tokio::time::sleep_until;
use tokio_util::sync::CancellationToken;

use super::request::{self, Admission, AdmissionRequest, Purpose, Request};
use crate::app::shared::Shared;
use crate::dungeons::Registration;
use crate::dungeons::outbox::{Outbox, to_json};
use crate::game::host::{Host, Outgoing};
use crate::game::journal::Journal;
use crate::storage::Access;

/// How long a dungeon that has just opened waits for its first player.
const FIRST_WAIT: Duration = Duration::from_secs(5);
/// The longest that a stored dungeon stays in memory with nobody connected.
const LINGER: Duration = Duration::from_secs(30);
/// A practice dungeon whose step takes longer than this then rests three times as long.
const SLOW_STEP: Duration = Duration::from_millis(5);
/// The most requests that share one write.
const BATCH: usize = 32;

struct DungeonTask {
    shared: Arc<Shared>,
    registration: Registration,
    /// When the server stops, or the lease is lost.
    must_close: CancellationToken,
    host: Host<Outbox>,
    access: Access,
    /// None for a practice dungeon.
    journal: Option<Journal>,
    /// When it leaves memory, while nobody is connected.
    closes_at: Option<Instant>,
    /// Answers that must not overtake the host's messages.
    replies: Vec<Box<dyn FnOnce() + Send>>,
    listing_is_stale: bool,
}

impl DungeonTask {
    async fn run(mut self) {
        if AssertUnwindSafe(self.keep()).catch_unwind().await.is_err() {
            self.shared.metrics.dungeon_failures.inc();
            tracing::error!(
                dungeon = self.host.dungeon().name(),
                "the dungeon panicked, and is closed"
            );
            self.registration.release_name();
            let message =
                "this dungeon failed; if it is stored, join it again to go on from your last view";
            for (outbox, _) in self.host.links() {
                outbox.refuse(ErrorReply::new(ErrorCode::Internal, message));
            }
        }
        if self.has_lost_lease() {
            self.registration.release_name();
            for outbox in self.audience().into_iter().chain(self.host.spectators()) {
                outbox.close(close::MOVED, "your dungeon has moved to another node");
            }
        }
        self.host.spectators().for_each(|outbox| outbox.send(&ServerMessage::Left));
        request::close_inbox(self.registration).await;
    }

    async fn keep(&mut self) {
        let must_close = self.must_close.clone().cancelled_owned();
        let alarm = sleep_until(Instant::now().into());
        tokio::pin!(must_close, alarm);
        let mut requests = Vec::new();
        while !self.host.dungeon().is_over() {
            let wake = self.host.next_wake().into_iter().chain(self.closes_at).min();
            if let Some(wake) = wake.filter(|&wake| alarm.deadline() != wake.into()) {
                alarm.as_mut().reset(wake.into());
            }
            tokio::select! {
                biased;
                () = &mut must_close => break,
                taken = self.registration.inbox.recv_many(&mut requests, BATCH) => if taken == 0 { break },
                () = &mut alarm, if wake.is_some() => {}
            }
            let now = Instant::now();
            if requests.is_empty() && self.closes_at.is_some_and(|at| at <= now) {
                break;
            }
            self.host.advance(now);
            for request in requests.drain(..) {
                let began = Instant::now();
                self.handle(request, began);
                self.host.advance(began);
                if self.journal.is_none() && began.elapsed() > SLOW_STEP {
                    tokio::time::sleep(3 * began.elapsed()).await;
                }
            }
            if !self.save_records().await {
                return;
            }
            if !self.release() {
                break;
            }
        }
        self.save_checkpoint().await;
    }

    fn has_lost_lease(&self) -> bool {
        self.must_close.is_cancelled() && !self.shared.stopping.is_cancelled()
    }

    /// The players, with those who have just left or finished and are still owed messages.
    fn audience(&self) -> Vec<&Outbox> {
        let mut audience: Vec<_> = self.host.links().map(|(outbox, _)| outbox).collect();
        for (outbox, _) in &self.host.messages {
            if !audience.contains(&outbox) {
                audience.push(outbox);
            }
        }
        audience
    }

    fn handle(&mut self, request: Request, now: Instant) {
        self.listing_is_stale |= !matches!(request, Request::Act(..));
        let host = &mut self.host;
        match request {
            Request::AdmissionRequest(knock) => self.answer(knock),
            Request::Join { outbox, name, reply } if !host.dungeon().is_over() => {
                let joined = host.join(&outbox, &name, now);
                self.replies.push(Box::new(|| drop(reply.send(joined))));
            }
            // Left unanswered, so that the connection tries the name again.
            Request::Join { reply, .. } => self.replies.push(Box::new(|| drop(reply))),
            Request::Watch { outbox, hero, reply } => {
                let watching = host.watch(&outbox, hero.as_deref());
                self.replies.push(Box::new(|| drop(reply.send(watching))));
            }
            Request::Act(outbox, act) => host.act(&outbox, act, now),
            Request::Cancel(outbox) => host.cancel(&outbox),
            Request::Relay(outbox, message) => host.relay(&outbox, message),
            Request::Leave { outbox, abandon, reply } => {
                let had_hero = host.leave(&outbox, abandon);
                self.replies.push(Box::new(move || reply.send(had_hero).unwrap_or_default()));
            }
            Request::Disconnect(outbox) => host.disconnect(&outbox, now),
        }
    }

    fn answer(&self, AdmissionRequest { name, purpose, reply }: AdmissionRequest) {
        // The player may have gone.
        let _ = reply.send(self.admission(&name, &purpose));
    }

    fn admission(&self, name: &str, purpose: &Purpose) -> Result<Admission, ErrorReply> {
        let is_member = self.host.has_hero(name);
        match purpose {
            Purpose::Resume if !is_member => return Err(request::no_hero()),
            Purpose::Play | Purpose::Resume => self.host.admits(name)?,
            Purpose::Watch(hero) => drop(self.host.hero_to_watch(hero.as_deref())?),
        }
        Ok(Admission {
            practice: self.journal.is_none(),
            lock: self.access.lock.filter(|_| !is_member),
        })
    }

    /// Sends what the host has to say. Returns whether the dungeon stays in memory.
    fn release(&mut self) -> bool {
        let deserted = self.host.links().next().is_none();
        let was_visited = self.host.dungeon().heroes().next().is_some();
        let stays =
            !self.host.dungeon().is_over() && (self.journal.is_some() || !deserted || !was_visited);
        if !stays {
            // Before anyone hears of the end, since they may reuse the name at once.
            self.registration.release_name();
        }
        let descended =
            self.host.messages.iter().any(|(_, it)| matches!(**it, ServerMessage::Floor(_)));
        if std::mem::take(&mut self.listing_is_stale) || descended {
            self.registration.publish(|| self.listing(), self.access.listed);
        }
        self.send_messages();
        self.replies.drain(..).for_each(|reply| reply());
        // A little longer than it takes the last hero to go away.
        let linger = || {
            Instant::now()
                + (self.shared.settings.round_time + Duration::from_millis(100)).min(LINGER)
        };
        self.closes_at = deserted.then(|| self.closes_at.unwrap_or_else(linger));
        stays
    }

    fn send_messages(&mut self) {
        let mut latest: Option<(Arc<ServerMessage>, String)> = None;
        for (outbox, message) in self.host.messages.drain(..) {
            match message {
                Outgoing::Own(message) => outbox.send(&message),
                Outgoing::Shared(message) => {
                    latest.take_if(|(written, _)| !Arc::ptr_eq(written, &message));
                    let write = || (Arc::clone(&message), to_json(&message));
                    outbox.send_json(latest.get_or_insert_with(write).1.clone());
                }
            }
        }
    }

    fn listing(&self) -> Listing {
        let (mut listing, dungeon) = (Listing::default(), self.host.dungeon());
        (listing.dungeon, listing.depth) = (dungeon.name().to_owned(), dungeon.depth());
        listing.heroes = self.host.links().map(|(_, name)| name.to_owned()).collect();
        (listing.room, listing.practice) = (self.host.room(), self.journal.is_none());
        listing
    }
}
