//! The leaderboards, cached since anyone may ask for them.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use deepwarren_protocol::{Boards, ErrorReply, Runs};
use deepwarren_sim::Pack;
use tokio::sync::{Mutex, MutexGuard};

use crate::storage::{Day, Store, Stored, boards};

pub(crate) struct Leaderboards {
    store: Store,
    cache: Mutex<Cache>,
    version: AtomicU64,
}

#[derive(Default)]
struct Cache {
    /// What `version` and the day were when it was started.
    as_of: Option<(u64, Day)>,
    runs: Option<Runs>,
    /// By the name of a pack on offer.
    boards: BTreeMap<String, Boards>,
}

impl Leaderboards {
    pub fn new(store: Store) -> Arc<Self> {
        Arc::new(Self { store, cache: Mutex::default(), version: AtomicU64::default() })
    }

    pub async fn runs(&self) -> Result<Runs, ErrorReply> {
        let mut cache = self.fresh_cache().await?;
        match &cache.runs {
            Some(runs) => Ok(runs.clone()),
            None => Ok(cache.runs.insert(self.store.call_or_refuse(boards::runs).await?).clone()),
        }
    }

    pub async fn boards(&self, pack: &Pack) -> Result<Boards, ErrorReply> {
        let (mut cache, name) = (self.fresh_cache().await?, pack.name().to_owned());
        if !cache.boards.contains_key(&name) {
            let read = self.store.call_or_refuse(move |it| boards::boards(it, &name, Day::today()));
            cache.boards.insert(pack.name().to_owned(), read.await?);
        }
        Ok(cache.boards[pack.name()].clone())
    }

    /// Places every run that has changed, a few at a time.
    pub async fn catch_up(&self) -> Stored<()> {
        while self.store.call(boards::place_some).await? {}
        Ok(())
    }

    /// They are read afresh when next asked for.
    pub fn invalidate(&self) {
        self.version.fetch_add(1, Ordering::SeqCst);
    }

    async fn fresh_cache(&self) -> Result<MutexGuard<'_, Cache>, ErrorReply> {
        let mut cache = self.cache.lock().await;
        let as_of = Some((self.version.load(Ordering::SeqCst), Day::today()));
        if cache.as_of != as_of {
            self.store.or_refuse(self.catch_up().await)?;
            *cache = Cache { as_of, ..Cache::default() };
        }
        Ok(cache)
    }
}
