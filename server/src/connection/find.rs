//! Finding the dungeon that a player asks for, here or on another node.

use deepwarren_protocol::{ErrorCode, ErrorReply};

use super::session::Session;
use crate::lobby::{Door, Tenancy};

/// Why a request is not honoured here.
pub(super) enum Denial {
    Error(ErrorReply),
    /// The node at this URL will honour it.
    Elsewhere(String),
}

impl From<ErrorReply> for Denial {
    fn from(error: ErrorReply) -> Self {
        Self::Error(error)
    }
}

impl Session<'_> {
    /// The door of that dungeon if it is in play here; none if it is in play nowhere.
    pub async fn find(&self, dungeon: &str) -> Result<Option<Door>, Denial> {
        let shared = self.shared;
        if let (None, Some(cluster)) = (shared.lobby.open_door(dungeon), &shared.cluster)
            && let Some(url) = shared.checked(cluster.locate(dungeon).await)??
        {
            return Err(Denial::Elsewhere(url));
        }
        Ok(shared.lobby.open_door(dungeon))
    }

    /// Like `Lobby::door`, but it sends the player to a node that has the dungeon, or room for it.
    pub async fn find_or_open(&self, dungeon: &str) -> Result<(Door, Option<Tenancy>), Denial> {
        self.find(dungeon).await?;
        self.shared.lobby.door(Some(dungeon)).map_err(|error| {
            let cluster =
                self.shared.cluster.as_ref().filter(|_| error.code == ErrorCode::ServerFull);
            let emptiest = cluster.and_then(|it| it.nodes_with_room().into_iter().next());
            emptiest.map_or(Denial::Error(error), Denial::Elsewhere)
        })
    }
}
