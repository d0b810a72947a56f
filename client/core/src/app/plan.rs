//! The game that the player has asked for, and the way back to it.

use deepwarren_sdk::Address;
use deepwarren_sdk::protocol::{ClientMessage, Welcome};

use super::COMPANIONS;
use crate::files::SavedRun;
use crate::short;

/// Where the connection goes, and what for.
pub struct Plan {
    /// Absent for this computer's.
    pub server: Option<Address>,
    pub name: Option<String>,
    /// A `list` means only to look.
    pub entry: ClientMessage,
    /// For a replay, the round to open it at.
    pub round: Option<u64>,
    /// Whether the name is to be that of a code.
    pub adopts_name: bool,
    pub companions: usize,
    /// Those of the companions that the player has removed.
    pub dismissed: Vec<String>,
    pub hosted: bool,
    pub pack: PackSource,
    /// Whether the dungeon has turned out to lack the class that was chosen.
    pub skips_class: bool,
    /// Whether the player has been told that `--class` means nothing in this pack.
    pub has_told_of_class: bool,
    /// Whether to copy the invitation link once it is known.
    pub copies_link: bool,
    /// Whether to say how friends get in, should the dungeon turn out to be new and locked.
    pub explains_lock: bool,
    /// For the log, once the game starts.
    pub news: Option<&'static str>,
    /// While a seed is being retried, that of the run that it came from.
    pub after_practice: Option<Box<Plan>>,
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
            round: None,
            adopts_name: false,
            companions: 0,
            hosted: false,
            pack: PackSource::Entry,
            skips_class: false,
            has_told_of_class: false,
            dismissed: Vec::new(),
            copies_link: false,
            explains_lock: false,
            news: None,
            after_practice: None,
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
            && !matches!(&self.entry, ClientMessage::Join(join) if join.daily || join.invite.is_some())
            && matches!(self.entry, ClientMessage::Join(_) | ClientMessage::Practice(_))
    }

    /// An older server would ignore the request, and start an ordinary run.
    pub fn check_daily(&self, welcome: &Welcome) -> anyhow::Result<()> {
        let is_wanted = matches!(&self.entry, ClientMessage::Join(join) if join.daily);
        anyhow::ensure!(
            !is_wanted || welcome.features.iter().any(|it| it == "daily"),
            "that server has no daily dungeon: leave out --daily, or ask its host to upgrade"
        );
        Ok(())
    }

    pub fn companion_names(&self) -> Vec<&'static str> {
        let called = COMPANIONS.into_iter().take(self.companions);
        called.filter(|name| !self.dismissed.iter().any(|it| it == name)).collect()
    }

    pub fn server_name(&self) -> Option<String> {
        self.server.as_ref().map(|address| short(&address.to_string()).to_owned())
    }

    pub fn saved_run(&self, depth: u32) -> Option<SavedRun> {
        let Self { name, entry: ClientMessage::Join(join), companions, hosted, .. } = self else {
            return None;
        };
        let (dungeon, name) = join.dungeon.clone().zip(name.clone())?;
        let server = self.server_name();
        let (companions, hosted, dismissed) = (*companions, *hosted, self.dismissed.clone());
        Some(SavedRun {
            server,
            dungeon,
            name,
            depth,
            companions,
            hosted,
            dismissed,
            locked: false,
            notes: None,
        })
    }
}
