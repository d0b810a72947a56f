//! How a server stops: players are told or sent on, dungeons are saved, and the database is let go.

use std::sync::Arc;
use std::time::Duration;

use deepwarren_protocol::{Notice, NoticeKind, Redirect, ServerMessage, close};
use tokio::time::{Instant, timeout_at};
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use crate::cluster::Cluster;
use crate::net::Connections;
use crate::replay::Renderer;
use crate::storage::Store;

/// When each part of a stop must be over, counted from its start so that delays do not add up.
const DRAINED_BY: Duration = Duration::from_millis(1000);
const SAVED_BY: Duration = Duration::from_millis(3500);
const DISCONNECTED_BY: Duration = Duration::from_millis(3800);
const CLOSED_BY: Duration = Duration::from_millis(4400);
/// The longest that a client who does not read can delay a stop.
const DISCONNECT_TIME: Duration = Duration::from_millis(800);

pub(super) struct Shutdown {
    pub store: Store,
    pub cluster: Option<Arc<Cluster>>,
    pub renderer: Arc<Renderer>,
    pub connections: Arc<Connections>,
    pub dungeon_tasks: TaskTracker,
    pub connection_tasks: TaskTracker,
    pub stopping: CancellationToken,
}

impl Shutdown {
    pub async fn run(self) {
        let began = Instant::now();
        let mut other_nodes = Vec::new();
        if let Some(cluster) = &self.cluster
            && let Ok(Ok(urls)) = timeout_at(began + DRAINED_BY, cluster.drain()).await
        {
            other_nodes = urls;
        }
        self.disconnect_all(&other_nodes);
        self.stopping.cancel();
        // For whoever connected between the two.
        self.disconnect_all(&other_nodes);
        self.dungeon_tasks.close();
        self.connection_tasks.close();
        let saved_by = began + SAVED_BY;
        if timeout_at(saved_by, self.dungeon_tasks.wait()).await.is_err() {
            tracing::warn!(
                "some dungeons had no time for a checkpoint; their journals hold every move"
            );
        }
        let mut another_renders = false;
        if let Some(cluster) = &self.cluster {
            match timeout_at(began + DISCONNECTED_BY, cluster.leave()).await {
                Ok(Ok(can_render)) => another_renders = can_render,
                _ => tracing::warn!("cannot give up the leases, so the others must wait them out"),
            }
        }
        if timeout_at(saved_by, self.renderer.catch_up()).await.is_err() && !another_renders {
            tracing::warn!(
                "some replays are not rendered yet; run this release again before an upgrade"
            );
        }
        let disconnected_by = (began + DISCONNECTED_BY).min(Instant::now() + DISCONNECT_TIME);
        let _ = timeout_at(disconnected_by, self.connection_tasks.wait()).await;
        let _ = timeout_at(began + CLOSED_BY, self.store.close()).await;
    }

    /// Shares the players out among those other nodes, if there are any.
    fn disconnect_all(&self, other_nodes: &[String]) {
        let notice =
            Notice::new(NoticeKind::Stopping, "The server is stopping. Stored games are saved.");
        let mut redirects =
            other_nodes.iter().cycle().map(|url| ServerMessage::Redirect(Redirect::new(url)));
        for connection in self.connections.all() {
            connection
                .outbox
                .send(&redirects.next().unwrap_or(ServerMessage::Notice(notice.clone())));
            connection.outbox.close(close::STOPPING, "the server is stopping");
        }
    }
}
