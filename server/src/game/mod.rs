//! One dungeon's timing and journal, as state machines with no runtime, clock or I/O.

pub(crate) mod host;
pub(crate) mod journal;
