//! The dungeons in memory, and the way to each one's task.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use deepwarren_protocol::{ErrorCode, ErrorReply, Listing, name_key};
use tokio::sync::mpsc;

use crate::cluster::Lease;
use crate::keeper::Request;
use crate::storage::Epoch;
use crate::sync::lock;

/// How many requests may wait for one dungeon before its senders do.
const INBOX: usize = 128;

pub(crate) type Door = mpsc::Sender<Request>;

pub(crate) struct Lobby {
    max_dungeons: usize,
    halls: Mutex<Halls>,
}

#[derive(Default)]
struct Halls {
    named: HashMap<String, Hall>,
    /// Counting practice dungeons with no name.
    in_all: usize,
}

struct Hall {
    door: Door,
    /// With whether the public may see it. None until the dungeon has opened.
    listing: Option<(Listing, bool)>,
}

/// A dungeon's claim on its name and on a place in memory. Only one task holds a name at a time.
pub(crate) struct Tenancy {
    lobby: Arc<Lobby>,
    key: Option<String>,
    pub inbox: mpsc::Receiver<Request>,
    /// Its claim on that name among the nodes of a cluster.
    pub lease: Option<Lease>,
}

impl Lobby {
    pub fn new(max_dungeons: usize) -> Arc<Self> {
        Arc::new(Self { max_dungeons, halls: Mutex::default() })
    }

    /// The door of that dungeon. If it is not in memory, the caller gets the tenancy too, and must
    /// start its task.
    pub fn door(
        self: &Arc<Self>,
        name: Option<&str>,
    ) -> Result<(Door, Option<Tenancy>), ErrorReply> {
        let (mut halls, key) = (lock(&self.halls), name.map(name_key));
        if let Some(hall) = key.as_ref().and_then(|key| halls.named.get(key)) {
            return Ok((hall.door.clone(), None));
        }
        if halls.in_all >= self.max_dungeons {
            let message = "the server has as many dungeons in play as it may";
            return Err(ErrorReply::new(ErrorCode::ServerFull, message));
        }
        let (door, inbox) = mpsc::channel(INBOX);
        halls.in_all += 1;
        halls
            .named
            .extend(key.clone().map(|key| (key, Hall { door: door.clone(), listing: None })));
        Ok((door, Some(Tenancy { lobby: Arc::clone(self), key, inbox, lease: None })))
    }

    /// The door of that dungeon, only if it is in memory.
    pub fn open_door(&self, name: &str) -> Option<Door> {
        lock(&self.halls).named.get(&name_key(name)).map(|hall| hall.door.clone())
    }

    pub fn count(&self) -> usize {
        lock(&self.halls).in_all
    }

    /// The named dungeons with somebody in them, the fullest first.
    pub fn listings(&self, private_too: bool, most: usize) -> Vec<Listing> {
        let halls = lock(&self.halls);
        let open = halls.named.values().filter_map(|hall| hall.listing.as_ref());
        let shown =
            open.filter(|(listing, listed)| (*listed || private_too) && !listing.heroes.is_empty());
        fullest_first(shown.map(|(listing, _)| listing), most)
    }
}

pub(crate) fn fullest_first<'a>(
    listings: impl Iterator<Item = &'a Listing>,
    most: usize,
) -> Vec<Listing> {
    let mut listings: Vec<_> = listings.collect();
    listings.sort_by_key(|it| (Reverse(it.heroes.len()), &it.dungeon));
    listings.into_iter().take(most).cloned().collect()
}

impl Tenancy {
    pub fn epoch(&self) -> Option<Epoch> {
        self.lease.as_ref().map(|lease| lease.epoch)
    }

    pub fn publish(&self, listing: impl FnOnce() -> Listing, listed: bool) {
        let Some(key) = &self.key else { return };
        let listing = Some((listing(), listed));
        if let Some(hall) = lock(&self.lobby.halls).named.get_mut(key) {
            hall.listing = listing;
        }
    }

    /// Frees the name for another dungeon, while this one says its last words.
    pub fn give_up_name(&mut self) {
        if let Some(key) = self.key.take() {
            lock(&self.lobby.halls).named.remove(&key);
        }
    }
}

impl Drop for Tenancy {
    fn drop(&mut self) {
        self.give_up_name();
        lock(&self.lobby.halls).in_all -= 1;
    }
}
