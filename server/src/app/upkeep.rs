//! What the server does unasked: it looks over its saves at the start, sees that its database is
//! still there and within its limit, and tidies up now and then.

use std::sync::Arc;
use std::time::Duration;

use deepwarren_sim::SIM_VERSION;
use futures_util::future::join3;
use tokio_util::sync::CancellationToken;

use crate::config::Settings;
use crate::dungeons::log_unplayable;
use crate::game::journal::Journal;
use crate::net::{Connections, Quotas};
use crate::primitives::Metrics;
use crate::replay::Leaderboards;
use crate::storage::{self, Packs, Room, Store, Stored, Time};

const TIDY_EVERY: Duration = Duration::from_secs(600);
const LOOK_EVERY: Duration = Duration::from_secs(1);
const MEASURE_EVERY: Duration = Duration::from_secs(60);
/// Between the parts of a long job, so that players have the database meanwhile.
const REST: Duration = Duration::from_millis(20);
const DAY: Time = 24 * 3600;

pub(super) struct Upkeep {
    pub settings: Arc<Settings>,
    pub store: Store,
    pub packs: Arc<Packs>,
    pub quotas: Arc<Quotas>,
    pub connections: Arc<Connections>,
    pub leaderboards: Arc<Leaderboards>,
    pub metrics: Arc<Metrics>,
}

impl Upkeep {
    /// Runs until the server stops.
    pub async fn run(self, stopping: CancellationToken) {
        let work = async {
            if let Err(cause) = self.report_unplayable_runs().await {
                tracing::error!(%cause, "cannot look over the saved games");
            }
            loop {
                self.quotas.tidy();
                if let Err(cause) = self.expire().await {
                    tracing::warn!(%cause, "cannot expire old guests and runs");
                }
                tokio::time::sleep(TIDY_EVERY).await;
            }
        };
        stopping.run_until_cancelled(join3(work, self.watch_files(), self.keep_room())).await;
    }

    async fn keep_room(&self) {
        let (mib, mut was_lacking) = (self.settings.max_database_mib as u64, false);
        loop {
            let room = self.store.call(move |storage| storage.make_room(mib << 20)).await;
            match &room {
                Ok(Room::Lacking) if !was_lacking => tracing::warn!(
                    mib,
                    "the database is over max-database-mib, with only names, unfinished runs and leaderboards left"
                ),
                Err(cause) => tracing::warn!(%cause, "cannot drop old replays"),
                Ok(_) => {}
            }
            was_lacking = matches!(room, Ok(Room::Lacking));
            let is_busy = matches!(room, Ok(Room::BeingMade));
            if is_busy {
                self.leaderboards.invalidate();
            }
            tokio::time::sleep(if is_busy { REST } else { MEASURE_EVERY }).await;
        }
    }

    async fn watch_files(&self) {
        let mut told = String::new();
        while self.settings.data.is_some() {
            tokio::time::sleep(LOOK_EVERY).await;
            if let Err(cause) = self.store.call(|storage| storage.check_files()).await {
                self.metrics.storage_missing.set(1);
                if std::mem::replace(&mut told, cause.to_string()) != told {
                    tracing::error!(%cause, "the database is gone, so play is paused");
                }
            }
        }
    }

    /// After a crash and an upgrade, the host is told at once of any game that cannot go on.
    async fn report_unplayable_runs(&self) -> Stored<()> {
        for name in self.store.call(|storage| storage.runs_with_foreign_tails(SIM_VERSION)).await? {
            let Some((saved, pack)) = self.packs.saved_run(&name).await? else { continue };
            let trial = tokio::task::spawn_blocking(move || Journal::recover(&saved, &pack).err());
            if let Ok(Some(why)) = trial.await {
                log_unplayable(&name, &why);
            }
        }
        Ok(())
    }

    async fn expire(&self) -> Stored<()> {
        let players = self.connections.all().into_iter().filter_map(|connection| connection.player);
        let guests: Vec<_> =
            players.filter(|player| player.guest).map(|player| player.name).collect();
        self.leaderboards.catch_up().await?;
        let now = storage::now();
        let days_ago = |days: usize| now - days as Time * DAY;
        let (guests_by, runs_by) =
            (days_ago(self.settings.guest_days), days_ago(self.settings.finished_run_days));
        self.store
            .call(move |storage| {
                storage.mark_seen(&guests, now)?;
                storage.expire(guests_by, runs_by)
            })
            .await?;
        self.leaderboards.invalidate();
        Ok(())
    }
}
