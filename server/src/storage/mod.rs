//! What the server keeps, as operations of the game rather than of any database.

mod archive;
pub(crate) mod boards;
mod daily;
mod folder;
mod packs;
mod postgres;
mod sqlite;
mod store;

use std::sync::Arc;
use std::time::{SystemTime, UNIX_EPOCH};

use blake3::Hash;
use deepwarren_protocol::Ended;
use deepwarren_sim::Pack;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use archive::ranking_score;
pub(crate) use archive::{
    ArchiveStorage, ClosedSegment, FinishedRun, Rendering, ReplayChunk, Room,
};
pub(crate) use boards::BoardStorage;
pub(crate) use daily::{Daily, Day};
pub(crate) use folder::DataFolder;
pub(crate) use packs::Packs;
pub(crate) use postgres::{DatabaseUrl, Delivery, Node, NodeId, Pool, Postgres};
pub(crate) use sqlite::Sqlite;
pub(crate) use store::{Receipt, Store};

/// Seconds since 1970.
pub(crate) type Time = i64;

pub(crate) fn now() -> Time {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |since| since.as_secs() as Time)
}

/// One dungeon from its creation to its end. It is random, so that a write can be repeated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, std::hash::Hash)]
pub(crate) struct RunId(pub i64);

/// One lease of one dungeon by one node of a cluster. No two have the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Epoch(pub i64);

#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum StorageError {
    /// It was not done.
    #[error("{0}")]
    Failed(String),
    /// It may have been done, and anything else would fare no better just now.
    #[error("{0}")]
    Unreachable(String),
    #[error("this node no longer has that dungeon")]
    LeaseLost,
}

impl StorageError {
    pub fn failed(cause: impl ToString) -> Self {
        Self::Failed(cause.to_string())
    }

    fn newer_schema(found: usize, known: usize) -> Self {
        Self::Failed(format!(
            "a newer release wrote it (schema {found}; this one reads up to {known}), so it is left as it is"
        ))
    }
}

pub(crate) type Stored<T> = Result<T, StorageError>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Player {
    /// As first claimed.
    pub name: String,
    pub guest: bool,
    pub bot: bool,
}

/// Who may see and enter a dungeon.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Access {
    pub listed: bool,
    /// The hash of its key.
    pub lock: Option<Hash>,
    /// The day whose daily dungeon it is an attempt at.
    pub day: Option<Day>,
}

/// What a dungeon's leaders have settled.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Settled {
    pub locked: bool,
    /// Kept as it is, since the heroes are told it.
    pub invite: Option<String>,
    pub round_seconds: Option<u32>,
    /// The names that were removed lately, which need an invitation even while it is open.
    pub removed: Vec<String>,
}

/// A checkpoint, and the stretch of journal that starts from it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Segment {
    /// How many inputs came before it.
    pub first: u64,
    pub sim_version: u32,
    /// The release that wrote it, for a host who needs that release back.
    pub release: String,
    /// Compressed.
    pub checkpoint: Vec<u8>,
    /// Of the checkpoint before compression. It is also the closing hash of the segment before.
    pub hash: Hash,
}

/// One input of the journal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Entry {
    pub number: u64,
    /// As JSON.
    pub input: String,
    pub fingerprint: u64,
}

/// A change to one run. Each can be repeated without harm.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Write {
    Create {
        name: String,
        access: Access,
        segment: Segment,
    },
    /// The run plays this pack, which is stored if no other run has.
    Pack(Arc<Pack>),
    Settle(Settled),
    Append(Entry),
    /// Closes the open segment with the new one's hash.
    Checkpoint(Segment),
    /// Gives a segment that has just closed another closing hash.
    Reseal {
        first: u64,
        hash: Hash,
    },
    /// Like a checkpoint, but the open segment does not lead to it. It is kept, with no closing hash.
    Rewind(Segment),
    /// The player got a hero by the input with that number.
    Joined {
        player: String,
        number: u64,
    },
    /// The player's hero ended its run before the input with that number.
    Ended {
        player: String,
        number: u64,
        ending: Ended,
    },
    /// The run is over, and its name is free. Only a segment that is left to the renderer needs a hash.
    Close {
        hash: Option<Hash>,
    },
    /// Takes the place of the segment that has just closed, and of its inputs.
    Replay {
        first: u64,
        rendering: Rendering,
    },
}

