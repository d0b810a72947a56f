//! Where the player has been: unfinished runs, servers, and the tips that have been seen. It only grows.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

const RUNS: usize = 20;
const SERVERS: usize = 5;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct History {
    /// The latest first.
    pub servers: Vec<String>,
    pub tips: BTreeSet<String>,
    /// The latest first.
    pub runs: Vec<SavedRun>,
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
}

impl History {
    pub fn visit(&mut self, server: &str) {
        self.servers.retain(|known| known != server);
        self.servers.insert(0, server.to_owned());
        self.servers.truncate(SERVERS);
    }

    pub fn remember(&mut self, run: &SavedRun) {
        self.forget(run);
        self.runs.insert(0, run.clone());
        self.runs.truncate(RUNS);
    }

    pub fn forget(&mut self, run: &SavedRun) {
        let hero = (&run.server, &run.dungeon, &run.name);
        self.runs.retain(|it| (&it.server, &it.dungeon, &it.name) != hero);
    }
}
