//! Which node a player should be at.

use std::time::Duration;

use deepwarren_protocol::{ErrorCode, ErrorReply};
use tokio::time::{Instant, timeout_at};

use super::Cluster;
use crate::storage::{Node, Stored};

/// The longest that a player waits for a dungeon to change hands.
const HANDOVER_TIME: Duration = Duration::from_secs(8);
/// For this long after a node has gone, a spectator may have come here ahead of the players.
const FAILOVER_TIME: Duration = Duration::from_secs(3);

impl Cluster {
    /// The URL of the other node that has this dungeon, if one does. If that node is stopping or
    /// silent, this waits for it to let go or to recover. The outer error is the database's.
    pub async fn locate(&self, dungeon: &str) -> Stored<Result<Option<String>, ErrorReply>> {
        let deadline = Instant::now() + HANDOVER_TIME;
        loop {
            let (mut other_nodes, wanted) = (self.other_nodes.subscribe(), dungeon.to_owned());
            let owner = self.database.call(move |database| database.owner(&wanted)).await?;
            let Some(owner) = owner.filter(|owner| owner.id != self.session().node) else {
                return Ok(Ok(None));
            };
            if self.can_send_to(&owner) {
                return Ok(Ok(Some(owner.url)));
            }
            // Each waiting player asks the database again only when a node has changed.
            loop {
                self.wake_heartbeat.notify_one();
                if timeout_at(deadline, other_nodes.changed()).await.is_err() {
                    let why = "that dungeon is moving to another node; try again";
                    return Ok(Err(ErrorReply::new(ErrorCode::Unavailable, why)));
                }
                if !other_nodes.borrow().others.iter().any(|(node, _)| *node == owner) {
                    break;
                }
            }
        }
    }

    /// If players may still be on their way from a node that has gone, waits a heartbeat and says so.
    pub async fn await_failover(&self) -> bool {
        let mut other_nodes = self.other_nodes.subscribe();
        let Some(shrank_at) = other_nodes.borrow().shrank_at else { return false };
        timeout_at(shrank_at + FAILOVER_TIME, other_nodes.changed()).await.is_ok()
    }

    /// The URLs of the other nodes that can take a dungeon, the emptiest first.
    pub fn nodes_with_room(&self) -> Vec<String> {
        let other_nodes = self.other_nodes.borrow();
        let mut open: Vec<_> = other_nodes.others.iter().collect();
        open.retain(|(node, status)| self.can_send_to(node) && status.room > 0);
        open.sort_by_key(|(_, status)| status.dungeons);
        open.into_iter().map(|(node, _)| node.url.clone()).collect()
    }

    /// One with this node's own URL is what a crash has left of it.
    fn can_send_to(&self, node: &Node) -> bool {
        node.is_healthy && node.url != self.url
    }
}
