//! Gets a dungeon's writes into storage. While that fails, play stands still.

use std::sync::Arc;
use std::time::{Duration, Instant};

use deepwarren_protocol::{Notice, NoticeKind, ServerMessage};

use super::Keeper;
use crate::host::{Host, Record};
use crate::storage::{RunId, Write};

const RETRY: Duration = Duration::from_secs(1);

impl Keeper {
    /// Returns whether all that has happened is stored, and so may be shown.
    pub(super) async fn save_records(&mut self) -> bool {
        let Some(journal) = self.journal.as_mut().filter(|_| !self.host.records.is_empty()) else {
            return true;
        };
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
        let Some(journal) = &mut self.journal else { return };
        if let (run, Some(write)) = (journal.run, journal.checkpoint(self.host.dungeon())) {
            // The journal holds all that this does, so a failure loses nothing.
            if let Err(cause) = self.shared.store.write(run, Arc::new([write])).await {
                self.shared.metrics.storage_failures.inc();
                tracing::warn!(dungeon = self.host.dungeon().name(), %cause, "no checkpoint was written");
            }
            self.shared.archive.segment_closed();
        }
    }

    /// Tries until it works, or the server stops.
    async fn save(&mut self, run: RunId, writes: Arc<[Write]>) -> bool {
        let (shared, began) = (Arc::clone(&self.shared), Instant::now());
        let Err(cause) = shared.store.write(run, Arc::clone(&writes)).await else {
            shared.metrics.write_seconds.observe(began.elapsed().as_secs_f64());
            return true;
        };
        shared.metrics.storage_failures.inc();
        shared.metrics.paused_dungeons.inc();
        tracing::error!(dungeon = self.host.dungeon().name(), %cause, "cannot save, so play is paused");
        self.announce(
            NoticeKind::Paused,
            "The server cannot save just now, so play is paused. Nothing is lost.",
        );
        let mut saved = false;
        while !saved
            && shared.stopping.run_until_cancelled(tokio::time::sleep(RETRY)).await.is_some()
        {
            saved = shared.store.write(run, Arc::clone(&writes)).await.is_ok();
        }
        shared.metrics.paused_dungeons.dec();
        if saved {
            tracing::info!(dungeon = self.host.dungeon().name(), "saved, so play resumes");
            self.host.postpone(began.elapsed());
            self.announce(NoticeKind::Resumed, "Play goes on.");
        }
        saved
    }

    /// Goes ahead of the messages that are held back. Those who have just left or finished are among
    /// the ones kept waiting.
    fn announce(&self, kind: NoticeKind, text: &str) {
        let notice = ServerMessage::Notice(Notice::new(kind, text));
        let waiting = self.host.messages.iter().map(|(outbox, _)| outbox);
        let mut told = Vec::new();
        for outbox in self.host.links().map(|(outbox, _)| outbox).chain(waiting) {
            if !told.contains(&outbox) {
                outbox.send(&notice);
                told.push(outbox);
            }
        }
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
        if let ServerMessage::Ended(ending) = message {
            ending.run = Some(run.to_string());
        }
    }
}
