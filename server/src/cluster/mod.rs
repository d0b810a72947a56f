//! This server as one of several nodes on one PostgreSQL database.
//!
//! Nodes never speak to each other. Each keeps a row alive in the database, holds a lease on each
//! dungeon that it has in memory, and learns of the others from their rows.

mod beat;
mod lease;
mod routing;

use std::sync::{Arc, Mutex};
use std::time::Duration;

use deepwarren_protocol::Listing;
use serde::{Deserialize, Serialize};
use tokio::sync::{Notify, watch};
use tokio::time::Instant;
use tokio_util::sync::CancellationToken;

pub(crate) use beat::run;
pub(crate) use lease::Lease;
use lease::Term;

use crate::settings::Settings;
use crate::storage::{Epoch, Node, Pool, Postgres, Stored};
use crate::sync::lock;

/// Beside the connections for writes and for the beat.
const CALL_CONNECTIONS: usize = 4;

pub(crate) struct Cluster {
    /// Where players reach this node.
    pub url: String,
    pub database: Pool<Postgres>,
    /// A connection of its own, so that no load can cost the node its leases.
    pulse: Pool<Postgres>,
    lease_time: Duration,
    term: Mutex<Arc<Term>>,
    /// Changes with every beat.
    roster: watch::Sender<Roster>,
    /// Brings the next beat forward.
    hurry: Notify,
    /// Leases that are no longer used. The next beat ends them; until then, players are merely sent
    /// here.
    unused: Arc<Mutex<Vec<Epoch>>>,
}

/// The other nodes, as of the last beat that reached the database.
#[derive(Default)]
struct Roster {
    others: Vec<(Node, Census)>,
    /// When one last left.
    shrank_at: Option<Instant>,
    /// Whether the very last beat failed.
    is_stale: bool,
}

/// What a node tells the others of itself. Releases differ in an upgrade, so fields are only added.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Census {
    pub connections: usize,
    pub dungeons: usize,
    /// For more dungeons.
    pub room: usize,
    pub listings: Vec<Listing>,
}

impl Cluster {
    pub async fn join(
        database: Postgres,
        url: String,
        settings: &Settings,
        stopping: &CancellationToken,
    ) -> anyhow::Result<Self> {
        let others = (0..CALL_CONNECTIONS).map(|_| database.another()).collect::<Result<_, _>>()?;
        let (pulse, database) = (Pool::start(vec![database])?, Pool::start(others)?);
        let lease_time = Duration::from_secs(settings.lease_seconds as u64);
        let term = Term::begin(&pulse, &url, lease_time, stopping).await?;
        let cluster = Self {
            url,
            database,
            pulse,
            lease_time,
            term: Mutex::new(term),
            roster: watch::Sender::default(),
            hurry: Notify::new(),
            unused: Arc::default(),
        };
        let census = Census { room: settings.max_dungeons, ..Census::default() };
        cluster.term().renew(&cluster.pulse, lease_time, &census).await?;
        cluster.read_roster().await?;
        Ok(cluster)
    }

    pub fn has_database(&self) -> bool {
        !self.roster.borrow().is_stale
    }

    /// One for each other node.
    pub fn censuses(&self) -> Vec<Census> {
        self.roster.borrow().others.iter().map(|(_, census)| census.clone()).collect()
    }

    /// Whether that is the host and port of a node, whose page may then open a socket here.
    pub fn has_node_at(&self, authority: &str) -> bool {
        let is_at =
            |url: &str| url.split('/').nth(2).is_some_and(|it| it.eq_ignore_ascii_case(authority));
        self.roster.borrow().others.iter().any(|(node, _)| is_at(&node.url))
    }

    /// All the other nodes, even those that are late or stopping.
    pub async fn others(&self) -> Stored<Vec<Node>> {
        self.read_roster().await?;
        let roster = self.roster.borrow();
        Ok(roster.others.iter().map(|(node, _)| node.clone()).collect())
    }

    /// Has the others send nobody here any more. Returns where players can go instead.
    pub async fn drain(&self) -> Stored<Vec<String>> {
        let node = self.term().node;
        self.pulse.call(move |database| database.drain(node)).await?;
        self.read_roster().await?;
        Ok(self.nodes_with_room())
    }

    /// Frees this node's dungeons for the others at once. Returns whether one of them can render
    /// the replays that this one leaves.
    pub async fn leave(&self) -> Stored<bool> {
        let node = self.term().node;
        self.pulse.call(move |database| database.resign(node)).await
    }

    fn term(&self) -> Arc<Term> {
        Arc::clone(&lock(&self.term))
    }

    async fn read_roster(&self) -> Stored<()> {
        let (mut nodes, own) = (self.pulse.call(Postgres::nodes).await?, self.term().node);
        nodes.retain(|(node, _)| node.id != own);
        let read = |(node, census): (Node, String)| {
            (node, serde_json::from_str(&census).unwrap_or_default())
        };
        let others: Vec<_> = nodes.into_iter().map(read).collect();
        self.roster.send_modify(|roster| {
            let stays = |old: &Node| others.iter().any(|(node, _)| node.id == old.id);
            if !roster.others.iter().all(|(old, _)| stays(old)) {
                roster.shrank_at = Some(Instant::now());
            }
            (roster.others, roster.is_stale) = (others, false);
        });
        Ok(())
    }
}
