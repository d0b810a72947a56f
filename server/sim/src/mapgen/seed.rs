//! Where all chance comes from: one ChaCha stream for each thing, so that none disturbs another.

use deepwarren_protocol::Pos;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

/// The key that a dungeon's seed text stands for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Seed([u8; 32]);

/// Whose chance it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stream {
    /// Which level type a floor has.
    LevelType { depth: u32 },
    /// A floor's rooms, hallways and ground.
    Layout { depth: u32 },
    /// The monsters that a floor starts with.
    Monsters { depth: u32 },
    /// The loot that a floor starts with.
    Loot { depth: u32 },
    /// A floor's dark rooms, patches of ground and choices of loot.
    Dressing { depth: u32 },
    /// Which special rooms and hall a floor has.
    Places { depth: u32 },
    /// The order in which a dungeon offers weapons and armour.
    Gear,
    /// The cards of the hero that joined `nth`.
    Deck { nth: u32 },
    /// The rolls of the hero that joined `nth`.
    Hero { nth: u32 },
    /// A monster's rolls. Keyed by birth, they owe nothing to monsters that nobody has seen.
    Monster { depth: u32, born_at: Pos, born_in: u32 },
}

impl Stream {
    pub fn number(self) -> u64 {
        let (purpose, depth, detail): (u64, u32, u64) = match self {
            Self::LevelType { depth } => (1, depth, 0),
            Self::Layout { depth } => (2, depth, 0),
            Self::Monsters { depth } => (3, depth, 0),
            Self::Loot { depth } => (4, depth, 0),
            Self::Dressing { depth } => (9, depth, 0),
            Self::Places { depth } => (10, depth, 0),
            Self::Gear => (5, 0, 0),
            Self::Deck { nth } => (6, 0, nth.into()),
            Self::Hero { nth } => (7, 0, nth.into()),
            Self::Monster { depth, born_at: Pos { x, y }, born_in } => {
                (8, depth, u64::from(born_in) << 16 | (y as u64) << 8 | x as u64)
            }
        };
        purpose << 56 | u64::from(depth) << 48 | detail
    }
}

impl Seed {
    pub fn new(text: &str) -> Self {
        Self(blake3::derive_key("deepwarren dungeon seed", text.as_bytes()))
    }

    pub fn rng(&self, stream: Stream) -> ChaCha8Rng {
        self.numbered_rng(stream.number())
    }

    /// For a stream that was stored as its [`Stream::number`].
    pub fn numbered_rng(&self, stream: u64) -> ChaCha8Rng {
        let mut rng = ChaCha8Rng::from_seed(self.0);
        rng.set_stream(stream);
        rng
    }
}
