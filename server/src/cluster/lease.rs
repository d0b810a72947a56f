//! A node's right to play a dungeon.
//!
//! The database alone decides: it checks the lease's epoch with every write. What is kept here only
//! lets a node notice sooner, and show what needs no write.

use std::sync::{Arc, Mutex, OnceLock};
use std::time::{Duration, Instant};

use tokio_util::sync::CancellationToken;

use super::{Cluster, NodeStatus};
use crate::primitives::lock;
use crate::storage::{Epoch, NodeId, Pool, Postgres, Stored};

/// One registration of this node in the cluster. All of a node's leases end with it.
pub(super) struct NodeSession {
    pub node: NodeId,
    /// No other node can end it before then.
    safe_until: Mutex<Instant>,
    /// Also when the server stops.
    pub ended: CancellationToken,
    /// The URLs of the nodes that have the database, once this one knows that it is cut off.
    successors: OnceLock<Vec<String>>,
    /// Then, or when it has `ended`.
    storage_lost: CancellationToken,
}

pub(crate) struct Lease {
    pub epoch: Epoch,
    session: Arc<NodeSession>,
    unused: Arc<Mutex<Vec<Epoch>>>,
}

impl NodeSession {
    pub async fn begin(
        database: &Pool,
        url: &str,
        time: Duration,
        stopping: &CancellationToken,
    ) -> Stored<Arc<Self>> {
        let (url, safe_until) = (url.to_owned(), Mutex::new(Instant::now() + time));
        let node = database.call(move |database| database.register(&url, time)).await?;
        let (ended, successors) = (stopping.child_token(), OnceLock::new());
        let storage_lost = ended.child_token();
        Ok(Arc::new(Self { node, safe_until, ended, successors, storage_lost }))
    }

    pub fn is_safe(&self) -> bool {
        Instant::now() < *lock(&self.safe_until)
    }

    pub fn give_way_to(&self, urls: Vec<String>) {
        self.successors.get_or_init(|| urls);
        self.storage_lost.cancel();
    }

    pub fn has_given_way(&self) -> bool {
        self.successors.get().is_some()
    }

    /// False if it is over.
    pub async fn renew(
        &self,
        database: &Pool,
        time: Duration,
        status: &NodeStatus,
    ) -> Stored<bool> {
        let status = serde_json::to_string(status).expect("it is plain data");
        // Counted from before the database does, and so never longer.
        let (node, until) = (self.node, Instant::now() + time);
        let renewed = database.call(move |database| database.renew(node, time, &status)).await?;
        *lock(&self.safe_until) = if renewed { until } else { Instant::now() };
        Ok(renewed)
    }
}

impl Cluster {
    /// None if another node has that dungeon. The caller must hold its name on this one.
    pub async fn lease(&self, dungeon: &str) -> Stored<Option<Lease>> {
        let (session, dungeon, unused) =
            (self.session(), dungeon.to_owned(), Arc::clone(&self.unused));
        // Made on the other side, so that it is given back even if nobody waits for it any more.
        let acquire = move |database: &mut Postgres| {
            Ok(database.acquire(&dungeon, session.node)?.map(|epoch| Lease {
                epoch,
                session,
                unused,
            }))
        };
        self.database.call(acquire).await
    }
}

impl Lease {
    /// If not, as after a freeze, another node may have moved on.
    pub fn is_safe(&self) -> bool {
        self.session.is_safe()
    }

    /// Where its players can go on, if this node has lost the database and others have not.
    pub fn next_node(&self) -> Option<String> {
        let urls = self.session.successors.get()?;
        urls.get(self.epoch.0 as usize % urls.len()).cloned()
    }

    /// Practice needs no database, and so goes on while this node is cut off.
    pub fn ended(&self, is_stored: bool) -> &CancellationToken {
        if is_stored { &self.session.storage_lost } else { &self.session.ended }
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        lock(&self.unused).push(self.epoch);
    }
}
