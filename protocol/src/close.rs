//! The websocket close codes that a server uses. The frame's reason says more.

/// The server is stopping. Come back soon.
pub const STOPPING: u16 = 1001;
/// The client broke a rule: it flooded, fell silent, read too slowly or was late with `hello`.
pub const POLICY: u16 = 1008;
/// A message was too large.
pub const TOO_LARGE: u16 = 1009;
/// This node of a cluster no longer has your dungeon. Come back at once, to the address you were given.
pub const MOVED: u16 = 1012;
/// The server, or this address, has as many connections as it may. Try later.
pub const FULL: u16 = 1013;
/// The host kicked or banned this player. Do not come back unasked.
pub const KICKED: u16 = 4000;
