//! A whole dungeon as JSON, which opens without replaying any input. It names its pack by hash.
//!
//! The field names of the sim's structs are this format. A new field needs `#[serde(default)]`, and
//! any other change a new `FORMAT`. Stored fixtures hold this to account.

use std::collections::BTreeMap;

use deepwarren_protocol::Outcome;
use serde::{Deserialize, Serialize};

use super::Dungeon;
use super::joining::Spare;
use super::report::PartyNews;
use super::setup::Setup;
use super::visits::Visit;
use crate::content::pack::Pack;
use crate::world::floor::Floor;
use crate::world::hero::Hero;
use crate::world::ledger::Ledger;

pub(crate) const FORMAT: u32 = 2;

/// Why a checkpoint cannot be opened.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CheckpointError {
    /// A later release wrote it, in this format.
    #[error("it has format {0}, and this release reads up to {FORMAT}")]
    Newer(u32),
    /// It is not a checkpoint.
    #[error("it cannot be read: {0}")]
    Unreadable(#[from] serde_json::Error),
    /// It describes a dungeon that cannot be.
    #[error("it is damaged: {0}")]
    Unsound(&'static str),
    /// It needs the pack with this hash.
    #[error("it needs the pack {0:.32?}")]
    NeedsPack(String),
}

/// What every format starts with.
#[derive(Serialize, Deserialize)]
pub(crate) struct Checkpoint<D> {
    pub format: u32,
    pub dungeon: D,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Saved<S> {
    pub pack: String,
    /// The pack itself, in a checkpoint that must stand alone.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stored_pack: Option<String>,
    pub state: S,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Dungeon")]
struct Fields {
    setup: Setup,
    floors: BTreeMap<u32, Box<Floor>>,
    heroes: Vec<Hero>,
    spares: Vec<Spare>,
    visits: Vec<Visit>,
    ledger: Ledger,
    #[serde(deserialize_with = "crate::world::stored::count")]
    joined: u32,
    party_news: PartyNews,
    outcome: Option<Outcome>,
}

#[derive(Serialize)]
pub(crate) struct StateOut<'a>(#[serde(with = "Fields")] &'a Dungeon);

/// It can be read only with its pack's ids in scope, and is no dungeon until it is rebuilt.
#[derive(Deserialize)]
pub(crate) struct StateIn(#[serde(with = "Fields")] pub Dungeon);

impl Dungeon {
    /// All of it but its pack, secrets included. Equal dungeons give equal bytes.
    pub fn save(&self) -> Vec<u8> {
        let checkpoint = Checkpoint { format: FORMAT, dungeon: self.saved() };
        serde_json::to_vec(&checkpoint).expect("it is plain data")
    }

    /// The quick way to load one. None if it is of another format or pack, or cannot be read.
    pub(crate) fn read_current(save: &[u8], pack: &Pack) -> Option<Self> {
        let Checkpoint::<Saved<StateIn>> { format, dungeon } =
            pack.directory.in_scope(|| serde_json::from_slice(save)).ok()?;
        (format == FORMAT && dungeon.pack == pack.hash()).then_some(dungeon.state.0)
    }

    pub(crate) fn saved(&self) -> Saved<StateOut<'_>> {
        Saved { pack: self.pack().hash().to_owned(), stored_pack: None, state: StateOut(self) }
    }
}
