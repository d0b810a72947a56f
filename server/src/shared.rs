//! What every task of one server can reach.

use std::sync::Arc;

use deepwarren_protocol::{ErrorCode, ErrorReply};
use deepwarren_sim::Rules;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use crate::archive::Archive;
use crate::lobby::Lobby;
use crate::metrics::Metrics;
use crate::quotas::Quotas;
use crate::roll::Roll;
use crate::settings::Settings;
use crate::storage::{Storage, Store, Stored};

pub(crate) struct Shared {
    pub settings: Settings,
    /// For new dungeons. A saved one has its own.
    pub rules: Arc<Rules>,
    pub store: Store,
    pub lobby: Arc<Lobby>,
    pub archive: Archive,
    pub roll: Roll,
    pub quotas: Quotas,
    pub metrics: Metrics,
    pub stopping: CancellationToken,
    pub dungeon_tasks: TaskTracker,
    pub connection_tasks: TaskTracker,
}

impl Shared {
    /// Uses storage for a player. The cause of a failure goes to the log, and not to the player.
    pub async fn ask<T: Send + 'static>(
        &self,
        operation: impl FnOnce(&mut dyn Storage) -> Stored<T> + Send + 'static,
    ) -> Result<T, ErrorReply> {
        self.store.call(operation).await.map_err(|cause| {
            self.metrics.storage_failures.inc();
            tracing::error!(%cause, "storage failed");
            ErrorReply::new(
                ErrorCode::Unavailable,
                "the server's storage has failed; try again soon",
            )
        })
    }
}
