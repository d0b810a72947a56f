//! The packs that a server offers, and those that stored runs still play.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use deepwarren_protocol::{DEFAULT_PACK, ErrorCode, ErrorReply};
use deepwarren_sim::Pack;

use super::{SavedRun, Store, Stored};
use crate::primitives::lock;

/// More than the leaderboards can name. A dungeon in play holds its own pack.
const MOST_KEPT: usize = 64;

pub(crate) struct Packs {
    /// The favourite first. `classic` is among them.
    offer: Vec<Arc<Pack>>,
    store: Store,
    /// Those that were read back lately, the latest first.
    kept: Mutex<VecDeque<Arc<Pack>>>,
}

impl Packs {
    pub fn new(offer: Vec<Arc<Pack>>, store: Store) -> Arc<Self> {
        Arc::new(Self { offer, store, kept: Mutex::default() })
    }

    pub fn names(&self) -> Vec<String> {
        self.offer.iter().map(|pack| pack.name().to_owned()).collect()
    }

    pub fn favourite(&self) -> Arc<Pack> {
        Arc::clone(&self.offer[0])
    }

    /// The pack for a new dungeon: one on offer, or one of their rungs.
    pub fn offered(&self, name: Option<&str>) -> Result<Arc<Pack>, ErrorReply> {
        let name = name.map_or(DEFAULT_PACK, str::trim);
        let pack = self.offer.iter().find(|pack| pack.name().eq_ignore_ascii_case(name));
        let rung = || self.offer.iter().find_map(|pack| pack.rung(name));
        pack.cloned().or_else(rung).ok_or_else(|| {
            let why =
                format!("`pack` must be one that this server offers: {}", self.names().join(", "));
            ErrorReply::new(ErrorCode::BadMessage, why)
        })
    }

    /// The pack with that hash, if it is in memory.
    pub fn in_memory(&self, hash: &str) -> Option<Arc<Pack>> {
        self.offer.iter().chain(lock(&self.kept).iter()).find(|pack| pack.hash() == hash).cloned()
    }

    /// None if no pack that can be read has that hash.
    pub async fn with_hash(&self, hash: &str) -> Stored<Option<Arc<Pack>>> {
        if let Some(pack) = self.in_memory(hash) {
            return Ok(Some(pack));
        }
        let wanted = hash.to_owned();
        let Some(stored) = self.store.call(move |storage| storage.pack(&wanted)).await? else {
            return Ok(None);
        };
        let pack = match Pack::from_stored(&stored) {
            Ok(pack) if pack.hash() == hash => Arc::new(pack),
            read => {
                let cause = read.map_or_else(|it| it.to_string(), |_| "it is damaged".to_owned());
                tracing::error!(hash, cause, "a stored pack cannot be read");
                return Ok(None);
            }
        };
        let mut kept = lock(&self.kept);
        kept.push_front(Arc::clone(&pack));
        kept.truncate(MOST_KEPT);
        Ok(Some(pack))
    }

    /// A dungeon's unfinished run, with the pack to open it with.
    pub async fn saved_run(&self, dungeon: &str) -> Stored<Option<(SavedRun, Arc<Pack>)>> {
        let dungeon = dungeon.to_owned();
        let saved = self.store.call(move |storage| storage.unfinished_run(&dungeon)).await?;
        let Some(saved) = saved else { return Ok(None) };
        let pack = self.for_run(saved.pack.as_deref()).await?;
        Ok(Some((saved, pack)))
    }

    /// The pack to open a run with. One from before there were packs has its own rules inside, and
    /// one whose pack is lost will say so when it is opened.
    pub async fn for_run(&self, hash: Option<&str>) -> Stored<Arc<Pack>> {
        let own = match hash {
            Some(hash) => self.with_hash(hash).await?,
            None => self.offered(None).ok(),
        };
        Ok(own.unwrap_or_else(Pack::classic))
    }
}
