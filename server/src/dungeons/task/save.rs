//! Gets a dungeon's writes into storage. While that fails, play stands still.

use std::sync::Arc;
use std::time::{Duration, Instant};

use deepwarren_protocol::{Notice, NoticeKind, ServerMessage};
use tokio::time::sleep;

use super::DungeonTask;
use crate::cluster::Lease;
use crate::game::host::{Host, Outgoing, Record};
use crate::storage::{RunId, StorageError, Stored, Write};

const RETRY: Duration = Duration::from_secs(1);

impl DungeonTask {
    /// Returns whether all that has happened is stored, and so may be shown.
    pub(super) async fn save_records(&mut self) -> bool {
        let Some(journal) = &mut self.journal else { return true };
        // Under a lease in doubt, even what has not changed may be old news. An empty write finds out.
        if self.host.records.is_empty()
            && self.registration.lease.as_ref().is_none_or(Lease::is_safe)
        {
            return true;
        }
        name_run(&mut self.host, journal.run);
        let records = std::mem::take(&mut self.host.records);
        let (run, writes) = (journal.run, journal.record(records.into_iter(), self.host.dungeon()));
        let closes_segment = writes.iter().any(Write::closes_segment);
        let saved = self.save(run, writes.into()).await;
        if closes_segment {
            self.shared.archive.segment_closed();
        }
        saved
    }

    pub(super) async fn save_checkpoint(&mut self) {
        let is_ours = !self.has_lost_lease();
        let Some(journal) = self.journal.as_mut().filter(|_| is_ours) else { return };
        if let (run, Some(write)) = (journal.run, journal.checkpoint(self.host.dungeon())) {
            // The journal holds all that this does, so a failure loses nothing.
            if let Err(cause) = self.write(run, Arc::new([write])).await {
                self.shared.metrics.storage_failures.inc();
                tracing::warn!(dungeon = self.host.dungeon().name(), %cause, "no checkpoint was written");
            }
            self.shared.archive.segment_closed();
        }
    }

    /// Tries until it works, or the dungeon must close.
    async fn save(&mut self, run: RunId, writes: Arc<[Write]>) -> bool {
        let began = Instant::now();
        let Err(cause) = self.write(run, Arc::clone(&writes)).await else {
            self.shared.metrics.write_seconds.observe(began.elapsed().as_secs_f64());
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
        self.shared.metrics.storage_failures.inc();
        self.shared.metrics.paused_dungeons.inc();
        tracing::error!(dungeon = self.host.dungeon().name(), %cause, "cannot save, so play is paused");
        self.announce(
            NoticeKind::Paused,
            "The server cannot save just now, so play is paused. Nothing is lost.",
        );
        let mut saved = false;
        while !saved && self.must_close.run_until_cancelled(sleep(RETRY)).await.is_some() {
            saved = self.write(run, Arc::clone(&writes)).await.is_ok();
        }
        self.shared.metrics.paused_dungeons.dec();
        if saved {
            tracing::info!(dungeon = self.host.dungeon().name(), "saved, so play resumes");
            self.host.postpone(since.elapsed());
            self.announce(NoticeKind::Resumed, "Play goes on.");
        }
        saved
    }

    async fn write(&mut self, run: RunId, writes: Arc<[Write]>) -> Stored<()> {
        let outcome = self.shared.store.write(run, self.registration.epoch(), writes).await;
        if let Err(StorageError::LeaseLost) = outcome {
            self.must_close.cancel();
        }
        outcome
    }

    /// Goes ahead of the messages that are held back.
    fn announce(&self, kind: NoticeKind, text: &str) {
        let notice = ServerMessage::Notice(Notice::new(kind, text));
        self.audience()
            .into_iter()
            .chain(self.host.spectators())
            .for_each(|outbox| outbox.send(&notice));
    }
}

/// Puts the run's id in each `ended`. No list has a run with a key, so its players learn it only so.
fn name_run<L>(host: &mut Host<L>, run: RunId) {
    for record in &mut host.records {
        if let Record::Ended(_, ending) = record {
            ending.run = Some(run.to_string());
        }
    }
    for (_, message) in &mut host.messages {
        if let Outgoing::Own(ServerMessage::Ended(ending)) = message {
            ending.run = Some(run.to_string());
        }
    }
}
