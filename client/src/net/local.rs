//! This computer's server as the game sees it, with its companions and the hosts around it.

use std::collections::BTreeMap;
use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Context;
use deepwarren_core::{COMPANIONS, Link, LocalServer, NearbyHost};
use deepwarren_sdk::Address;
use deepwarren_sdk::protocol::{Hello, Join};
use tokio::sync::oneshot;

use super::companion::Companion;
use super::embedded::Embedded;
use super::lan::Browser;
use super::{Threads, lock};

/// For locking one saved run, which takes milliseconds.
const LOCK_TIME: Duration = Duration::from_secs(10);

/// Dropping it saves the games.
pub struct Local {
    embedded: Embedded,
    listen: SocketAddr,
    /// Dropping one stops its companion. Sending on it also ends that one's run.
    companions: BTreeMap<&'static str, oneshot::Sender<()>>,
    /// The search for hosts while it is wanted, or why it cannot be made.
    nearby: Option<anyhow::Result<Browser>>,
    threads: Threads,
}

impl Local {
    pub(super) fn new(data: PathBuf, listen: SocketAddr, threads: Threads) -> Self {
        let (embedded, companions) = (Embedded::new(data), BTreeMap::new());
        Self { embedded, listen, companions, nearby: None, threads }
    }

    fn reach(&mut self) -> anyhow::Result<Address> {
        self.threads.runtime.block_on(self.embedded.reach())
    }
}

impl LocalServer for Local {
    fn connect(&mut self, hello: Hello) -> anyhow::Result<Link> {
        let address = self.reach()?;
        Ok(self.threads.connect(address, hello, self.embedded.tokens()))
    }

    fn address(&self) -> Option<Address> {
        self.embedded.address()
    }

    fn is_running_elsewhere(&self) -> bool {
        self.embedded.is_running_elsewhere()
    }

    fn is_borrowed(&self) -> bool {
        self.embedded.is_borrowed()
    }

    fn addresses_for_friends(&self) -> Option<Vec<String>> {
        self.embedded.invitation()
    }

    fn host(&mut self, announces: bool) -> anyhow::Result<()> {
        self.embedded.announces = announces;
        self.threads.runtime.block_on(self.embedded.open(self.listen))
    }

    fn lock(&mut self, dungeon: &str, name: &str) -> anyhow::Result<bool> {
        let (address, tokens) = (self.reach()?, self.embedded.tokens());
        let locking = async {
            tokio::time::timeout(LOCK_TIME, lock::lock(&address, &tokens, dungeon, name)).await
        };
        let locked = self.threads.runtime.block_on(locking);
        locked.map_err(Into::into).flatten().with_context(|| format!("cannot lock {dungeon}"))
    }

    fn offer_pack(&mut self, path: &Path) -> anyhow::Result<String> {
        self.threads.runtime.block_on(self.embedded.offer_pack(path))
    }

    fn stop(&mut self) {
        self.threads.runtime.block_on(self.embedded.stop());
    }

    fn take_over(&mut self) -> bool {
        self.threads.runtime.block_on(self.embedded.take_over());
        self.embedded.has_moved()
    }

    fn start_companions(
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
            let (address, tokens) = (self.reach()?, self.embedded.tokens());
            let mut join = join.clone();
            let nth = COMPANIONS.iter().position(|&it| it == name).unwrap_or_default();
            join.class = classes.get(nth).map(|&class| class.to_owned());
            let companion = Companion { name, address, tokens, join };
            let (abandon, abandoned) = oneshot::channel();
            self.companions.insert(name, abandon);
            self.threads.runtime.spawn(companion.follow(leader.to_owned(), abandoned));
        }
        Ok(())
    }

    fn stop_companions(&mut self, abandon: bool) {
        let stopped = std::mem::take(&mut self.companions).into_values();
        // One that has stopped already has no run to give up.
        stopped.filter(|_| abandon).for_each(|companion| _ = companion.send(()));
    }

    fn look_nearby(&mut self, is_wanted: bool) -> bool {
        let interface = self.listen.ip();
        match &self.nearby {
            _ if !is_wanted || interface.to_canonical().is_loopback() => {
                self.nearby.take().is_some()
            }
            Some(browser) => browser.as_ref().is_ok_and(Browser::take_change),
            None => {
                self.nearby = Some(Browser::start(interface, self.threads.waker.clone()));
                true
            }
        }
    }

    fn nearby(&self) -> Option<Result<Vec<NearbyHost>, String>> {
        let hosts = self.nearby.as_ref()?.as_ref().map(Browser::hosts).map_err(ToString::to_string);
        Some(
            hosts.map(|all| {
                all.into_iter().map(|it| NearbyHost::new(it.name, it.address)).collect()
            }),
        )
    }
}

impl Drop for Local {
    fn drop(&mut self) {
        self.stop_companions(false);
        self.stop();
    }
}
