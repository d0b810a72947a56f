//! The dungeons in memory: finding one, opening it, and running it.
//!
//! A connection reaches a dungeon only through its `DungeonHandle`. `LiveDungeon` holds the state and
//! never waits; the dungeon's task owns the inbox, the timers and the wait for storage.

mod admission;
mod directory;
mod handle;
mod live;
mod opener;
pub(crate) mod outbox;
mod registry;
mod request;
mod slow_lane;
mod task;

pub(crate) use directory::{Denial, Directory};
pub(crate) use handle::DungeonHandle;
pub(crate) use opener::{Attempt, Creation, Opener, log_unplayable};
pub(crate) use registry::{Registration, Registry};
pub(crate) use request::{AdminRequest, Admission, Gate, Purpose};
pub(crate) use task::TaskContext;
