//! A dungeon with its pack inside it. One that the first release could have played has format 1.

use std::sync::Arc;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

use super::{Rules, format_1};
use crate::content::pack::Pack;
use crate::dungeon::save::{Checkpoint, FORMAT, Saved, StateIn, StateOut};
use crate::dungeon::{CheckpointError, Dungeon};

#[derive(Serialize)]
#[serde(untagged)]
enum Whole<'a> {
    First(Box<format_1::DungeonState>),
    Current(Saved<StateOut<'a>>),
}

impl Dungeon {
    /// All of it, secrets and pack included. Equal dungeons give equal bytes.
    pub fn checkpoint(&self) -> Vec<u8> {
        let dungeon = self.whole();
        let format = if let Whole::First(_) = dungeon { 1 } else { FORMAT };
        serde_json::to_vec(&Checkpoint { format, dungeon }).expect("it is plain data")
    }

    /// The dungeon that gave this checkpoint. It plays by the rules that it was saved with, and
    /// shares `usual` if they are the same.
    pub fn restore(checkpoint: &[u8], usual: &Arc<Rules>) -> Result<Self, CheckpointError> {
        Self::load(checkpoint, &usual.pack())
    }

    /// The dungeon that gave this as a [`Dungeon::save`], which needs its `pack`, or as a checkpoint
    /// of any release, which only shares `pack` if it is the same.
    pub fn load(save: &[u8], pack: &Arc<Pack>) -> Result<Self, CheckpointError> {
        if let Some(dungeon) = Self::read_current(save, pack) {
            return dungeon.rebuilt(pack);
        }
        match serde_json::from_slice(save)? {
            Checkpoint { format, .. } if format > FORMAT => Err(CheckpointError::Newer(format)),
            Checkpoint { dungeon, .. } => Self::from_whole(dungeon, pack),
        }
    }

    fn whole(&self) -> Whole<'_> {
        let fits = self.is_legacy() && self.setup.sight == self.content().sight;
        let rules = Rules::of(self.pack()).filter(|_| fits);
        rules.map(|rules| Whole::First(Box::new(format_1::write(self, rules)))).unwrap_or_else(
            || {
                Whole::Current(Saved {
                    stored_pack: Some(self.pack().stored().into()),
                    ..self.saved()
                })
            },
        )
    }

    fn from_whole(whole: Value, usual: &Arc<Pack>) -> Result<Self, CheckpointError> {
        if whole.get("state").is_none() {
            return format_1::read(whole, usual);
        }
        let Saved::<Value> { pack: hash, stored_pack, state } = serde_json::from_value(whole)?;
        let pack = match stored_pack {
            Some(stored) => Pack::from_stored(&stored).map(Arc::new).ok(),
            None => Some(Arc::clone(usual)),
        };
        let pack = pack.filter(|it| it.hash() == hash).ok_or(CheckpointError::NeedsPack(hash))?;
        let StateIn(dungeon) = pack.directory.in_scope(|| serde_json::from_value(state))?;
        dungeon.rebuilt(&pack)
    }
}

impl Serialize for Dungeon {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        self.whole().serialize(to)
    }
}

impl<'de> Deserialize<'de> for Dungeon {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Self::from_whole(Value::deserialize(from)?, &Pack::classic()).map_err(D::Error::custom)
    }
}
