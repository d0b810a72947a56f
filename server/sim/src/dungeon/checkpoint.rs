//! A whole dungeon as JSON, with its rules, which opens without replaying any input.
//!
//! The field names of the sim's structs are this format. A new field needs `#[serde(default)]`; any
//! other change needs a new `FORMAT` and a step in `upgrade`. A stored fixture holds this to account.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Dungeon;
use crate::body::Body;
use crate::rules::Rules;

const FORMAT: u32 = 1;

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
}

#[derive(Serialize, Deserialize)]
struct Checkpoint<D> {
    format: u32,
    dungeon: D,
}

impl Dungeon {
    /// All of it, secrets included. Equal dungeons give equal bytes.
    pub fn checkpoint(&self) -> Vec<u8> {
        serde_json::to_vec(&Checkpoint { format: FORMAT, dungeon: self }).expect("it is plain data")
    }

    /// The dungeon that gave this checkpoint. It plays by the rules that it was saved with, and
    /// shares `usual` if they are the same.
    pub fn restore(checkpoint: &[u8], usual: &Arc<Rules>) -> Result<Self, CheckpointError> {
        let mut dungeon = match read_current(checkpoint) {
            Some(dungeon) => dungeon,
            None => serde_json::from_value(upgrade(serde_json::from_slice(checkpoint)?)?)?,
        };
        if dungeon.setup.rules == *usual {
            dungeon.setup.rules = Arc::clone(usual);
        } else if !dungeon.setup.rules.could_be_hosted() {
            return Err(CheckpointError::Unsound("its rules cannot work together"));
        }
        dungeon.rebuild().map_err(CheckpointError::Unsound)?;
        Ok(dungeon)
    }

    /// A quick digest of where everyone is and how they fare, to tell whether a replay has strayed.
    /// It is stored, so it must give the same number in every release.
    pub fn fingerprint(&self) -> u64 {
        let monsters = self.floors.values().flat_map(|floor| &floor.monsters);
        let bodies = self.heroes.iter().map(|it| &it.body).chain(monsters.map(|it| &it.body));
        let facts = bodies.flat_map(|Body { pos, health, dice, .. }| {
            [(pos.y as u64) << 32 | pos.x as u64, (health.now() as u64) << 32 ^ dice.throws()]
        });
        let growth = self.heroes.iter().map(|hero| {
            let stats = hero.prowess(&self.setup.rules).stats();
            (stats.attack as u64) << 32 | stats.defense as u64
        });
        let mix = |digest: u64, fact: u64| {
            (digest.rotate_left(23) ^ fact).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        };
        facts.chain(growth).fold(self.ledger.experience.into(), mix)
    }
}

/// The quick way, for a checkpoint that is whole and needs no upgrade.
fn read_current(checkpoint: &[u8]) -> Option<Dungeon> {
    let Checkpoint::<Dungeon> { format, dungeon } = serde_json::from_slice(checkpoint).ok()?;
    (format == FORMAT && dungeon.setup.rules.has_the_built_in_keys()).then_some(dungeon)
}

/// The dungeon of a checkpoint, in today's format.
fn upgrade(checkpoint: Checkpoint<Value>) -> Result<Value, CheckpointError> {
    let Checkpoint { format, mut dungeon } = checkpoint;
    if format > FORMAT {
        return Err(CheckpointError::Newer(format));
    }
    if let Some(rules) = dungeon.pointer_mut("/setup/rules") {
        fill_in(rules, &serde_json::to_value(Rules::default())?);
    }
    Ok(dungeon)
}

/// Gives a rule that is newer than the checkpoint its built-in value.
fn fill_in(stored: &mut Value, built_in: &Value) {
    if let (Value::Object(stored), Value::Object(built_in)) = (stored, built_in) {
        for (key, value) in built_in {
            fill_in(stored.entry(key).or_insert_with(|| value.clone()), value);
        }
    }
}
