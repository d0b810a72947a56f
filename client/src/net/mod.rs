//! The threads beside the window, since a frame can stall: connections, this computer's server,
//! companions, and the search of the local network.

mod companion;
mod connection;
mod embedded;
mod lan;
mod lock;

use std::collections::BTreeMap;
use std::net::{IpAddr, SocketAddr};
use std::path::Path;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use anyhow::Context;
use companion::Companion;
pub use connection::ConnectionHandle;
use deepwarren_sdk::protocol::{Hello, Join};
use deepwarren_sdk::{Address, Tokens};
use embedded::Embedded;
pub use embedded::PACK_FILE;
pub use lan::Browser;
use tokio::runtime::Runtime;
use tokio::sync::oneshot;

use crate::files::SavedRun;

/// For locking one saved run, which takes milliseconds.
const LOCK_TIME: Duration = Duration::from_secs(10);

pub const COMPANIONS: [&str; 3] = ["Bram-bot", "Wren-bot", "Odo-bot"];

/// Tells the window that a message has come, once there is a window.
#[derive(Clone, Default)]
pub struct Waker(Arc<OnceLock<Box<dyn Fn() + Send + Sync>>>);

impl Waker {
    pub fn set(&self, wake: impl Fn() + Send + Sync + 'static) {
        self.0.get_or_init(|| Box::new(wake));
    }

    fn wake(&self) {
        self.0.get().inspect(|wake| wake());
    }
}

/// Dropping it saves the games on this computer's server.
pub struct Net {
    pub waker: Waker,
    pub embedded: Embedded,
    tokens: Tokens,
    /// Dropping one stops its companion. Sending on it also ends that one's run.
    companions: BTreeMap<&'static str, oneshot::Sender<()>>,
    runtime: Runtime,
}

impl Net {
    pub fn new(data: &Path) -> anyhow::Result<Self> {
        Ok(Self {
            waker: Waker::default(),
            embedded: Embedded::new(data.join("games")),
            tokens: Tokens::in_folder(data.join("tokens")),
            companions: BTreeMap::new(),
            runtime: tokio::runtime::Builder::new_multi_thread()
                .worker_threads(2)
                .enable_all()
                .build()?,
        })
    }

    /// Starts connecting to `server`, or else to this computer's.
    pub fn open_connection(
        &mut self,
        server: Option<&Address>,
        hello: Hello,
    ) -> anyhow::Result<ConnectionHandle> {
        let (address, tokens) = match server {
            Some(address) => (address.clone(), self.tokens.clone()),
            None => (self.runtime.block_on(self.embedded.reach())?, self.embedded.tokens()),
        };
        Ok(ConnectionHandle::open(&self.runtime, address, hello, tokens, self.waker.clone()))
    }

    pub fn host(&mut self, listen: SocketAddr) -> anyhow::Result<()> {
        self.runtime.block_on(self.embedded.open(listen))
    }

    /// Locks a run on this computer's server, and returns whether it could.
    pub fn lock(&mut self, run: &SavedRun) -> anyhow::Result<bool> {
        self.runtime.block_on(async {
            let (address, tokens) = (self.embedded.reach().await?, self.embedded.tokens());
            let locked = tokio::time::timeout(LOCK_TIME, lock::lock(&address, &tokens, run)).await;
            locked
                .map_err(Into::into)
                .flatten()
                .with_context(|| format!("cannot lock {}", run.dungeon))
        })
    }

    pub fn browse(&self, interface: IpAddr) -> anyhow::Result<Browser> {
        Browser::start(interface, self.waker.clone())
    }

    /// Starts this computer's server with the pack at `path` on offer, and returns the pack's name.
    pub fn offer_pack(&mut self, path: &Path) -> anyhow::Result<String> {
        self.runtime.block_on(self.embedded.offer_pack(path))
    }

    pub fn stop_server(&mut self) {
        self.runtime.block_on(self.embedded.stop());
    }

    pub fn take_over(&mut self) {
        self.runtime.block_on(self.embedded.take_over());
    }

    /// Sends those of the bots after `leader` that are not with it yet, on this computer's server.
    pub fn start_companions(
        &mut self,
        names: &[&'static str],
        classes: &[&str],
        join: &Join,
        leader: &str,
    ) -> anyhow::Result<()> {
        self.companions.retain(|name, _| names.contains(name));
        for &name in names {
            if self.companions.contains_key(name) {
                continue;
            }
            let (address, tokens) =
                (self.runtime.block_on(self.embedded.reach())?, self.embedded.tokens());
            let mut join = join.clone();
            let nth = COMPANIONS.iter().position(|&it| it == name).unwrap_or_default();
            join.class = classes.get(nth).map(|&class| class.to_owned());
            let companion = Companion { name, address, tokens, join };
            let (abandon, abandoned) = oneshot::channel();
            self.companions.insert(name, abandon);
            self.runtime.spawn(companion.follow(leader.to_owned(), abandoned));
        }
        Ok(())
    }

    pub fn stop_companions(&mut self) {
        self.companions.clear();
    }

    /// Has the companions give up their runs, which would otherwise keep the dungeon alive.
    pub fn abandon_companions(&mut self) {
        // One that has stopped already has no run to give up.
        std::mem::take(&mut self.companions).into_values().for_each(|abandon| _ = abandon.send(()));
    }
}

impl Drop for Net {
    fn drop(&mut self) {
        self.stop_companions();
        self.stop_server();
    }
}

/// A server's URL as a person would type it.
pub fn short(url: &str) -> &str {
    // With no port it is on 80, which only the whole URL says.
    let bare = url.strip_prefix("ws://").and_then(|rest| rest.strip_suffix("/ws"));
    bare.filter(|it| it.rsplit_once(':').is_some_and(|(_, port)| port.parse::<u16>().is_ok()))
        .unwrap_or(url)
}
