//! What the player is told: the log, the story, the party's news, tips, and the notes on a run.

pub mod log;
pub mod memoir;
pub mod narrate;
pub mod party;
pub mod story;
pub mod tips;
