//! What a hero perceives beside tiles and actors, in a pack that has ground, light or noise.

use derive_new::new;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{ActorId, Kind, Pos, is_default};

/// A surface or a cloud. A cell holds at most one of each.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct Ground {
    /// Its id among the catalog's grounds.
    #[new(into)]
    pub kind: Kind,
    /// Its column.
    pub x: i32,
    /// Its row.
    pub y: i32,
    /// Whether it is an ally's, and so does nothing to you.
    #[serde(default, skip_serializing_if = "is_default")]
    #[new(default)]
    pub harmless: bool,
}

impl Ground {
    /// Where it lies.
    pub fn pos(&self) -> Pos {
        Pos::new(self.x, self.y)
    }
}

/// Something heard or sensed, as it was at that moment. It never counts as danger.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct Echo {
    /// How it was perceived.
    pub kind: EchoKind,
    /// Its column.
    pub x: i32,
    /// Its row.
    pub y: i32,
    /// How many steps a sound carries.
    #[serde(default, skip_serializing_if = "is_default")]
    #[new(default)]
    pub loudness: i32,
    /// For footsteps, the kind of monster if you can tell; for a trap, its id; for an intent, the id of its rule; for a
    /// call-out, the id of a monster, ground or item, or the kind of the caller's own echo.
    #[serde(default, skip_serializing_if = "is_default")]
    #[new(default)]
    pub what: Option<Kind>,
    /// The hero who called out, or whom a monster means to strike.
    #[serde(default, skip_serializing_if = "is_default")]
    #[new(default)]
    pub hero: Option<ActorId>,
    /// How many more of your rounds it will outlast.
    #[serde(default, skip_serializing_if = "is_default")]
    #[new(default)]
    pub rounds: u32,
}

impl Echo {
    /// Where it came from.
    pub fn pos(&self) -> Pos {
        Pos::new(self.x, self.y)
    }
}

/// How an echo was perceived.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum EchoKind {
    /// A noise, in sight or not.
    Sound,
    /// An unseen monster stepped there.
    Footsteps,
    /// An unseen monster is near a flame there.
    Body,
    /// The wall there is thin enough to dig through.
    Hollow,
    /// A trap that nobody has found lies there.
    Trap,
    /// What the monster there will do next, as things stand.
    Intent,
    /// What a hero has called out.
    CallOut,
    /// One that is newer than this library.
    #[serde(other)]
    #[schemars(skip)]
    Unknown,
}

impl EchoKind {
    /// Its name on the wire.
    pub fn name(self) -> &'static str {
        match self {
            Self::Sound => "sound",
            Self::Footsteps => "footsteps",
            Self::Body => "body",
            Self::Hollow => "hollow",
            Self::Trap => "trap",
            Self::Intent => "intent",
            Self::CallOut => "call_out",
            Self::Unknown => "unknown",
        }
    }
}
