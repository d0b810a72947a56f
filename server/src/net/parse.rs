//! Reads a client's message, or says exactly what is wrong with it.

use deepwarren_protocol::limits::is_unprintable;
use deepwarren_protocol::{
    Act, BoardsRequest, CatalogRequest, ClientMessage, ErrorCode, ErrorReply, Hello, Join, Lead,
    Leave, Ping, Practice, PreviewRequest, ReplayRequest, Say, Watch,
};
use serde::de::DeserializeOwned;
use serde_json::Value;

/// An error quotes the message at fault, but not at any length.
const CAUSE_CHARS: usize = 300;

pub(crate) fn parse(text: &str) -> Result<ClientMessage, ErrorReply> {
    // Nearly every message starts so, and serde would copy it all before it read the tag.
    if text.starts_with(r#"{"type":"act","#)
        && let Ok(act) = serde_json::from_str(text)
    {
        return Ok(ClientMessage::Act(act));
    }
    // Serde would take an array for a message.
    if !text.trim_start().starts_with('{') {
        return Err(bad_message("a message must be one JSON object"));
    }
    serde_json::from_str(text).map_err(|error| explain(text, &error))
}

pub(super) fn bad_message(cause: &str) -> ErrorReply {
    let cause = cause.chars().filter(|&c| !is_unprintable(c)).take(CAUSE_CHARS);
    ErrorReply::new(ErrorCode::BadMessage, cause.collect::<String>())
}

/// Reads it again, slowly: inside a tagged enum, serde loses the name of the field at fault.
fn explain(text: &str, error: &serde_json::Error) -> ErrorReply {
    let Ok(message) = serde_json::from_str::<Value>(text) else {
        return bad_message(&format!("it is not valid JSON: {error}"));
    };
    let kind = message["type"].as_str().unwrap_or_default();
    let cause = match kind {
        "hello" => fault::<Hello>(&message),
        "join" => fault::<Join>(&message),
        "practice" => fault::<Practice>(&message),
        "act" => fault::<Act>(&message),
        "leave" => fault::<Leave>(&message),
        "chat" => fault::<Say>(&message),
        "watch" => fault::<Watch>(&message),
        "replay" => fault::<ReplayRequest>(&message),
        "catalog" => fault::<CatalogRequest>(&message),
        "lead" => fault::<Lead>(&message),
        "boards" => fault::<BoardsRequest>(&message),
        "preview" => fault::<PreviewRequest>(&message),
        "ping" => fault::<Ping>(&message),
        _ => None,
    };
    let mut reply = bad_message(&match cause {
        Some(cause) => format!("in `{kind}`, {cause}"),
        None => format!("its `type` is not understood: {error}"),
    });
    reply.seq = message["seq"].as_u64().filter(|_| kind == "act");
    reply
}

fn fault<T: DeserializeOwned>(message: &Value) -> Option<String> {
    serde_path_to_error::deserialize::<_, T>(message).err().map(|error| error.to_string())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bad_message_is_refused_with_its_cause() {
        for (text, cause, seq) in [
            ("", "one JSON object", None),
            (r#"["cancel"]"#, "one JSON object", None),
            ("{", "not valid JSON", None),
            ("{}", "missing field `type`", None),
            (r#"{"type":"dance"}"#, "unknown variant `dance`, expected one of `hello`", None),
            (r#"{"type":"practice","seed":42}"#, "in `practice`, seed: invalid type", None),
            (r#"{"type":"act","seq":4}"#, "missing field `action`", Some(4)),
            (
                r#"{"type":"act","seq":5,"action":{"kind":"move","dir":"up"}}"#,
                "`up`, expected one of `n`",
                Some(5),
            ),
        ] {
            let reply = parse(text).unwrap_err();
            assert!(reply.message.contains(cause) && reply.seq == seq, "{text}: {reply:?}");
        }
    }

    #[test]
    fn unknown_fields_are_ignored() {
        assert_eq!(parse(r#" {"type":"cancel","please":[1]}"#), Ok(ClientMessage::Cancel));
    }

    #[test]
    fn an_error_quotes_only_a_little_printable_text() {
        let reply = parse(&format!(r#"{{"type":"\u001b[2J{}"}}"#, "x".repeat(9000))).unwrap_err();
        assert!(reply.message.len() <= CAUSE_CHARS && !reply.message.contains('\u{1b}'));
    }
}
