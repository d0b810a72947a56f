//! Every open connection, for the host's announcements, kicks and bans, and for stopping.

use std::collections::BTreeMap;
use std::net::IpAddr;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::dungeons::outbox::Outbox;
use crate::primitives::lock;
use crate::storage::Player;

#[derive(Clone)]
pub(crate) struct ConnectionInfo {
    pub address: IpAddr,
    pub outbox: Outbox,
    /// Once it has said hello.
    pub player: Option<Player>,
}

#[derive(Default)]
pub(crate) struct Connections {
    open: Mutex<BTreeMap<u64, ConnectionInfo>>,
    numbered: AtomicU64,
}

/// Keeps a connection listed until it is dropped.
pub(crate) struct ConnectionGuard<'a> {
    connections: &'a Connections,
    number: u64,
}

impl Connections {
    pub fn register(&self, address: IpAddr, outbox: Outbox) -> ConnectionGuard<'_> {
        let number = self.numbered.fetch_add(1, Ordering::Relaxed);
        lock(&self.open).insert(number, ConnectionInfo { address, outbox, player: None });
        ConnectionGuard { connections: self, number }
    }

    /// In the order in which they came.
    pub fn all(&self) -> Vec<ConnectionInfo> {
        lock(&self.open).values().cloned().collect()
    }
}

impl ConnectionGuard<'_> {
    pub fn identify(&self, player: &Player) {
        if let Some(connection) = lock(&self.connections.open).get_mut(&self.number) {
            connection.player = Some(player.clone());
        }
    }
}

impl Drop for ConnectionGuard<'_> {
    fn drop(&mut self) {
        lock(&self.connections.open).remove(&self.number);
    }
}
