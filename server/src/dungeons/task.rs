//! The one task of each dungeon. It keeps its deadlines, pauses it while storage fails, and closes it.

use std::sync::Arc;
use std::time::{Duration, Instant};

use deepwarren_protocol::{
    ErrorCode, ErrorReply, Notice, NoticeKind, Redirect, ServerMessage, close,
};
use tokio::runtime::Handle;
use tokio::time::{sleep, timeout_at};
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use super::DungeonHandle;
use super::live::{LiveDungeon, Phase};
use super::pipeline::{Failure, Pipeline};
use crate::cluster::Lease;
use crate::game::outgoing::to_json;
use crate::storage::StorageError;

const RETRY: Duration = Duration::from_secs(1);

pub(super) struct DungeonTask {
    handle: DungeonHandle,
    pipeline: Arc<Pipeline>,
    /// When the server stops, or the lease is lost.
    must_close: CancellationToken,
}

impl DungeonTask {
    /// Lets the dungeon's callers in.
    pub fn spawn(live: LiveDungeon, tasks: &TaskTracker) {
        let runtime = live.lane.clone().unwrap_or_else(Handle::current);
        let mut guard = live.pipeline.queue().registration.take_guard();
        let (pipeline, handle) = (Arc::clone(&live.pipeline), DungeonHandle::of(&guard));
        let lease_ended = pipeline
            .queue()
            .registration
            .lease
            .as_ref()
            .map(|it| it.ended(!live.is_practice()).clone());
        // Its own child, since all dungeons would otherwise poll one lock.
        let must_close = lease_ended.as_ref().unwrap_or(&pipeline.context.stopping).child_token();
        *guard = Some(live);
        tasks.spawn_on(Self { handle, pipeline, must_close }.run(), &runtime);
    }

    async fn run(self) {
        self.must_close.run_until_cancelled(self.serve()).await;
        // Boxed, so that every dungeon does not hold room for it.
        Box::pin(self.close()).await;
    }

    async fn serve(&self) {
        loop {
            // No deadline falls on a round that its players have not been shown.
            if let Err(failure) = self.pipeline.answer().await
                && !Box::pin(self.pause(failure)).await
            {
                return self.must_close.cancel();
            }
            let keep_time =
                |live: &mut LiveDungeon| (live.keep_time(Instant::now()), live.is_open());
            match self.with(keep_time).await {
                (_, false) => break,
                (Some(at), _) => drop(timeout_at(at.into(), self.pipeline.alarm.notified()).await),
                (None, _) => self.pipeline.alarm.notified().await,
            }
        }
        while let Err(failure) = self.pipeline.drain().await {
            if !Box::pin(self.pause(failure)).await {
                return self.must_close.cancel();
            }
        }
    }

    async fn with<T>(&self, work: impl FnOnce(&mut LiveDungeon) -> T) -> T {
        work(self.handle.lock().await.as_mut().expect("only this task closes it"))
    }

    /// Tries until the writes are made. False if the lease is lost.
    async fn pause(&self, mut failure: Failure) -> bool {
        let since = failure.since;
        while !matches!(failure.cause, StorageError::LeaseLost) {
            self.with(|live| self.announce_pause(live, &failure.cause)).await;
            sleep(RETRY).await;
            let Err(next) = self.pipeline.retry().await else {
                self.with(|live| resume(live, since)).await;
                return true;
            };
            failure = next;
        }
        false
    }

    fn announce_pause(&self, live: &mut LiveDungeon, cause: &StorageError) {
        if live.phase == Phase::Playing {
            live.phase = Phase::Paused(Instant::now());
        }
        let (audience, notice) =
            (live.audience(), |kind, text| ServerMessage::Notice(Notice::new(kind, text)));
        if self
            .pipeline
            .mark_pause(&audience, &to_json(&notice(NoticeKind::Resumed, "Play goes on.")))
        {
            tracing::error!(dungeon = live.name(), %cause, "cannot save, so play is paused");
            let text = "The server cannot save just now, so play is paused. Nothing is lost.";
            audience.iter().for_each(|outbox| outbox.send(&notice(NoticeKind::Paused, text)));
        }
    }

    async fn close(&self) {
        let (mut guard, metrics) = (self.handle.lock().await, &self.pipeline.context.metrics);
        let mut live = guard.take().expect("only this task closes it");
        let has_lost_lease =
            self.must_close.is_cancelled() && !self.pipeline.context.stopping.is_cancelled();
        if self.pipeline.drain().await.is_ok() && !has_lost_lease && live.phase != Phase::Panicked {
            live.checkpoint();
            // The journal holds all that this does, so a failure loses nothing.
            if let Err(Failure { cause, .. }) = self.pipeline.drain().await {
                metrics.storage_failures.inc();
                tracing::warn!(dungeon = live.name(), %cause, "no checkpoint was written");
            }
        }
        let audience = live.audience();
        self.pipeline.abandon();
        if live.phase == Phase::Panicked {
            metrics.dungeon_failures.inc();
            tracing::error!(dungeon = live.name(), "the dungeon panicked, and is closed");
            let message =
                "this dungeon failed; if it is stored, join it again to go on from your last view";
            for (outbox, _) in live.host.links() {
                outbox.refuse(ErrorReply::new(ErrorCode::Internal, message));
            }
        }
        if has_lost_lease {
            let next = self.pipeline.queue().registration.lease.as_ref().and_then(Lease::next_node);
            for outbox in audience {
                next.iter()
                    .for_each(|url| outbox.send(&ServerMessage::Redirect(Redirect::new(url))));
                outbox.close(close::MOVED, "your dungeon has moved to another node");
            }
        }
        live.host.spectators().for_each(|outbox| outbox.send(&ServerMessage::Left));
    }
}

impl Drop for DungeonTask {
    /// Even after a panic, no caller waits for ever.
    fn drop(&mut self) {
        self.pipeline.abandon();
    }
}

fn resume(live: &mut LiveDungeon, since: Instant) {
    tracing::info!(dungeon = live.name(), "saved, so play resumes");
    if let Phase::Paused(_) = live.phase {
        live.phase = Phase::Playing;
        live.host.postpone(since.elapsed());
    }
}
