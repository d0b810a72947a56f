//! How much one address or name may have and do.

use std::collections::HashMap;
use std::net::IpAddr;
use std::num::NonZeroU32;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use blake3::Hash;
use deepwarren_protocol::{ErrorCode, ErrorReply};
use governor::clock::Clock;
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};

use crate::config::Settings;
use crate::net::peer::Peer;
use crate::primitives::lock;
use crate::primitives::secret::hash_secret;
use crate::storage::RunId;

const WRONG_GUESS_DELAY: Duration = Duration::from_secs(1);

pub(crate) fn at_least_one(count: usize) -> NonZeroU32 {
    NonZeroU32::new(u32::try_from(count).unwrap_or(u32::MAX)).unwrap_or(NonZeroU32::MIN)
}

pub(crate) struct Quotas {
    pub sockets: Slots,
    names: DefaultKeyedRateLimiter<IpAddr>,
    dungeons: DefaultKeyedRateLimiter<IpAddr>,
    guesses: DefaultKeyedRateLimiter<IpAddr>,
    /// Within one run, where no load test or bot has reason to come and go, so loopback counts too.
    heroes: DefaultKeyedRateLimiter<(Option<IpAddr>, RunId)>,
    /// By name, so that a new connection does not start afresh.
    chats: DefaultKeyedRateLimiter<String>,
    /// Addresses that have used up their guesses, and until when.
    barred: Mutex<HashMap<IpAddr, Instant>>,
}

impl Quotas {
    pub fn new(settings: &Settings) -> Self {
        let chats = settings.chats_per_minute;
        let chats = Quota::per_minute(at_least_one(chats)).allow_burst(at_least_one(chats / 6));
        Self {
            chats: RateLimiter::keyed(chats),
            heroes: RateLimiter::keyed(Quota::per_hour(at_least_one(settings.heroes_per_hour))),
            sockets: Slots::new(settings.max_connections, settings.connections_per_address),
            names: RateLimiter::keyed(Quota::per_hour(at_least_one(settings.names_per_hour))),
            dungeons: RateLimiter::keyed(Quota::per_hour(at_least_one(settings.dungeons_per_hour))),
            guesses: RateLimiter::keyed(Quota::per_minute(at_least_one(
                settings.guesses_per_minute,
            ))),
            barred: Mutex::default(),
        }
    }

    pub fn new_name(&self, peer: Peer) -> Result<(), ErrorReply> {
        spend(&self.names, peer).map_err(|wait| too_many("new names", wait))
    }

    pub fn new_dungeon(&self, peer: Peer) -> Result<(), ErrorReply> {
        spend(&self.dungeons, peer).map_err(|wait| too_many("new dungeons", wait))
    }

    pub fn new_hero(&self, peer: Peer, run: RunId) -> Result<(), ErrorReply> {
        self.heroes.check_key(&(peer.counted_as(), run)).map_err(|until| {
            too_many("new heroes in that dungeon", until.wait_time_from(self.heroes.clock().now()))
        })
    }

    pub fn allows_chat(&self, name: &String) -> bool {
        self.chats.check_key(name).is_ok()
    }

    /// Whether `guess` is a secret with one of those hashes. An address that has used up its guesses is not
    /// told even that it is right.
    pub async fn guess(
        &self,
        peer: Peer,
        guess: Option<&str>,
        secrets: &[Hash],
    ) -> Result<bool, ErrorReply> {
        let Some(guess) = guess else { return Ok(false) };
        {
            let (mut barred, now) = (lock(&self.barred), Instant::now());
            let until = peer.counted_as().and_then(|address| barred.get(&address));
            if let Some(&until) = until.filter(|&&until| until > now) {
                return Err(too_many("wrong guesses", until - now));
            }
            // Hashes compare in constant time.
            if secrets.contains(&hash_secret(guess)) {
                return Ok(true);
            }
            if let (Some(address), Err(wait)) = (peer.counted_as(), spend(&self.guesses, peer)) {
                barred.insert(address, now + wait.max(Duration::from_secs(60)));
            }
        }
        tokio::time::sleep(WRONG_GUESS_DELAY).await;
        Ok(false)
    }

    /// Forgets addresses that have been quiet long enough to start afresh.
    pub fn tidy(&self) {
        for limiter in [&self.names, &self.dungeons, &self.guesses] {
            limiter.retain_recent();
            limiter.shrink_to_fit();
        }
        self.heroes.retain_recent();
        self.heroes.shrink_to_fit();
        self.chats.retain_recent();
        self.chats.shrink_to_fit();
        lock(&self.barred).retain(|_, until| *until > Instant::now());
    }
}

fn spend(limiter: &DefaultKeyedRateLimiter<IpAddr>, peer: Peer) -> Result<(), Duration> {
    let Some(address) = peer.counted_as() else { return Ok(()) };
    limiter.check_key(&address).map_err(|until| until.wait_time_from(limiter.clock().now()))
}

fn too_many(what: &str, wait: Duration) -> ErrorReply {
    let message = format!("too many {what} from your address; wait {} s", wait.as_secs() + 1);
    ErrorReply::new(ErrorCode::RateLimited, message)
}

/// A number of connections, in all and for each address.
pub(crate) struct Slots {
    in_all: usize,
    per_address: usize,
    taken: Arc<Mutex<Taken>>,
}

#[derive(Default)]
struct Taken {
    in_all: usize,
    by_address: HashMap<IpAddr, usize>,
}

/// Given back when dropped.
pub(crate) struct Slot {
    address: Option<IpAddr>,
    taken: Arc<Mutex<Taken>>,
}

impl Slots {
    pub fn new(in_all: usize, per_address: usize) -> Self {
        Self { in_all, per_address, taken: Arc::default() }
    }

    pub fn take(&self, address: Option<IpAddr>) -> Result<Slot, &'static str> {
        let mut taken = lock(&self.taken);
        if taken.in_all >= self.in_all {
            return Err("the server has as many connections as it may");
        }
        if let Some(address) = address {
            let count = taken.by_address.entry(address).or_default();
            if *count >= self.per_address {
                return Err("your address has as many connections as it may");
            }
            *count += 1;
        }
        taken.in_all += 1;
        Ok(Slot { address, taken: Arc::clone(&self.taken) })
    }
}

impl Drop for Slot {
    fn drop(&mut self) {
        let mut taken = lock(&self.taken);
        taken.in_all -= 1;
        if let Some(address) = self.address {
            match taken.by_address.get_mut(&address) {
                Some(count) if *count > 1 => *count -= 1,
                _ => drop(taken.by_address.remove(&address)),
            }
        }
    }
}
