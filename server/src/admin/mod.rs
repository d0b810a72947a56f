//! The host's commands to a running server.
//!
//! They never use the public port. A single server takes them over a loopback socket, whose address
//! and credential are in a file of the data folder that only the server's user can read. A cluster
//! takes them through its database.

mod channel;
mod dungeons;
mod execute;
mod mail;
mod mailbox;
mod node_command;

use std::path::PathBuf;
use std::sync::Arc;

use clap::{Args, Subcommand};
use deepwarren_protocol::ErrorReply;
use serde::{Deserialize, Serialize};

pub(crate) use channel::{ServerInfo, listen, send};
pub(crate) use mail::send_to_cluster;
pub(crate) use mailbox::read_mail;

use crate::cluster::Cluster;
use crate::dungeons::{Directory, Opener};
use crate::net::Connections;
use crate::replay::Leaderboards;
use crate::storage::{Packs, Store};

const ORDERS_AT_ONCE: usize = 16;
const NOT_UNDERSTOOD: &str = "this server does not understand that order";

/// What orders act on.
pub(crate) struct Admin {
    pub store: Store,
    pub packs: Arc<Packs>,
    pub directory: Directory,
    pub opener: Arc<Opener>,
    pub leaderboards: Arc<Leaderboards>,
    pub connections: Arc<Connections>,
    pub cluster: Option<Arc<Cluster>>,
    /// The data folder, for backups.
    pub data: Option<PathBuf>,
}

#[derive(Clone, Debug, Subcommand, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Order {
    /// Show who is connected, the dungeons in play, the bans and what is off the leaderboards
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
    /// End a dungeon for all its heroes, even one whose save is damaged, and free its name
    Close { dungeon: String },
    /// Show the heroes of every unfinished dungeon, or those of one in full
    Heroes { dungeon: Option<String> },
    /// End one hero's run; its name then needs a new invitation to that dungeon
    Remove { dungeon: String, hero: String },
    /// Take a run, or all of a name's runs, off the leaderboards
    Unrank(Ranked),
    /// Put back what was taken off the leaderboards
    Rerank(Ranked),
}

#[derive(Clone, Debug, Args, Serialize, Deserialize)]
#[group(required = true, multiple = false)]
pub(crate) struct Ranked {
    /// The run's id, as in the address of its page
    #[arg(long, value_name = "ID")]
    run: Option<String>,
    /// A player's name; its later runs count too
    #[arg(long)]
    name: Option<String>,
}

/// The part of an order that every node must carry out.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum NodeCommand {
    List,
    Kick { target: String, why: String },
    Announce { text: String },
}

fn to_anyhow(error: ErrorReply) -> anyhow::Error {
    anyhow::anyhow!(error.message)
}
