//! What a connection asks of a dungeon, and the answers when the dungeon is gone.

use std::sync::Arc;

use blake3::Hash;
use deepwarren_protocol::{Act, Action, ErrorCode, ErrorReply, Lead, ServerMessage};
use deepwarren_sim::Pack;
use tokio::sync::oneshot;

use super::outbox::Outbox;
use crate::game::host::{lobby_error, lobby_rejection};
use crate::storage::{Day, RunId};

type Reply<T> = oneshot::Sender<Result<T, ErrorReply>>;

pub(super) enum Request {
    Admit(AdmissionRequest),
    Join {
        outbox: Outbox,
        name: String,
        class: Option<String>,
        reply: Reply<()>,
    },
    Watch {
        outbox: Outbox,
        hero: Option<String>,
        reply: Reply<()>,
    },
    Act(Outbox, Act),
    Cancel(Outbox),
    Preview(Outbox, Action),
    Relay(Outbox, Arc<ServerMessage>),
    /// The reply says whether there was a hero to leave, and follows the dungeon's last message.
    Leave {
        outbox: Outbox,
        abandon: bool,
        reply: oneshot::Sender<bool>,
    },
    Disconnect(Outbox),
    Lead(Outbox, Lead),
    /// The reply is for the host to read.
    Admin(AdminRequest, Reply<String>),
}

/// What the server's host can do to any dungeon.
#[derive(Clone)]
pub(crate) enum AdminRequest {
    Describe,
    /// The hero of this name.
    Remove(String),
    Close,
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
    Admin,
}

pub(crate) struct Admission {
    pub practice: bool,
    pub pack: Arc<Pack>,
    pub gate: Option<Gate>,
    /// The day whose daily dungeon it is.
    pub day: Option<Day>,
    /// The stored run in which the player would get a new hero.
    pub new_in: Option<RunId>,
}

/// A secret that a player must give.
pub(crate) struct Gate {
    /// The hashes of those that will do.
    pub secrets: Vec<Hash>,
    /// What one who gives none is told, and one who gives another.
    pub if_missing: &'static str,
    pub if_wrong: &'static str,
}

impl Gate {
    pub fn of_key(secrets: Vec<Hash>) -> Self {
        Self { secrets, if_missing: "that dungeon needs its key", if_wrong: "the key is wrong" }
    }
}

impl Request {
    /// Answers as the lobby does. A reply that is dropped tells the connection that nobody was there.
    pub fn answer_from_lobby(self) {
        match self {
            Self::Act(outbox, act) => outbox.send(&lobby_rejection(act.seq)),
            Self::Cancel(outbox)
            | Self::Preview(outbox, _)
            | Self::Relay(outbox, _)
            | Self::Lead(outbox, _) => outbox.send(&lobby_error()),
            _ => {}
        }
    }
}

pub(super) fn no_hero() -> ErrorReply {
    ErrorReply::new(ErrorCode::NoHero, "you have no hero there to resume")
}