fn each_write<'a>(all: &'a [(RunId, &[Write])]) -> impl Iterator<Item = (RunId, &'a Write)> {
    all.iter().flat_map(|&(run, writes)| writes.iter().map(move |write| (run, write)))
}

/// The inputs among some runs' writes.
fn entries_of<'a>(all: &'a [(RunId, &[Write])]) -> impl Iterator<Item = (RunId, &'a Entry)> {
    each_write(all).filter_map(|(run, write)| match write {
        Write::Append(entry) => Some((run, entry)),
        _ => None,
    })
}

fn write_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("it is plain data")
}

fn read_json<T: DeserializeOwned>(json: &str) -> Stored<T> {
    let damaged = |cause| StorageError::Failed(format!("a stored record is damaged: {cause}"));
    serde_json::from_str(json).map_err(damaged)
}

/// An unfinished run as it was left.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SavedRun {
    pub id: RunId,
    pub access: Access,
    pub settled: Settled,
    /// The hash of its pack; none if its checkpoint has the rules inside.
    pub pack: Option<String>,
    /// The last one.
    pub segment: Segment,
    pub tail: Vec<Entry>,
}

/// A player's latest hero in some dungeon.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Membership {
    pub dungeon: String,
    pub ending: Option<Ended>,
}

/// A database. Names of players and dungeons are matched by their `name_key`.
pub(crate) trait Storage: ArchiveStorage + BoardStorage + Send {
    /// Makes all of the changes, or none. They then outlive the process. In a database that nodes
    /// share, it makes none unless all of those leases stand.
    fn write(&mut self, writes: &[(RunId, &[Write])], epochs: &[Epoch], now: Time) -> Stored<()>;

    /// Fails if the files that it writes to are no longer where the next start will look. Every later
    /// write then fails too.
    fn check_files(&mut self) -> Stored<()> {
        Ok(())
    }

    fn unfinished_run(&mut self, dungeon: &str) -> Stored<Option<SavedRun>>;

    /// The pack with that hash, as it was stored.
    fn pack(&mut self, hash: &str) -> Stored<Option<String>>;

    /// The unfinished runs that end in inputs journalled by another version of the sim.
    fn runs_with_foreign_tails(&mut self, sim_version: u32) -> Stored<Vec<String>>;

    /// The player's latest hero in that dungeon, or with none given, its latest unfinished one.
    fn membership(&mut self, player: &str, dungeon: Option<&str>) -> Stored<Option<Membership>>;

    /// Some of the heroes of unfinished runs, as the names of the dungeon and the player, in order.
    fn heroes(&mut self, most: usize) -> Stored<Vec<(String, String)>>;

    /// What is played on that day: `proposed`, unless something is stored already.
    fn daily(&mut self, day: Day, proposed: &Daily) -> Stored<Daily>;

    /// Returns whether the name and the token were both free, and no name looks like it.
    fn claim(&mut self, player: &Player, token: &Hash, now: Time) -> Stored<bool>;

    fn player_with_token(&mut self, token: &Hash) -> Stored<Option<Player>>;

    /// A claimed name that is that one, or else looks like it.
    fn name_like(&mut self, name: &str) -> Stored<Option<String>>;

    fn is_bot(&mut self, name: &str) -> Stored<bool>;

    /// Returns whether there is such a player.
    fn replace_token(&mut self, name: &str, token: &Hash) -> Stored<bool>;

    /// Once a name has been played by a bot, it is ranked as one.
    fn mark_bot(&mut self, name: &str) -> Stored<()>;

    /// Notes that these players are about, which keeps guests from expiring.
    fn mark_seen(&mut self, names: &[String], now: Time) -> Stored<()>;

    /// Returns whether that changed anything.
    fn set_banned(&mut self, target: &str, banned: bool) -> Stored<bool>;

    fn is_banned(&mut self, target: &str) -> Stored<bool>;

    fn bans(&mut self) -> Stored<Vec<String>>;

    /// Forgets guests last seen before `guests`, the unfinished runs that are then nobody's,
    /// runs that ended before `runs` and are on no leaderboard, packs that no run plays, and past
    /// days' seeds.
    fn expire(&mut self, guests: Time, runs: Time) -> Stored<()>;
}

#[cfg(test)]
mod contract;
