//! A message on its way out of a host.

use std::sync::Arc;

use deepwarren_protocol::ServerMessage;

/// How every view starts that the sim makes.
const UNACKNOWLEDGED: &str = r#"{"type":"view","ack":0"#;

#[derive(Clone, Debug)]
pub(crate) enum Outgoing {
    /// As JSON.
    Written(String),
    /// One that many get, so that it is made and written only once.
    Shared(Arc<ServerMessage>),
}

impl From<ServerMessage> for Outgoing {
    fn from(message: ServerMessage) -> Self {
        Self::Written(to_json(&message))
    }
}

#[cfg(test)]
impl Outgoing {
    pub fn read(&self) -> ServerMessage {
        match self {
            Self::Written(json) => serde_json::from_str(json).unwrap(),
            Self::Shared(message) => ServerMessage::clone(message),
        }
    }
}

pub(crate) fn to_json(message: &ServerMessage) -> String {
    // Most views fit.
    let mut json = Vec::with_capacity(768);
    message.write_json(&mut json);
    String::from_utf8(json).expect("JSON is UTF-8")
}

/// Sets the `ack` of a view that was written without one. Any other message stays as it is.
pub(super) fn acknowledge(json: &mut String, ack: u64) {
    if json.starts_with(UNACKNOWLEDGED) {
        let zero = UNACKNOWLEDGED.len() - 1;
        json.replace_range(zero..=zero, itoa::Buffer::new().format(ack));
    }
}
