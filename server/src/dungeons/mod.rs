//! The dungeons in memory.

pub(crate) mod outbox;
mod registry;
mod request;
mod task;

pub(crate) use registry::{DungeonHandle, Registration, Registry, fullest_first};
pub(crate) use request::{Admission, AdmissionRequest, Purpose, Request};
pub(crate) use task::open::{Creation, start_practice, start_stored};
