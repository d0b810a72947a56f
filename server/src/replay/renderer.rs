//! The task that renders closed segments, and stores the result in their place.

use std::sync::Arc;
use std::time::Duration;

use futures_util::future::join_all;
use prometheus_client::metrics::counter::Counter;
use tokio::sync::{Mutex, Notify};
use tokio_util::sync::CancellationToken;

use super::{Leaderboards, render};
use crate::storage::{ClosedSegment, Packs, Store, Stored, Write};

/// For segments that could not be stored at first, or that another node has left.
const LOOK_EVERY: Duration = Duration::from_secs(10);
/// One at a time, the waits for the database would leave a busy server ever further behind.
const TOGETHER: usize = 4;

pub(crate) struct Renderer {
    store: Store,
    packs: Arc<Packs>,
    leaderboards: Arc<Leaderboards>,
    mismatches: Counter,
    stopping: CancellationToken,
    work_waits: Notify,
    /// Whose turn it is to render, so that no segment is done twice.
    rendering: Mutex<()>,
    /// Held while a segment is played again, since each thread that does so keeps megabytes.
    replaying: Mutex<()>,
}

impl Renderer {
    pub fn new(
        store: Store,
        packs: Arc<Packs>,
        leaderboards: Arc<Leaderboards>,
        mismatches: Counter,
        stopping: CancellationToken,
    ) -> Arc<Self> {
        let (work_waits, rendering, replaying) = Default::default();
        Arc::new(Self {
            store,
            packs,
            leaderboards,
            mismatches,
            stopping,
            work_waits,
            rendering,
            replaying,
        })
    }

    /// Is told of a dungeon's writes once they are stored.
    pub fn note(&self, writes: &[Write]) {
        let mut unrecorded = 0;
        for write in writes {
            match write {
                Write::Checkpoint(_) | Write::Close { .. } => unrecorded += 1,
                Write::Replay { rendering, .. } => {
                    unrecorded -= 1;
                    if !rendering.endings.is_empty() {
                        self.leaderboards.invalidate();
                    }
                }
                _ => {}
            }
        }
        if unrecorded > 0 {
            self.work_waits.notify_one();
        }
    }

    /// Runs until the server stops.
    pub async fn run(self: Arc<Self>) {
        let work = async {
            loop {
                self.catch_up().await;
                let _ = tokio::time::timeout(LOOK_EVERY, self.work_waits.notified()).await;
            }
        };
        self.stopping.run_until_cancelled(work).await;
    }

    /// Renders every closed segment.
    pub async fn catch_up(&self) {
        let _turn = self.rendering.lock().await;
        loop {
            match self.render_some().await {
                Ok(true) => {}
                Ok(false) => return,
                Err(cause) => return tracing::warn!(%cause, "cannot store a replay yet"),
            }
        }
    }

    /// Returns whether there were segments to render.
    async fn render_some(&self) -> Stored<bool> {
        let closed = self.store.call(|storage| storage.closed_segments(TOGETHER)).await?;
        let outcomes = join_all(closed.into_iter().map(|it| self.render_one(it))).await;
        // Only now, since a run is ranked once all of its segments are done.
        if !outcomes.is_empty() {
            self.leaderboards.invalidate();
        }
        Ok(!outcomes.into_iter().collect::<Stored<Vec<_>>>()?.is_empty())
    }

    async fn render_one(&self, closed: ClosedSegment) -> Stored<()> {
        let (run, first) = (closed.run, closed.segment.first);
        let pack = self.packs.for_run(closed.pack.as_deref()).await?;
        // A stop has little time and no games, so it waits for no turn.
        let turn = self.stopping.run_until_cancelled(self.replaying.lock()).await;
        let rendered = tokio::task::spawn_blocking(move || render::render(&closed, &pack)).await;
        drop(turn);
        let rendered = rendered
            .map_err(|panic| panic.to_string())
            .and_then(|it| it.map_err(|why| why.to_string()));
        if let Err(cause) = &rendered {
            self.mismatches.inc();
            tracing::error!(%run, first, cause, "a run does not replay, so it is not ranked");
        }
        self.store.call(move |it| it.store_rendering(run, first, rendered.ok().as_ref())).await
    }
}
