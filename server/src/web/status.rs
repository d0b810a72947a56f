//! The public facts about a server, which `/` shows and `/api/status` gives as JSON.

use std::collections::BTreeMap;
use std::sync::Arc;

use deepwarren_protocol::{Boards, Catalog, Listing, PROTOCOL_VERSION, Runs};
use serde::Serialize;

use crate::dungeons::Directory;

#[derive(Serialize)]
pub(super) struct Status<'a> {
    pub version: &'static str,
    pub protocol: u32,
    /// Whether the server asks for one.
    pub password: bool,
    pub counts: Counts,
    /// Left out for a visitor who has not given the password.
    #[serde(flatten)]
    pub lists: Option<&'a Lists>,
}

#[derive(Serialize)]
pub(super) struct Counts {
    /// Players and spectators.
    pub connections: i64,
    /// In memory, whether listed or not.
    pub dungeons: usize,
    /// More than one in a cluster, whose counts are those of all its nodes.
    pub nodes: usize,
}

/// What `list`, `runs` and `boards` answer over the socket.
#[derive(Serialize)]
pub(super) struct Lists {
    pub dungeons: Vec<Listing>,
    pub runs: Runs,
    pub boards: Boards,
    /// Those on offer, the favourite first.
    pub packs: Vec<String>,
    #[serde(skip)]
    pub catalogs: Catalogs,
}

/// The rule books of some finished runs, by their `pack_hash`.
pub(super) type Catalogs = BTreeMap<Option<String>, Arc<Catalog>>;

impl<'a> Status<'a> {
    pub fn new(password: bool, counts: Counts, lists: Option<&'a Lists>) -> Self {
        Self {
            version: env!("CARGO_PKG_VERSION"),
            protocol: PROTOCOL_VERSION,
            password,
            counts,
            lists,
        }
    }
}

impl Counts {
    /// `connections` are this node's.
    pub fn new(connections: i64, directory: &Directory) -> Self {
        let mut counts = Self { connections, dungeons: directory.registry.count(), nodes: 1 };
        for other in directory.other_nodes() {
            counts.connections += other.connections as i64;
            counts.dungeons += other.dungeons;
            counts.nodes += 1;
        }
        counts
    }
}
