//! Somebody else's game, live or replayed.

mod moment;
pub mod playback;
mod spectate;
