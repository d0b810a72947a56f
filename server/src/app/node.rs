//! What this server reports to its cluster, and does after each heartbeat.

use std::sync::Arc;

use deepwarren_protocol::limits;
use prometheus_client::metrics::gauge::Gauge;

use crate::admin::{self, Admin};
use crate::cluster::{LocalNode, NodeStatus};
use crate::config::Settings;
use crate::dungeons::Registry;
use crate::replay::Leaderboards;
use crate::storage::{NodeId, Pool, Stored};

pub(super) struct ThisNode {
    pub settings: Arc<Settings>,
    pub registry: Arc<Registry>,
    pub connections: Gauge,
    pub leaderboards: Arc<Leaderboards>,
    pub admin: Arc<Admin>,
}

impl LocalNode for ThisNode {
    fn status(&self) -> NodeStatus {
        let (dungeons, connections) = (self.registry.count(), self.connections.get() as usize);
        let is_full = connections >= self.settings.max_connections;
        NodeStatus {
            connections,
            dungeons,
            room: if is_full { 0 } else { self.settings.max_dungeons.saturating_sub(dungeons) },
            listings: self.registry.listings(false, limits::LISTED_DUNGEONS),
        }
    }

    async fn on_heartbeat(&self, database: &Pool, node: NodeId) -> Stored<()> {
        // Any node may have finished a run.
        self.leaderboards.invalidate();
        admin::read_mail(&self.admin, database, node).await
    }
}
