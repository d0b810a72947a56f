//! Gets a dungeon's writes into storage. While that fails, play stands still.

use std::sync::Arc;
use std::time::{Duration, Instant};

use deepwarren_protocol::NoticeKind;
use tokio::time::sleep;

use super::DungeonTask;
use crate::cluster::Lease;
use crate::storage::{RunId, StorageError, Stored, Write};

const RETRY: Duration = Duration::from_secs(1);

impl DungeonTask {
    /// Returns whether all that has happened is stored, and so may be shown.
    pub(super) async fn save_records(&mut self) -> bool {
        // Under a lease in doubt, even what has not changed may be out of date. An empty write finds out.
        if self.live.host.records.is_empty()
            && self.registration.lease.as_ref().is_none_or(Lease::is_safe)
        {
            return true;
        }
        let Some((run, writes)) = self.live.take_writes() else { return true };
        let closes_segment = writes.iter().any(Write::closes_segment);
        let saved = self.save(run, writes.into()).await;
        if closes_segment {
            self.context.renderer.segment_closed();
        }
        saved
    }

    pub(super) async fn save_checkpoint(&mut self) {
        if !self.has_lost_lease()
            && let Some((run, write)) = self.live.take_checkpoint()
        {
            // The journal holds all that this does, so a failure loses nothing.
            if let Err(cause) = self.write(run, Arc::new([write])).await {
                self.context.metrics.storage_failures.inc();
                tracing::warn!(dungeon = self.live.name(), %cause, "no checkpoint was written");
            }
            self.context.renderer.segment_closed();
        }
    }

    /// Tries until it works, or the dungeon must close.
    async fn save(&mut self, run: RunId, writes: Arc<[Write]>) -> bool {
        let began = Instant::now();
        let Err(cause) = self.write(run, Arc::clone(&writes)).await else {
            self.context.metrics.write_seconds.observe(began.elapsed().as_secs_f64());
            return true;
        };
        // Boxed, so that every dungeon does not hold room for it.
        !self.must_close.is_cancelled() && Box::pin(self.pause(run, writes, cause, began)).await
    }

    /// Returns whether the writes were made in the end.
    async fn pause(
        &mut self,
        run: RunId,
        writes: Arc<[Write]>,
        cause: StorageError,
        since: Instant,
    ) -> bool {
        self.context.metrics.storage_failures.inc();
        self.context.metrics.paused_dungeons.inc();
        tracing::error!(dungeon = self.live.name(), %cause, "cannot save, so play is paused");
        self.live.announce(
            NoticeKind::Paused,
            "The server cannot save just now, so play is paused. Nothing is lost.",
        );
        let mut saved = false;
        while !saved && self.must_close.run_until_cancelled(sleep(RETRY)).await.is_some() {
            saved = self.write(run, Arc::clone(&writes)).await.is_ok();
        }
        self.context.metrics.paused_dungeons.dec();
        if saved {
            tracing::info!(dungeon = self.live.name(), "saved, so play resumes");
            self.live.host.postpone(since.elapsed());
            self.live.announce(NoticeKind::Resumed, "Play goes on.");
        }
        saved
    }

    async fn write(&mut self, run: RunId, writes: Arc<[Write]>) -> Stored<()> {
        let outcome = self.context.store.write(run, self.registration.epoch(), writes).await;
        if let Err(StorageError::LeaseLost) = outcome {
            self.must_close.cancel();
        }
        outcome
    }
}
