//! The public facts about a server, which `/` shows and `/api/status` gives as JSON.

use deepwarren_protocol::{ErrorReply, Listing, PROTOCOL_VERSION, Runs};
use serde::Serialize;

use crate::app::shared::Shared;
use crate::cluster::Cluster;
use crate::replay;

#[derive(Serialize)]
pub(super) struct Status<'a> {
    pub version: &'static str,
    pub protocol: u32,
    /// Whether the server asks for one.
    pub password: bool,
    pub counts: Counts,
    /// Left out for a visitor who has not given the password.
    #[serde(flatten)]
    pub lists: Option<&'a Lists>,
}

#[derive(Serialize)]
pub(super) struct Counts {
    /// Players and spectators.
    pub connections: i64,
    /// In memory, whether listed or not.
    pub dungeons: usize,
    /// More than one in a cluster, whose counts are those of all its nodes.
    pub nodes: usize,
}

/// What `list` and `runs` answer over the socket.
#[derive(Serialize)]
pub(super) struct Lists {
    pub dungeons: Vec<Listing>,
    pub runs: Runs,
}

impl<'a> Status<'a> {
    pub fn new(shared: &Shared, lists: Option<&'a Lists>) -> Self {
        let (connections, dungeons) = (shared.metrics.connections.get(), shared.registry.count());
        let mut counts = Counts { connections, dungeons, nodes: 1 };
        for other in shared.cluster.iter().flat_map(Cluster::statuses) {
            counts.connections += other.connections as i64;
            counts.dungeons += other.dungeons;
            counts.nodes += 1;
        }
        Self {
            version: env!("CARGO_PKG_VERSION"),
            protocol: PROTOCOL_VERSION,
            password: shared.settings.password_hash().is_some(),
            counts,
            lists,
        }
    }
}

impl Lists {
    pub async fn gather(shared: &Shared) -> Result<Self, ErrorReply> {
        let runs = Runs::clone(&*replay::runs(shared).await?);
        Ok(Self { dungeons: shared.listings(), runs })
    }
}
