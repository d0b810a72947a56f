//! Every open connection, for the host's announcements, kicks and bans, and for stopping.

use std::collections::BTreeMap;
use std::net::IpAddr;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::outbox::Outbox;
use crate::storage::Player;
use crate::sync::lock;

#[derive(Clone)]
pub(crate) struct Caller {
    pub address: IpAddr,
    pub outbox: Outbox,
    /// Once it has said hello.
    pub player: Option<Player>,
}

#[derive(Default)]
pub(crate) struct Roll {
    callers: Mutex<BTreeMap<u64, Caller>>,
    numbered: AtomicU64,
}

/// A connection's place on the roll, until this is dropped.
pub(crate) struct Enrolment<'a> {
    roll: &'a Roll,
    number: u64,
}

impl Roll {
    pub fn enrol(&self, address: IpAddr, outbox: Outbox) -> Enrolment<'_> {
        let number = self.numbered.fetch_add(1, Ordering::Relaxed);
        lock(&self.callers).insert(number, Caller { address, outbox, player: None });
        Enrolment { roll: self, number }
    }

    /// In the order in which they came.
    pub fn callers(&self) -> Vec<Caller> {
        lock(&self.callers).values().cloned().collect()
    }
}

impl Enrolment<'_> {
    pub fn identify(&self, player: &Player) {
        if let Some(caller) = lock(&self.roll.callers).get_mut(&self.number) {
            caller.player = Some(player.clone());
        }
    }
}

impl Drop for Enrolment<'_> {
    fn drop(&mut self) {
        lock(&self.roll.callers).remove(&self.number);
    }
}
