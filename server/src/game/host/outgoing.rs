//! A message on its way out of a host.

use std::ops::Deref;
use std::sync::Arc;

use deepwarren_protocol::ServerMessage;

#[derive(Clone, Debug)]
#[expect(clippy::large_enum_variant, reason = "most are views, and a box would cost each one")]
pub(crate) enum Outgoing {
    Own(ServerMessage),
    /// One that many get, so that it is made and written only once.
    Shared(Arc<ServerMessage>),
}

impl From<ServerMessage> for Outgoing {
    fn from(message: ServerMessage) -> Self {
        Self::Own(message)
    }
}

impl Deref for Outgoing {
    type Target = ServerMessage;

    fn deref(&self) -> &ServerMessage {
        match self {
            Self::Own(message) => message,
            Self::Shared(message) => message,
        }
    }
}
