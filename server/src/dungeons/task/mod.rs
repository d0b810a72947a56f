//! The one task of each dungeon: it feeds it requests and the time, stores what happened, and only
//! then lets the messages out.

mod save;

use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::{Duration, Instant};

use deepwarren_protocol::{ErrorCode, ErrorReply, ServerMessage, close};
use futures_util::FutureExt;
use tokio::time::sleep_until;
use tokio_util::sync::CancellationToken;

use super::Registration;
use super::live::LiveDungeon;
use crate::cluster::Lease;
use crate::primitives::Metrics;
use crate::replay::Renderer;
use crate::storage::Store;

/// How long a dungeon that has just opened waits for its first player.
const FIRST_WAIT: Duration = Duration::from_secs(5);
/// The longest that a stored dungeon stays in memory with nobody connected.
const LINGER: Duration = Duration::from_secs(30);
/// A practice dungeon whose step takes longer than this then rests three times as long.
const SLOW_STEP: Duration = Duration::from_millis(5);
/// The most requests that share one write.
const BATCH: usize = 32;

/// What the tasks of all dungeons use.
pub(crate) struct TaskContext {
    pub store: Store,
    pub renderer: Arc<Renderer>,
    pub metrics: Arc<Metrics>,
    pub round_time: Duration,
    pub stopping: CancellationToken,
}

pub(super) struct DungeonTask {
    context: Arc<TaskContext>,
    registration: Registration,
    live: LiveDungeon,
    /// When the server stops, or the lease is lost.
    must_close: CancellationToken,
    /// When it leaves memory, while nobody is connected.
    closes_at: Option<Instant>,
}

impl DungeonTask {
    pub fn new(context: Arc<TaskContext>, registration: Registration, live: LiveDungeon) -> Self {
        // Its own child, since all dungeons would otherwise poll one lock.
        let must_close =
            registration.lease.as_ref().map_or(&context.stopping, Lease::ended).child_token();
        Self {
            context,
            registration,
            live,
            must_close,
            closes_at: Some(Instant::now() + FIRST_WAIT),
        }
    }

    pub async fn run(mut self) {
        if AssertUnwindSafe(self.serve()).catch_unwind().await.is_err() {
            self.context.metrics.dungeon_failures.inc();
            tracing::error!(dungeon = self.live.name(), "the dungeon panicked, and is closed");
            self.registration.release_name();
            let message =
                "this dungeon failed; if it is stored, join it again to go on from your last view";
            for (outbox, _) in self.live.host.links() {
                outbox.refuse(ErrorReply::new(ErrorCode::Internal, message));
            }
        }
        if self.has_lost_lease() {
            self.registration.release_name();
            for outbox in self.live.audience().into_iter().chain(self.live.host.spectators()) {
                outbox.close(close::MOVED, "your dungeon has moved to another node");
            }
        }
        self.live.host.spectators().for_each(|outbox| outbox.send(&ServerMessage::Left));
        self.registration.close().await;
    }

    async fn serve(&mut self) {
        let must_close = self.must_close.clone().cancelled_owned();
        let alarm = sleep_until(Instant::now().into());
        tokio::pin!(must_close, alarm);
        let mut requests = Vec::new();
        while !self.live.host.dungeon().is_over() {
            let wake = self.live.host.next_wake().into_iter().chain(self.closes_at).min();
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
            self.live.host.advance(now);
            for request in requests.drain(..) {
                let began = Instant::now();
                self.live.on_request(request, began);
                self.live.host.advance(began);
                if self.live.is_practice() && began.elapsed() > SLOW_STEP {
                    tokio::time::sleep(3 * began.elapsed()).await;
                }
            }
            if !self.save_records().await {
                return;
            }
            if !self.live.release(&mut self.registration) {
                break;
            }
            self.schedule_close();
        }
        self.save_checkpoint().await;
    }

    fn schedule_close(&mut self) {
        // A little longer than it takes the last hero to go away.
        let linger = (self.context.round_time + Duration::from_millis(100)).min(LINGER);
        let deserted = self.live.is_deserted();
        self.closes_at =
            deserted.then(|| self.closes_at.unwrap_or_else(|| Instant::now() + linger));
    }

    fn has_lost_lease(&self) -> bool {
        self.must_close.is_cancelled() && !self.context.stopping.is_cancelled()
    }
}
