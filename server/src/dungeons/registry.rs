//! The dungeons in memory, by name.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use deepwarren_protocol::{ErrorCode, ErrorReply, Listing, name_key};

use super::DungeonHandle;
use super::handle::Guard;
use crate::cluster::{Cluster, Lease};
use crate::primitives::lock;
use crate::primitives::names::Look;
use crate::storage::{Epoch, Stored};

pub(crate) struct Registry {
    max_dungeons: usize,
    entries: Mutex<Entries>,
}

#[derive(Default)]
struct Entries {
    named: HashMap<String, Entry>,
    /// Counting practice dungeons with no name.
    in_all: usize,
}

struct Entry {
    handle: DungeonHandle,
    look: Look,
    /// With whether the public may see it. None until the dungeon has opened.
    listing: Option<(Listing, bool)>,
}

/// A dungeon's claim on its name and on a place in memory. Only one task holds a name at a time.
pub(crate) struct Registration {
    registry: Arc<Registry>,
    key: Option<String>,
    /// Keeps its callers waiting until it has opened.
    guard: Option<Guard>,
    /// Its claim on that name among the nodes of a cluster.
    pub(super) lease: Option<Lease>,
}

impl Registry {
    pub fn new(max_dungeons: usize) -> Arc<Self> {
        Arc::new(Self { max_dungeons, entries: Mutex::default() })
    }

    /// The handle of that dungeon. If it is not in memory, the caller gets the registration too, and
    /// must open it.
    pub fn get_or_register(
        self: &Arc<Self>,
        name: Option<&str>,
    ) -> Result<(DungeonHandle, Option<Registration>), ErrorReply> {
        let (mut entries, key) = (lock(&self.entries), name.map(name_key));
        if let Some(entry) = key.as_ref().and_then(|key| entries.named.get(key)) {
            return Ok((entry.handle.clone(), None));
        }
        if entries.in_all >= self.max_dungeons {
            let message = "the server has as many dungeons in play as it may";
            return Err(ErrorReply::new(ErrorCode::ServerFull, message));
        }
        let (handle, guard) = DungeonHandle::unopened();
        entries.in_all += 1;
        let entry = |name| Entry { handle: handle.clone(), look: Look::of(name), listing: None };
        entries.named.extend(key.clone().zip(name.map(entry)));
        let registry = Arc::clone(self);
        Ok((handle, Some(Registration { registry, key, guard: Some(guard), lease: None })))
    }

    /// The handle of that dungeon, only if it is in memory.
    pub fn get(&self, name: &str) -> Option<DungeonHandle> {
        lock(&self.entries).named.get(&name_key(name)).map(|entry| entry.handle.clone())
    }

    /// The name of another listed dungeon that this name could pass for.
    pub fn listed_like(&self, name: &str) -> Option<String> {
        let (look, entries) = (Look::of(name), lock(&self.entries));
        let mut alike = entries.named.values().filter(|entry| entry.look.is_like(&look));
        alike
            .find_map(|entry| entry.listing.as_ref().filter(|it| it.1))
            .map(|it| it.0.dungeon.clone())
    }

    pub fn count(&self) -> usize {
        lock(&self.entries).in_all
    }

    /// The named dungeons with somebody in them, the fullest first.
    pub fn listings(&self, private_too: bool, most: usize) -> Vec<Listing> {
        let entries = lock(&self.entries);
        let open = entries.named.values().filter_map(|entry| entry.listing.as_ref());
        let shown =
            open.filter(|(listing, listed)| (*listed || private_too) && !listing.heroes.is_empty());
        fullest_first(shown.map(|(listing, _)| listing), most)
    }
}

pub(super) fn fullest_first<'a>(
    listings: impl Iterator<Item = &'a Listing>,
    most: usize,
) -> Vec<Listing> {
    let mut listings: Vec<_> = listings.collect();
    listings.sort_by_key(|it| (Reverse(it.heroes.len()), &it.dungeon));
    listings.into_iter().take(most).cloned().collect()
}

impl Registration {
    /// Takes the lease that a dungeon needs in a cluster. False if another node has it.
    pub async fn take_lease(&mut self, cluster: Option<&Cluster>, dungeon: &str) -> Stored<bool> {
        let Some(cluster) = cluster else { return Ok(true) };
        self.lease = cluster.lease(dungeon).await?;
        Ok(self.lease.is_some())
    }

    pub fn epoch(&self) -> Option<Epoch> {
        self.lease.as_ref().map(|lease| lease.epoch)
    }

    pub(super) fn take_guard(&mut self) -> Guard {
        self.guard.take().expect("a dungeon opens once")
    }

    pub fn publish(&self, listing: Listing, listed: bool) {
        let Some(key) = &self.key else { return };
        if let Some(entry) = lock(&self.registry.entries).named.get_mut(key) {
            entry.listing = Some((listing, listed));
        }
    }

    /// Frees the name for another dungeon, while this one sends its last messages.
    pub fn release_name(&mut self) {
        if let Some(key) = self.key.take() {
            lock(&self.registry.entries).named.remove(&key);
        }
    }
}

impl Drop for Registration {
    fn drop(&mut self) {
        self.release_name();
        lock(&self.registry.entries).in_all -= 1;
    }
}
