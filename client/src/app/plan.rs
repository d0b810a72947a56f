//! The game that the player has asked for, and the way back to it.

use deepwarren_sdk::Address;
use deepwarren_sdk::protocol::ClientMessage;

use crate::files::SavedRun;
use crate::net;

/// Where the connection goes, and what for.
pub struct Plan {
    /// Absent for this computer's.
    pub server: Option<Address>,
    pub name: Option<String>,
    /// A `list` means only to look.
    pub entry: ClientMessage,
    pub companions: usize,
    pub hosted: bool,
    pub pack: PackSource,
}

/// Who says which pack a new dungeon plays.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PackSource {
    /// The entry is sent as it is.
    Entry,
    /// `--pack`, or else the server's favourite.
    Flag,
    /// The same, but with no flag the player chooses among several.
    FlagOrMenu,
}

impl Default for Plan {
    fn default() -> Self {
        Self {
            server: None,
            name: None,
            entry: ClientMessage::List,
            companions: 0,
            hosted: false,
            pack: PackSource::Entry,
        }
    }
}

impl Plan {
    /// A guest cannot come back, and a practice is not kept.
    pub fn is_saved(&self) -> bool {
        self.name.is_some() && matches!(self.entry, ClientMessage::Join(_))
    }

    /// Whether the entry can make a dungeon, and has yet to say of which pack.
    pub fn needs_pack(&self) -> bool {
        self.pack != PackSource::Entry
            && matches!(self.entry, ClientMessage::Join(_) | ClientMessage::Practice(_))
    }

    pub fn server_name(&self) -> Option<String> {
        self.server.as_ref().map(|address| net::short(&address.to_string()).to_owned())
    }

    pub fn saved_run(&self, depth: u32) -> Option<SavedRun> {
        let Self { name, entry: ClientMessage::Join(join), companions, hosted, .. } = self else {
            return None;
        };
        let (dungeon, name) = join.dungeon.clone().zip(name.clone())?;
        let server = self.server_name();
        Some(SavedRun { server, dungeon, name, depth, companions: *companions, hosted: *hosted })
    }
}
