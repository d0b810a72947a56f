//! What the server does unasked: it looks over its saves at the start, and tidies up now and then.

use std::sync::Arc;
use std::time::Duration;

use deepwarren_sim::SIM_VERSION;

use crate::app::shared::Shared;
use crate::game::journal::Journal;
use crate::storage::{self, Stored, Time};

const TIDY_EVERY: Duration = Duration::from_secs(600);
const DAY: Time = 24 * 3600;

/// Runs until the server stops.
pub(crate) async fn run(shared: Arc<Shared>) {
    let work = async {
        if let Err(cause) = report_unplayable_runs(&shared).await {
            tracing::error!(%cause, "cannot look over the saved games");
        }
        loop {
            shared.quotas.tidy();
            if let Err(cause) = expire(&shared).await {
                tracing::warn!(%cause, "cannot expire old guests and runs");
            }
            tokio::time::sleep(TIDY_EVERY).await;
        }
    };
    shared.stopping.run_until_cancelled(work).await;
}

/// After a crash and an upgrade, the host hears at once of any game that cannot go on.
async fn report_unplayable_runs(shared: &Shared) -> Stored<()> {
    for name in shared.store.call(|storage| storage.runs_with_foreign_tails(SIM_VERSION)).await? {
        let wanted = name.clone();
        let Some(saved) = shared.store.call(move |storage| storage.unfinished_run(&wanted)).await?
        else {
            continue;
        };
        let rules = Arc::clone(&shared.rules);
        let trial = tokio::task::spawn_blocking(move || Journal::recover(&saved, &rules).err());
        if let Ok(Some(why)) = trial.await {
            why.log(&name);
        }
    }
    Ok(())
}

async fn expire(shared: &Shared) -> Stored<()> {
    let players =
        shared.connections.connections().into_iter().filter_map(|connection| connection.player);
    let guests: Vec<_> = players.filter(|player| player.guest).map(|player| player.name).collect();
    let now = storage::now();
    let days_ago = |days: usize| now - days as Time * DAY;
    let (guests_by, runs_by) =
        (days_ago(shared.settings.guest_days), days_ago(shared.settings.finished_run_days));
    shared
        .store
        .call(move |storage| {
            storage.mark_seen(&guests, now)?;
            storage.expire(guests_by, runs_by)
        })
        .await?;
    shared.archive.runs_changed();
    Ok(())
}
