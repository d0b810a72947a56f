//! The leaderboards, cached since anyone may ask for them.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use deepwarren_protocol::{ErrorReply, Runs};
use tokio::sync::Mutex;

use crate::storage::{PLACES, Store};

pub(crate) struct Leaderboards {
    store: Store,
    /// With what `version` was when they were read.
    cached: Mutex<(Option<u64>, Runs)>,
    version: AtomicU64,
}

impl Leaderboards {
    pub fn new(store: Store) -> Arc<Self> {
        Arc::new(Self { store, cached: Mutex::default(), version: AtomicU64::default() })
    }

    pub async fn get(&self) -> Result<Runs, ErrorReply> {
        let mut cached = self.cached.lock().await;
        let version = Some(self.version.load(Ordering::SeqCst));
        if cached.0 != version {
            *cached = (version, self.store.call_or_refuse(|storage| storage.runs(PLACES)).await?);
        }
        Ok(cached.1.clone())
    }

    /// They are read afresh when next asked for.
    pub fn invalidate(&self) {
        self.version.fetch_add(1, Ordering::SeqCst);
    }
}
