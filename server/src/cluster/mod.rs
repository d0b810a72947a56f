//! This server as one of several nodes on one PostgreSQL database.
//!
//! Each keeps a row alive in the database, holds a lease on each dungeon that it has in memory, and
//! learns of the others from their rows.

mod cut_off;
mod heartbeat;
mod lease;
mod routing;

use std::sync::{Arc, Mutex};
use std::time::Duration;

use deepwarren_protocol::Listing;
use serde::{Deserialize, Serialize};
use tokio::sync::{Notify, watch};
use tokio::time::Instant;
use tokio_util::sync::CancellationToken;

pub(crate) use cut_off::HAS_DATABASE;
pub(crate) use heartbeat::LocalNode;
pub(crate) use lease::Lease;
use lease::NodeSession;

use crate::config::Settings;
use crate::primitives::lock;
use crate::storage::{Epoch, Node, Pool, Postgres, Stored};

/// Beside the connections for writes and for the heartbeat.
const CALL_CONNECTIONS: usize = 4;
/// A node removes others only after it has itself had the database for this long. After an outage
/// everyone's lease has run out, and everyone gets the time to renew it.
const GRACE: Duration = Duration::from_secs(3);

pub(crate) struct Cluster {
    /// Where players reach this node.
    pub url: String,
    pub database: Pool,
    /// A connection of its own, so that no load can cost the node its leases.
    heartbeat_database: Pool,
    lease_time: Duration,
    session: Mutex<Arc<NodeSession>>,
    /// Changes with every heartbeat.
    other_nodes: watch::Sender<OtherNodes>,
    /// Brings the next heartbeat forward.
    wake_heartbeat: Notify,
    /// Leases that are no longer used. The next heartbeat ends them; until then, players are
    /// merely sent here.
    unused: Arc<Mutex<Vec<Epoch>>>,
}

/// The other nodes, as of the last heartbeat that reached the database.
#[derive(Default)]
struct OtherNodes {
    others: Vec<(Node, NodeStatus)>,
    /// When one last left.
    shrank_at: Option<Instant>,
    /// Whether the very last heartbeat failed.
    is_stale: bool,
}

/// What a node tells the others of itself. Releases differ in an upgrade, so fields are only added.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct NodeStatus {
    pub connections: usize,
    pub dungeons: usize,
    /// For more dungeons.
    pub room: usize,
    pub listings: Vec<Listing>,
}

impl Cluster {
    pub async fn join(
        heartbeat_database: Pool,
        url: String,
        settings: &Settings,
        stopping: &CancellationToken,
    ) -> anyhow::Result<Self> {
        let database = heartbeat_database.another(CALL_CONNECTIONS);
        let lease_time = Duration::from_secs(settings.lease_seconds as u64);
        let session = NodeSession::begin(&heartbeat_database, &url, lease_time, stopping).await?;
        let cluster = Self {
            url,
            database,
            heartbeat_database,
            lease_time,
            session: Mutex::new(session),
            other_nodes: watch::Sender::default(),
            wake_heartbeat: Notify::new(),
            unused: Arc::default(),
        };
        let status = NodeStatus { room: settings.max_dungeons, ..NodeStatus::default() };
        cluster.session().renew(&cluster.heartbeat_database, lease_time, &status).await?;
        cluster.read_nodes().await?;
        Ok(cluster)
    }

    pub fn has_database(&self) -> bool {
        !self.other_nodes.borrow().is_stale
    }

    /// One for each other node.
    pub fn statuses(&self) -> Vec<NodeStatus> {
        self.other_nodes.borrow().others.iter().map(|(_, status)| status.clone()).collect()
    }

    /// Whether that is the host and port of a node, whose page may then open a socket here.
    pub fn has_node_at(&self, authority: &str) -> bool {
        let is_at =
            |url: &str| url.split('/').nth(2).is_some_and(|it| it.eq_ignore_ascii_case(authority));
        self.other_nodes.borrow().others.iter().any(|(node, _)| is_at(&node.url))
    }

    /// All the other nodes, even those that are late or stopping.
    pub async fn others(&self) -> Stored<Vec<Node>> {
        self.read_nodes().await?;
        let other_nodes = self.other_nodes.borrow();
        Ok(other_nodes.others.iter().map(|(node, _)| node.clone()).collect())
    }

    /// Has the others send nobody here any more. Returns where players can go instead.
    pub async fn drain(&self) -> Stored<Vec<String>> {
        let node = self.session().node;
        self.heartbeat_database.call(move |database| database.drain(node)).await?;
        self.read_nodes().await?;
        Ok(self.nodes_with_room())
    }

    /// Frees this node's dungeons for the others at once. Returns whether one of them can render
    /// the replays that this one leaves.
    pub async fn leave(&self) -> Stored<bool> {
        let node = self.session().node;
        self.heartbeat_database.call(move |database| database.deregister(node)).await
    }

    fn session(&self) -> Arc<NodeSession> {
        Arc::clone(&lock(&self.session))
    }

    async fn read_nodes(&self) -> Stored<()> {
        let (mut nodes, own) =
            (self.heartbeat_database.call(Postgres::nodes).await?, self.session().node);
        nodes.retain(|(node, _)| node.id != own);
        let read = |(node, status): (Node, String)| {
            (node, serde_json::from_str(&status).unwrap_or_default())
        };
        let others: Vec<_> = nodes.into_iter().map(read).collect();
        self.other_nodes.send_modify(|other_nodes| {
            let stays = |old: &Node| others.iter().any(|(node, _)| node.id == old.id);
            if !other_nodes.others.iter().all(|(old, _)| stays(old)) {
                other_nodes.shrank_at = Some(Instant::now());
            }
            (other_nodes.others, other_nodes.is_stale) = (others, false);
        });
        Ok(())
    }
}
