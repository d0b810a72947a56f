//! What a node does twice a second: it renews its leases, ends those of the dead, and hears the news.

use std::sync::Arc;
use std::time::Duration;

use deepwarren_protocol::limits;
use tokio::time::{Instant, sleep, timeout};

use super::{Census, Cluster, Term};
use crate::admin;
use crate::shared::Shared;
use crate::storage::{Postgres, Stored};
use crate::sync::lock;

const BEAT: Duration = Duration::from_millis(500);
/// While players wait for a dungeon to change hands.
const HURRIED_BEAT: Duration = Duration::from_millis(100);
/// A node dismisses others only after it has itself had the database for this long. After an outage
/// everyone's lease has run out, and everyone gets the time to renew it.
const GRACE: Duration = Duration::from_secs(3);

/// Runs until the server stops.
pub(crate) async fn run(shared: Arc<Shared>) {
    let Some(cluster) = &shared.cluster else { return };
    let beating = async {
        let (mut in_touch_since, mut last) = (Instant::now(), Instant::now());
        let mut had_twin = false;
        loop {
            let had_database = cluster.has_database();
            let outcome = beat(&shared, cluster).await;
            if outcome.is_err() || !had_database || last.elapsed() > GRACE / 2 {
                in_touch_since = Instant::now();
            }
            last = Instant::now();
            match outcome {
                Ok(()) if !had_database => tracing::info!("the database is back"),
                Ok(()) if in_touch_since.elapsed() > GRACE => {
                    had_twin = notice_twin(cluster, had_twin);
                    dismiss_the_dead(cluster).await;
                }
                Ok(()) => {}
                Err(cause) => {
                    if had_database {
                        tracing::error!(%cause, "cannot use the database");
                    }
                    cluster.roster.send_modify(|roster| roster.is_stale = true);
                }
            }
            sleep(HURRIED_BEAT).await;
            let _ = timeout(BEAT - HURRIED_BEAT, cluster.hurry.notified()).await;
        }
    };
    shared.stopping.run_until_cancelled(beating).await;
}

async fn beat(shared: &Arc<Shared>, cluster: &Cluster) -> Stored<()> {
    let (term, pulse) = (cluster.term(), &cluster.pulse);
    if !term.renew(pulse, cluster.lease_time, &census(shared)).await? {
        tracing::warn!("this node was silent for too long, so its dungeons have gone to others");
        term.ended.cancel();
        let next = Term::begin(pulse, &cluster.url, cluster.lease_time, &shared.stopping).await?;
        *lock(&cluster.term) = next;
    }
    let unused = lock(&cluster.unused).clone();
    if let count @ 1.. = unused.len() {
        pulse.call(move |database| database.release(&unused)).await?;
        lock(&cluster.unused).drain(..count);
    }
    cluster.read_roster().await?;
    // Any node may have finished a run.
    shared.archive.runs_changed();
    admin::read_mail(shared, pulse, cluster.term().node).await
}

/// Returns whether a living node has this one's URL. What a crash left of this one is late by now.
fn notice_twin(cluster: &Cluster, had_twin: bool) -> bool {
    let roster = cluster.roster.borrow();
    let has_twin = roster.others.iter().any(|(node, _)| node.is_well && node.url == cluster.url);
    if has_twin && !had_twin {
        tracing::error!(
            advertise = cluster.url,
            "another node advertises the same URL, so players cannot be sent between the two; give each its own --advertise"
        );
    }
    has_twin
}

async fn dismiss_the_dead(cluster: &Cluster) {
    if cluster.roster.borrow().others.iter().all(|(node, _)| node.is_well) {
        return;
    }
    match cluster.pulse.call(Postgres::dismiss_expired).await {
        Ok(gone) => {
            for url in gone {
                tracing::warn!(url, "a node has fallen silent, so its dungeons are free");
                cluster.hurry.notify_one();
            }
        }
        Err(cause) => tracing::warn!(%cause, "cannot end a silent node's leases yet"),
    }
}

fn census(shared: &Shared) -> Census {
    let (dungeons, connections) = (shared.lobby.count(), shared.metrics.connections.get() as usize);
    let is_full = connections >= shared.settings.max_connections;
    Census {
        connections,
        dungeons,
        room: if is_full { 0 } else { shared.settings.max_dungeons.saturating_sub(dungeons) },
        listings: shared.lobby.listings(false, limits::LISTED_DUNGEONS),
    }
}
