//! One dungeon's timing, journal and replay, as state machines with no runtime, clock or I/O.

pub(crate) mod host;
pub(crate) mod journal;
pub(crate) mod outgoing;
pub(crate) mod recording;
pub(crate) mod reel;
