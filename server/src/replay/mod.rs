//! Replays and leaderboards.
//!
//! Each segment of journal is rendered into plain messages soon after it closes, on a thread that no
//! game uses. So a replay owes nothing to later rules, and an upgrade in mid-run finds the earlier
//! segments done.

pub(crate) mod render;

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use deepwarren_protocol::{ErrorReply, Runs};
use futures_util::future::join_all;
use tokio::sync::{Mutex, Notify};

use crate::app::shared::Shared;
use crate::storage::{ClosedSegment, PLACES, Stored};

/// For segments that could not be stored at first, or that another node has left.
const LOOK_EVERY: Duration = Duration::from_secs(10);
/// One at a time, the waits for the database would leave a busy server ever further behind.
const TOGETHER: usize = 4;

#[derive(Default)]
pub(crate) struct Archive {
    work_waits: Notify,
    /// Whose turn it is to render, so that no segment is done twice.
    rendering: Mutex<()>,
    /// Held while a segment is played again, since each thread that does so keeps megabytes.
    replaying: Mutex<()>,
    /// Kept, since anyone may ask and the database has better things to do.
    /// With what `finishes` was when they were read.
    runs: Mutex<(Option<u64>, Arc<Runs>)>,
    finishes: AtomicU64,
}

impl Archive {
    pub fn segment_closed(&self) {
        self.work_waits.notify_one();
    }

    /// The leaderboards are read afresh when next asked for.
    pub fn runs_changed(&self) {
        self.finishes.fetch_add(1, Ordering::SeqCst);
    }
}

pub(crate) async fn runs(shared: &Shared) -> Result<Arc<Runs>, ErrorReply> {
    let mut kept = shared.archive.runs.lock().await;
    let finishes = Some(shared.archive.finishes.load(Ordering::SeqCst));
    if kept.0 != finishes {
        *kept = (finishes, Arc::new(shared.ask(|storage| storage.runs(PLACES)).await?));
    }
    Ok(Arc::clone(&kept.1))
}

/// Runs until the server stops.
pub(crate) async fn run(shared: Arc<Shared>) {
    let work = async {
        loop {
            catch_up(&shared).await;
            let _ = tokio::time::timeout(LOOK_EVERY, shared.archive.work_waits.notified()).await;
        }
    };
    shared.stopping.run_until_cancelled(work).await;
}

/// Renders every closed segment.
pub(crate) async fn catch_up(shared: &Shared) {
    let _turn = shared.archive.rendering.lock().await;
    loop {
        match render_some(shared).await {
            Ok(true) => {}
            Ok(false) => return,
            Err(cause) => return tracing::warn!(%cause, "cannot store a replay yet"),
        }
    }
}

/// Returns whether there were segments to render.
async fn render_some(shared: &Shared) -> Stored<bool> {
    let closed = shared.store.call(|storage| storage.closed_segments(TOGETHER)).await?;
    let outcomes = join_all(closed.into_iter().map(|it| settle(shared, it))).await;
    // Only now, since a run is ranked once all of its segments are done.
    if outcomes.iter().any(|it| matches!(it, Ok(true))) {
        shared.archive.runs_changed();
    }
    Ok(!outcomes.into_iter().collect::<Stored<Vec<_>>>()?.is_empty())
}

/// Returns whether a hero's run ended in it.
async fn settle(shared: &Shared, closed: ClosedSegment) -> Stored<bool> {
    let (run, first, rules) = (closed.run, closed.segment.first, Arc::clone(&shared.rules));
    // A stop has little time and no games, so it waits for no turn.
    let turn = shared.stopping.run_until_cancelled(shared.archive.replaying.lock()).await;
    let rendered = tokio::task::spawn_blocking(move || render::render(&closed, &rules)).await;
    drop(turn);
    let rendered = rendered
        .map_err(|panic| panic.to_string())
        .and_then(|it| it.map_err(|why| why.to_string()));
    if let Err(cause) = &rendered {
        shared.metrics.replay_mismatches.inc();
        tracing::error!(%run, first, cause, "a run does not replay, so it is not ranked");
    }
    let has_endings = rendered.as_ref().is_ok_and(|it| !it.endings.is_empty());
    shared
        .store
        .call(move |storage| storage.settle_segment(run, first, rendered.ok().as_ref()))
        .await?;
    Ok(has_endings)
}
