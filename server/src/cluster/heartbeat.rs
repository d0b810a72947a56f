//! What a node does twice a second: it renews its leases, reads the other nodes' rows, and removes
//! those that have expired.

use std::sync::Arc;
use std::time::Duration;

use futures_util::future::join;
use tokio::time::{Instant, sleep, timeout};
use tokio_util::sync::CancellationToken;

use super::{Cluster, GRACE, NodeSession, NodeStatus};
use crate::primitives::lock;
use crate::storage::{NodeId, Pool, Postgres, Stored};

const INTERVAL: Duration = Duration::from_millis(500);
/// While players wait for a dungeon to change hands.
const SHORTEST_INTERVAL: Duration = Duration::from_millis(100);

/// What the heartbeat needs from the rest of the server.
pub(crate) trait LocalNode {
    fn status(&self) -> NodeStatus;

    /// Called once the leases are renewed. A failure counts as the heartbeat's.
    async fn on_heartbeat(&self, database: &Pool, node: NodeId) -> Stored<()>;
}

impl Cluster {
    /// Runs until the server stops.
    pub async fn run_heartbeat(
        self: Arc<Self>,
        local: impl LocalNode,
        stopping: CancellationToken,
    ) {
        let cluster = &*self;
        let beating = async {
            let (mut connected_since, mut last) = (Instant::now(), Instant::now());
            let mut had_duplicate = false;
            loop {
                let had_database = cluster.has_database();
                let outcome = heartbeat(cluster, &local, &stopping).await;
                if outcome.is_err() || !had_database || last.elapsed() > GRACE / 2 {
                    connected_since = Instant::now();
                }
                last = Instant::now();
                match outcome {
                    Ok(()) if !had_database => tracing::info!("the database is back"),
                    Ok(()) if connected_since.elapsed() > GRACE => {
                        had_duplicate = report_duplicate_url(cluster, had_duplicate);
                        remove_expired_nodes(cluster).await;
                    }
                    Ok(()) => {}
                    Err(cause) => {
                        if had_database {
                            tracing::error!(%cause, "cannot use the database");
                        }
                        cluster.other_nodes.send_modify(|other_nodes| other_nodes.is_stale = true);
                    }
                }
                sleep(SHORTEST_INTERVAL).await;
                let _ =
                    timeout(INTERVAL - SHORTEST_INTERVAL, cluster.wake_heartbeat.notified()).await;
            }
        };
        stopping.run_until_cancelled(join(beating, cluster.give_way_when_cut_off())).await;
    }
}

async fn heartbeat(
    cluster: &Cluster,
    local: &impl LocalNode,
    stopping: &CancellationToken,
) -> Stored<()> {
    let (session, database) = (cluster.session(), &cluster.heartbeat_database);
    let is_renewed = session.renew(database, cluster.lease_time, &local.status()).await?;
    if !is_renewed || session.has_given_way() {
        tracing::warn!("this node was silent for too long, so its dungeons have gone to others");
        session.ended.cancel();
        let next = NodeSession::begin(database, &cluster.url, cluster.lease_time, stopping).await?;
        *lock(&cluster.session) = next;
    }
    let unused = lock(&cluster.unused).clone();
    if let count @ 1.. = unused.len() {
        database.call(move |database| database.release(&unused)).await?;
        lock(&cluster.unused).drain(..count);
    }
    cluster.read_nodes().await?;
    local.on_heartbeat(database, cluster.session().node).await
}

/// Returns whether a healthy node has this one's URL. What a crash left of this one is late by now.
fn report_duplicate_url(cluster: &Cluster, had_duplicate: bool) -> bool {
    let other_nodes = cluster.other_nodes.borrow();
    let has_duplicate =
        other_nodes.others.iter().any(|(node, _)| node.is_healthy && node.url == cluster.url);
    if has_duplicate && !had_duplicate {
        tracing::error!(
            advertise = cluster.url,
            "another node advertises the same URL, so players cannot be sent between the two; give each its own --advertise"
        );
    }
    has_duplicate
}

async fn remove_expired_nodes(cluster: &Cluster) {
    if cluster.other_nodes.borrow().others.iter().all(|(node, _)| node.is_healthy) {
        return;
    }
    match cluster.heartbeat_database.call(Postgres::remove_expired).await {
        Ok(gone) => {
            for url in gone {
                tracing::warn!(url, "a node has fallen silent, so its dungeons are free");
                cluster.wake_heartbeat.notify_one();
            }
        }
        Err(cause) => tracing::warn!(%cause, "cannot end a silent node's leases yet"),
    }
}
