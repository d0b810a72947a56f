//! Locks, metrics, names and secrets, which know nothing of the rest of the server.

mod metrics;
pub(crate) mod names;
pub(crate) mod secret;
mod sync;

pub(crate) use metrics::Metrics;
pub(crate) use sync::lock;
