//! The dungeons in memory: finding one, opening it, and running it.
//!
//! A connection calls a dungeon through its `DungeonHandle`. `LiveDungeon` holds the state and never
//! waits. Its `Pipeline` holds each message until what it shows is stored, and its task keeps the time.

mod admission;
mod directory;
mod handle;
mod live;
mod opener;
mod orders;
pub(crate) mod outbox;
mod pipeline;
mod registry;
mod slow_lane;
mod task;

pub(crate) use admission::{Admission, Gate, Purpose};
pub(crate) use directory::{Denial, Directory};
pub(crate) use handle::DungeonHandle;
pub(crate) use opener::{Attempt, Creation, Opener, log_unplayable};
pub(crate) use orders::AdminRequest;
pub(crate) use pipeline::DungeonContext;
pub(crate) use registry::{Registration, Registry};
