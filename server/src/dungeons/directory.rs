//! Finding and listing dungeons, here or on another node.

use std::sync::Arc;

use deepwarren_protocol::{ErrorCode, ErrorReply, Listing, limits};

use super::registry::fullest_first;
use super::{Admission, Creation, DungeonHandle, Opener, Purpose, Registration, Registry};
use crate::cluster::{Cluster, NodeStatus};
use crate::storage::Store;

/// Why a request is not honoured here.
pub(crate) enum Denial {
    Error(ErrorReply),
    /// The node at this URL will honour it.
    Elsewhere(String),
}

impl From<ErrorReply> for Denial {
    fn from(error: ErrorReply) -> Self {
        Self::Error(error)
    }
}

#[derive(Clone)]
pub(crate) struct Directory {
    pub registry: Arc<Registry>,
    pub cluster: Option<Arc<Cluster>>,
    pub store: Store,
}

impl Directory {
    /// A dungeon can leave memory, or open on another node, just as somebody comes to it.
    pub const TRIES: usize = 5;

    /// Finds, opens or creates a dungeon, and asks it to admit a player. None if it closed before it
    /// answered, so that it is worth another try.
    pub async fn open(
        &self,
        opener: &Arc<Opener>,
        dungeon: &str,
        creation: Option<Creation>,
        player: &str,
        purpose: Purpose,
    ) -> Result<Option<(DungeonHandle, Admission)>, Denial> {
        let (handle, registration) = self.find_or_register(dungeon).await?;
        let admission = match registration {
            Some(it) => opener.start_stored(it, dungeon, creation, player, purpose).await?,
            None => handle.admit(player, purpose).await?,
        };
        Ok(admission.map(|admission| (handle, admission)))
    }

    /// The dungeon if it is in play here; none if it is in play nowhere, even once players who are
    /// moving from a node that has gone have had time to open it.
    pub async fn find_in_play(&self, dungeon: &str) -> Result<Option<DungeonHandle>, Denial> {
        loop {
            match (self.find(dungeon).await?, &self.cluster) {
                (None, Some(cluster)) if cluster.await_failover().await => {}
                (found, _) => return Ok(found),
            }
        }
    }

    /// Like `Registry::get_or_register`, but it sends the player to a node that has the dungeon, or
    /// room for it.
    async fn find_or_register(
        &self,
        dungeon: &str,
    ) -> Result<(DungeonHandle, Option<Registration>), Denial> {
        self.find(dungeon).await?;
        self.registry.get_or_register(Some(dungeon)).map_err(|error| {
            let cluster = self.cluster.as_ref().filter(|_| error.code == ErrorCode::ServerFull);
            let emptiest = cluster.and_then(|it| it.nodes_with_room().into_iter().next());
            emptiest.map_or(Denial::Error(error), Denial::Elsewhere)
        })
    }

    /// The public dungeons of all nodes.
    pub fn listings(&self) -> Vec<Listing> {
        let mut all = self.registry.listings(false, limits::LISTED_DUNGEONS);
        all.extend(self.other_nodes().into_iter().flat_map(|it| it.listings));
        // One that has just moved is in its old node's status too.
        all.sort_by(|a, b| a.dungeon.cmp(&b.dungeon));
        all.dedup_by(|a, b| a.dungeon == b.dungeon);
        fullest_first(all.iter(), limits::LISTED_DUNGEONS)
    }

    pub fn other_nodes(&self) -> Vec<NodeStatus> {
        self.cluster.as_deref().map(Cluster::statuses).unwrap_or_default()
    }

    async fn find(&self, dungeon: &str) -> Result<Option<DungeonHandle>, Denial> {
        if let (None, Some(cluster)) = (self.registry.get(dungeon), &self.cluster)
            && let Some(url) = self.store.or_refuse(cluster.locate(dungeon).await)??
        {
            return Err(Denial::Elsewhere(url));
        }
        Ok(self.registry.get(dungeon))
    }
}
