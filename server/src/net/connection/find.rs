//! Finding the dungeon that a player asks for, here or on another node.

use std::time::Duration;

use deepwarren_protocol::{ErrorCode, ErrorReply};
use tokio::sync::oneshot;

use super::session::Session;
use crate::dungeons::{Admission, AdmissionRequest, Purpose, Request};
use crate::dungeons::{DungeonHandle, Registration};

/// A dungeon answers nobody while its play is paused.
const ADMISSION_TIME: Duration = Duration::from_secs(10);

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
    pub async fn find(&self, dungeon: &str) -> Result<Option<DungeonHandle>, Denial> {
        let shared = self.shared;
        if let (None, Some(cluster)) = (shared.registry.get(dungeon), &shared.cluster)
            && let Some(url) = shared.checked(cluster.locate(dungeon).await)??
        {
            return Err(Denial::Elsewhere(url));
        }
        Ok(shared.registry.get(dungeon))
    }

    /// Like `Registry::door`, but it sends the player to a node that has the dungeon, or room for it.
    pub async fn find_or_open(
        &self,
        dungeon: &str,
    ) -> Result<(DungeonHandle, Option<Registration>), Denial> {
        self.find(dungeon).await?;
        self.shared.registry.door(Some(dungeon)).map_err(|error| {
            let cluster =
                self.shared.cluster.as_ref().filter(|_| error.code == ErrorCode::ServerFull);
            let emptiest = cluster.and_then(|it| it.nodes_with_room().into_iter().next());
            emptiest.map_or(Denial::Error(error), Denial::Elsewhere)
        })
    }
}

/// Asks a dungeon that is in memory whether it would let this player in. None if it closes first.
pub(super) async fn knock_at(
    door: &DungeonHandle,
    name: &str,
    purpose: Purpose,
) -> Result<Option<Admission>, ErrorReply> {
    let (reply, answer) = oneshot::channel();
    let knocking = async {
        // If it has closed, the reply is dropped with the knock.
        let _ = door
            .send(Request::AdmissionRequest(AdmissionRequest {
                name: name.to_owned(),
                purpose,
                reply,
            }))
            .await;
        answer.await.ok().transpose()
    };
    let paused = |_| ErrorReply::new(ErrorCode::Unavailable, "that dungeon is paused; try again");
    tokio::time::timeout(ADMISSION_TIME, knocking).await.map_err(paused)?
}
