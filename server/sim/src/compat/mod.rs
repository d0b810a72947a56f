//! The first release's ways in: rules files, and checkpoints that stand alone. Each is a view of
//! `classic`, so this is the one folder that may name its kinds.

mod checkpoint;
mod format_1;
mod rules;

use std::sync::Arc;

use deepwarren_protocol::Practice;

pub use rules::{Rules, RulesError};

use crate::content::level_types::{LevelType, NoSuchFloor};
use crate::dungeon::{Dungeon, SetupError, Survey};

impl Dungeon {
    /// A dungeon of `classic` with no heroes yet, just as the first release made it, and so
    /// [legacy](Dungeon::is_legacy). An ordinary one has the default `request`.
    pub fn new(
        name: &str,
        seed: &str,
        rules: Arc<Rules>,
        request: &Practice,
    ) -> Result<Self, SetupError> {
        let mut dungeon = Self::with_pack(name, seed, rules.pack(), request).map_err(|error| {
            if let SetupError::Prize(_) = error { SetupError::Crown } else { error }
        })?;
        // Format 1 has sight among its rules.
        dungeon.setup.pack = rules.with_sight(dungeon.setup.sight).pack();
        dungeon.ledger.legacy = true;
        Ok(dungeon)
    }
}

impl Survey {
    /// Like [`Survey::with_pack`], for `classic` under these rules.
    pub fn new(
        seed: &str,
        depth: u32,
        level: Option<LevelType>,
        rules: &Rules,
    ) -> Result<Self, NoSuchFloor> {
        Self::with_pack(seed, depth, level, rules.pack())
    }
}
