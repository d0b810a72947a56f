//! A message as the text that a client or a replay gets.

use deepwarren_protocol::{ErrorReply, ServerMessage};

/// How every view starts that the sim makes.
const UNACKNOWLEDGED: &str = r#"{"type":"view","ack":0"#;

/// As JSON, so that one that many get is written only once.
#[derive(Clone, Debug)]
pub(crate) struct Outgoing(pub String);

impl From<ServerMessage> for Outgoing {
    fn from(message: ServerMessage) -> Self {
        Self(to_json(&message))
    }
}

impl From<ErrorReply> for Outgoing {
    fn from(error: ErrorReply) -> Self {
        ServerMessage::Error(error).into()
    }
}

#[cfg(test)]
impl Outgoing {
    pub fn read(&self) -> ServerMessage {
        serde_json::from_str(&self.0).unwrap()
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
