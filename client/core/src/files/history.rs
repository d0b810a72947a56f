//! Where the player has been: unfinished runs, servers, muted players, the tips that have been
//! seen and the keyboard's layout. It only grows.

use std::collections::BTreeSet;

use deepwarren_sdk::protocol::name_key;
use serde::{Deserialize, Serialize};

use crate::input::KeyLayout;

const RUNS: usize = 20;
const SERVERS: usize = 5;
/// On all servers together. One more unmutes the earliest.
pub const MUTED: usize = 100;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct History {
    /// The latest first.
    pub servers: Vec<String>,
    pub tips: BTreeSet<String>,
    /// The latest first.
    pub runs: Vec<SavedRun>,
    /// The latest first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    muted: Vec<Muted>,
    #[serde(skip_serializing_if = "KeyLayout::is_us")]
    pub key_layout: KeyLayout,
    #[serde(flatten)]
    newer: toml::Table,
}

/// The way back to a hero. The game itself is on its server.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct SavedRun {
    /// Absent for this computer's own.
    pub server: Option<String>,
    pub dungeon: String,
    pub name: String,
    pub depth: u32,
    pub companions: usize,
    pub hosted: bool,
    /// Those of the companions that the player has removed.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub dismissed: Vec<String>,
    /// Whether it is known to need an invitation.
    pub locked: bool,
    /// The number of the file with its notes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub notes: Option<u32>,
}

impl SavedRun {
    /// Its dungeon's name, unless that is the one that a server makes up for a daily attempt.
    pub fn title(&self) -> String {
        let dated = self.dungeon.strip_prefix("daily-").and_then(|it| it.rsplit_once('-'));
        let is_day = |day: &str| day.split('-').map(str::len).eq([4, 2, 2]);
        match dated.filter(|(day, _)| is_day(day)) {
            Some((day, _)) => format!("the daily dungeon of {day}"),
            None => self.dungeon.clone(),
        }
    }
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Muted {
    /// Absent for this computer's own.
    server: Option<String>,
    name: String,
}

impl SavedRun {
    fn is_same_hero(&self, other: &Self) -> bool {
        (&self.server, &self.dungeon, &self.name) == (&other.server, &other.dungeon, &other.name)
    }
}

impl History {
    pub fn visit(&mut self, server: &str) {
        self.servers.retain(|known| known != server);
        self.servers.insert(0, server.to_owned());
        self.servers.truncate(SERVERS);
    }

    pub fn muted_on(&self, server: Option<&str>) -> Vec<String> {
        let there = self.muted.iter().take(MUTED).filter(|it| it.server.as_deref() == server);
        there.map(|it| it.name.clone()).collect()
    }

    pub fn set_muted(&mut self, server: Option<&str>, name: &str, is_muted: bool) {
        let key = name_key(name);
        self.muted.retain(|it| it.server.as_deref() != server || name_key(&it.name) != key);
        if is_muted {
            self.muted.insert(0, Muted { server: server.map(str::to_owned), name: name.into() });
            self.muted.truncate(MUTED);
        }
    }

    pub fn remember(&mut self, run: &SavedRun) {
        let notes = self.notes_of(run).or(run.notes);
        self.forget(run);
        self.runs.insert(0, SavedRun { notes, ..run.clone() });
        self.runs.truncate(RUNS);
    }

    pub fn forget(&mut self, run: &SavedRun) {
        self.runs.retain(|it| !it.is_same_hero(run));
    }

    pub fn notes_of(&self, run: &SavedRun) -> Option<u32> {
        self.runs.iter().find(|it| it.is_same_hero(run))?.notes
    }

    pub fn has(&self, run: &SavedRun) -> bool {
        self.runs.iter().any(|it| it.is_same_hero(run))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_daily_run_goes_by_its_day_and_any_other_by_its_name() {
        let title = |name: &str| SavedRun { dungeon: name.into(), ..SavedRun::default() }.title();
        assert_eq!(title("daily-2026-12-31-375baf"), "the daily dungeon of 2026-12-31");
        assert_eq!(title("daily-grind-2"), "daily-grind-2");
    }

    #[test]
    fn a_file_from_before_muting_opens_and_the_earliest_mute_gives_way_at_the_limit() {
        let older = "servers = []\ntips = []\n[[runs]]\ndungeon = 'den'\nname = 'Ada'\ndepth = 2\n";
        let mut history: History = toml::from_str(older).unwrap();
        (0..=MUTED).for_each(|n| history.set_muted(Some("a.test"), &format!("Pest {n}"), true));
        let history: History = toml::from_str(&toml::to_string(&history).unwrap()).unwrap();
        let muted = history.muted_on(Some("a.test"));
        assert_eq!((muted.len(), muted.last().unwrap().as_str()), (MUTED, "Pest 1"));
        assert_eq!((history.muted_on(None), history.runs[0].depth), (vec![], 2));
    }
}
