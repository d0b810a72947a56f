//! What every task of one server can reach.

use std::sync::Arc;

use deepwarren_protocol::{ErrorCode, ErrorReply, Listing, limits};
use deepwarren_sim::Rules;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use crate::cluster::Cluster;
use crate::config::Settings;
use crate::dungeons::{Registration, Registry, fullest_first};
use crate::net::connections::Connections;
use crate::net::quotas::Quotas;
use crate::primitives::Metrics;
use crate::replay::Archive;
use crate::storage::{Storage, Store, Stored};

pub(crate) struct Shared {
    pub settings: Settings,
    /// For new dungeons. A saved one has its own.
    pub rules: Arc<Rules>,
    pub store: Store,
    /// None for a server that stands alone.
    pub cluster: Option<Cluster>,
    pub registry: Arc<Registry>,
    pub archive: Archive,
    pub connections: Connections,
    pub quotas: Quotas,
    pub metrics: Metrics,
    pub stopping: CancellationToken,
    pub dungeon_tasks: TaskTracker,
    pub connection_tasks: TaskTracker,
}

impl Shared {
    /// Uses storage for a player.
    pub async fn ask<T: Send + 'static>(
        &self,
        operation: impl FnOnce(&mut dyn Storage) -> Stored<T> + Send + 'static,
    ) -> Result<T, ErrorReply> {
        self.checked(self.store.call(operation).await)
    }

    /// Takes the lease that a dungeon needs in a cluster. False if another node has it.
    pub async fn lease(
        &self,
        registration: &mut Registration,
        dungeon: &str,
    ) -> Result<bool, ErrorReply> {
        let Some(cluster) = &self.cluster else { return Ok(true) };
        registration.lease = self.checked(cluster.lease(dungeon).await)?;
        Ok(registration.lease.is_some())
    }

    /// The public dungeons of all nodes.
    pub fn listings(&self) -> Vec<Listing> {
        let mut all = self.registry.listings(false, limits::LISTED_DUNGEONS);
        all.extend(self.cluster.iter().flat_map(Cluster::statuses).flat_map(|it| it.listings));
        // One that has just moved is in its old node's census too.
        all.sort_by(|a, b| a.dungeon.cmp(&b.dungeon));
        all.dedup_by(|a, b| a.dungeon == b.dungeon);
        fullest_first(all.iter(), limits::LISTED_DUNGEONS)
    }

    /// The cause of a failure goes to the log, and not to the player.
    pub fn checked<T>(&self, outcome: Stored<T>) -> Result<T, ErrorReply> {
        outcome.map_err(|cause| {
            self.metrics.storage_failures.inc();
            tracing::error!(%cause, "storage failed");
            ErrorReply::new(
                ErrorCode::Unavailable,
                "the server's storage has failed; try again soon",
            )
        })
    }
}
