//! What a connection asks of a dungeon, and the answers when the dungeon is gone.

use std::sync::Arc;

use blake3::Hash;
use deepwarren_protocol::{Act, ErrorCode, ErrorReply, ServerMessage};
use deepwarren_sim::Pack;
use tokio::sync::oneshot;

use super::outbox::Outbox;
use crate::game::host::{lobby_error, lobby_rejection};

type Reply<T> = oneshot::Sender<Result<T, ErrorReply>>;

pub(super) enum Request {
    Admit(AdmissionRequest),
    Join {
        outbox: Outbox,
        name: String,
        reply: Reply<()>,
    },
    Watch {
        outbox: Outbox,
        hero: Option<String>,
        reply: Reply<()>,
    },
    Act(Outbox, Act),
    Cancel(Outbox),
    Relay(Outbox, Arc<ServerMessage>),
    /// The reply says whether there was a hero to leave, and follows the dungeon's last message.
    Leave {
        outbox: Outbox,
        abandon: bool,
        reply: oneshot::Sender<bool>,
    },
    Disconnect(Outbox),
}

/// Would this player be let in? It is asked first, so that a refusal costs nobody the dungeon that
/// they are in.
pub(super) struct AdmissionRequest {
    pub name: String,
    pub purpose: Purpose,
    pub reply: Reply<Admission>,
}

pub(crate) enum Purpose {
    Play,
    /// To play, but only a hero that it has.
    Resume,
    /// To follow the hero of that name, or any.
    Watch(Option<String>),
}

pub(crate) struct Admission {
    pub practice: bool,
    pub pack: Arc<Pack>,
    /// The hash of the key that this player must give.
    pub lock: Option<Hash>,
}

impl Request {
    /// Answers as the lobby does. A reply that is dropped tells the connection that nobody was there.
    pub fn answer_from_lobby(self) {
        match self {
            Self::Act(outbox, act) => outbox.send(&lobby_rejection(act.seq)),
            Self::Cancel(outbox) | Self::Relay(outbox, _) => outbox.send(&lobby_error()),
            _ => {}
        }
    }
}

pub(super) fn no_hero() -> ErrorReply {
    ErrorReply::new(ErrorCode::NoHero, "you have no hero there to resume")
}
