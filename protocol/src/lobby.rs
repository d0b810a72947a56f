//! What anyone may know of the dungeons on a server, and of its finished runs.

use derive_new::new;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{ActorId, Ended, is_default};

/// The dungeons in play that anyone can join, the fullest first.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct Dungeons {
    /// At most [`limits::LISTED_DUNGEONS`](crate::limits::LISTED_DUNGEONS).
    pub dungeons: Vec<Listing>,
}

/// One dungeon in play.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Listing {
    /// Its name.
    pub dungeon: String,
    /// The deepest floor that a hero is on.
    pub depth: u32,
    /// The heroes whose players are connected.
    pub heroes: Vec<String>,
    /// How many more heroes it has room for.
    pub room: usize,
    /// Whether it is a practice dungeon.
    pub practice: bool,
    /// The name of its pack, unless that is `classic`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub pack: String,
    /// Whether a newcomer needs an invitation.
    #[serde(default, skip_serializing_if = "is_default")]
    pub locked: bool,
    /// Whether it is somebody's attempt at a daily dungeon.
    #[serde(default, skip_serializing_if = "is_default")]
    pub daily: bool,
}

/// The best and the latest finished runs, each under its best hero. Private dungeons and daily ones
/// are not among them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct Runs {
    /// The best of `classic`, solo and party together, the highest first.
    pub people: Vec<Finish>,
    /// The same for those who said that they are bots.
    pub bots: Vec<Finish>,
    /// The latest first.
    pub recent: Vec<Finish>,
}

/// Which leaderboards to send.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct BoardsRequest {
    /// The name of a pack on offer; by default, `classic`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pack: Option<String>,
}

/// The leaderboards of one pack, and of the daily dungeon.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct Boards {
    /// The pack's name.
    pub pack: String,
    /// Its four: for people and for bots, each solo and party. Then today's daily ones, and
    /// yesterday's.
    pub boards: Vec<Board>,
}

/// One leaderboard.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Board {
    /// The UTC day whose daily dungeon it ranks, as `2026-12-29`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub daily: Option<String>,
    /// Whether it ranks runs in which several heroes played.
    pub party: bool,
    /// Whether it ranks runs in which a bot played.
    pub bots: bool,
    /// The best run of each player or party, under its best hero; the highest first.
    pub places: Vec<Finish>,
}

/// How one hero's run went.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct Finish {
    /// The run's id.
    pub run: String,
    /// The hero's id in that run.
    pub hero: ActorId,
    /// The hero's name.
    pub name: String,
    /// Whether a program played it.
    pub bot: bool,
    /// When the run ended, in seconds since 1970.
    pub ended_at: i64,
    /// The hero's `ended` message.
    pub ending: Ended,
    /// The run's pack, for asking for its `catalog`; none for a run from before there were packs.
    #[serde(default, skip_serializing_if = "is_default")]
    #[new(default)]
    pub pack_hash: Option<String>,
}

/// The start of a replay. Plain messages follow, up to and including `ended`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct Replay {
    /// Whose replay it is.
    pub hero: ActorId,
    /// Every hero of the run.
    pub heroes: Vec<Finish>,
    /// How many messages follow. The first is a `floor`.
    pub messages: usize,
}
