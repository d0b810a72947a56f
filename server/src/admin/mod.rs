//! The host's commands to a running server.
//!
//! They never use the public port. A single server takes them over a loopback socket, whose address
//! and credential are in a file of the data folder that only the server's user can read. A cluster
//! takes them through its database.

mod channel;
mod execute;
mod mail;
mod mailbox;
mod node_command;

use std::path::PathBuf;
use std::sync::Arc;

use clap::Subcommand;
use serde::{Deserialize, Serialize};

pub(crate) use channel::{ServerInfo, listen, send};
pub(crate) use mail::send_to_cluster;
pub(crate) use mailbox::read_mail;

use crate::cluster::Cluster;
use crate::dungeons::Registry;
use crate::net::Connections;
use crate::storage::{Packs, Store};

const ORDERS_AT_ONCE: usize = 16;
const NOT_UNDERSTOOD: &str = "this server does not understand that order";

/// What orders act on.
pub(crate) struct Admin {
    pub store: Store,
    pub packs: Arc<Packs>,
    pub registry: Arc<Registry>,
    pub connections: Arc<Connections>,
    pub cluster: Option<Arc<Cluster>>,
    /// The data folder, for backups.
    pub data: Option<PathBuf>,
}

#[derive(Clone, Debug, Subcommand, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Order {
    /// Show who is connected, the dungeons in play and the bans
    List,
    /// Close the connections of a name or an IP address
    Kick { who: String },
    /// Kick a name or an IP address, and keep it out
    Ban { who: String },
    /// Lift a ban
    Unban { who: String },
    /// Say something to everyone connected
    Announce { text: String },
    /// Give a name a new token and print it; the old one stops working
    ResetToken { name: String },
    /// Copy the database to a new file while play goes on
    Backup { file: PathBuf },
    /// Go on from a dungeon's last checkpoint, when the moves after it cannot be replayed
    Rewind { dungeon: String },
    /// End a dungeon whose save is damaged, and free its name
    Close { dungeon: String },
}

/// The part of an order that every node must carry out.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum NodeCommand {
    List,
    Kick { target: String, why: String },
    Announce { text: String },
}
