//! The JSON Schema of the protocol, made from its types.

use schemars::generate::SchemaSettings;

use crate::{ClientMessage, PROTOCOL_VERSION, ServerMessage};

/// A JSON Schema (2020-12) that accepts any message. `#/$defs/ClientMessage` and
/// `#/$defs/ServerMessage` each describe one direction.
pub fn json_schema() -> String {
    let mut generator = SchemaSettings::draft2020_12().into_generator();
    let directions =
        [generator.subschema_for::<ClientMessage>(), generator.subschema_for::<ServerMessage>()];
    let schema = schemars::json_schema!({
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": format!("Deepwarren protocol, version {PROTOCOL_VERSION}"),
        "description": "Later servers may add fields, messages, events and kinds, which clients skip.",
        "anyOf": directions,
        "$defs": generator.take_definitions(true),
    });
    format!("{:#}\n", schema.as_value())
}
