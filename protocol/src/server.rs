//! Messages from the server to a client.

use std::sync::Arc;

use derive_new::new;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    Boards, Catalog, Choices, Dungeons, HeroSheet, Kind, Legend, Mapped, Member, PROTOCOL_VERSION,
    Party, Ping, Preview, Replay, Runs, Terms, Tiles, View, is_default,
};

/// Anything that the server can send.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
#[expect(clippy::large_enum_variant, reason = "a released variant cannot be boxed")]
pub enum ServerMessage {
    /// The answer to `hello`.
    Welcome(Welcome),
    /// You are on a floor; a view follows.
    Floor(FloorInfo),
    /// All that you see now.
    View(View),
    /// Your stats, items and cards.
    Hero(HeroSheet),
    /// Your companions.
    Party(Party),
    /// Whom the round awaits.
    Waiting(Waiting),
    /// An action that will not happen.
    Rejected(Rejected),
    /// Somebody spoke.
    Chat(Chat),
    /// Somebody pointed to a cell.
    Ping(Ping),
    /// The answer to `list`.
    Dungeons(Dungeons),
    /// The answer to `runs`.
    Runs(Runs),
    /// The answer to `replay`.
    Replay(Replay),
    /// The answer to `catalog`.
    Catalog(Arc<Catalog>),
    /// Word from the server itself.
    Notice(Notice),
    /// Your run is over.
    Ended(Ended),
    /// You have left a dungeon and kept your hero, or no longer watch one. Nothing more comes from it.
    Left,
    /// The answer to `heartbeat`.
    Heartbeat,
    /// That dungeon lives on another node of this server's cluster.
    Redirect(Redirect),
    /// A message could not be read or honoured, and changed nothing.
    Error(ErrorReply),
    /// Who leads the dungeon, and what has been settled.
    Terms(Terms),
    /// What your allies have chosen for the round that waits.
    Choices(Choices),
    /// What a friend has mapped.
    Mapped(Mapped),
    /// The answer to `boards`.
    Boards(Boards),
    /// The answer to `preview`.
    Preview(Preview),
    /// One that is newer than this library.
    #[serde(other)]
    #[schemars(skip)]
    Unknown,
}

/// Who you are on this server, and how to read its maps.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct Welcome {
    /// The protocol version that the server speaks.
    #[new(value = "PROTOCOL_VERSION")]
    pub protocol: u32,
    /// Your name.
    pub name: String,
    /// The secret that brings you back as that name.
    pub token: String,
    /// The optional things that this server does.
    pub features: Vec<String>,
    /// What each glyph means.
    pub legend: Legend,
    /// The names of the packs on offer, the server's favourite first.
    #[serde(default, skip_serializing_if = "is_default")]
    #[new(default)]
    pub packs: Vec<String>,
}

/// The floor that you are on.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct FloorInfo {
    /// The dungeon's name.
    pub dungeon: String,
    /// Which floor, from 1.
    pub depth: u32,
    /// How many floors the dungeon has.
    #[serde(default)]
    pub floors: u32,
    /// The level type.
    pub level: Kind,
    /// The number of columns.
    pub width: i32,
    /// The number of rows.
    pub height: i32,
    /// The sight radius, of heroes and monsters alike.
    pub sight: i32,
    /// The tiles as you last saw them.
    pub remembered: Tiles,
    /// The name of the dungeon's pack. A server that has only `classic` may leave it out.
    #[serde(default, skip_serializing_if = "is_default")]
    pub pack: String,
    /// Which version of that pack, as its `catalog` gives it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub pack_hash: String,
}

/// A running deadline. It holds until the round resolves or another `waiting` replaces it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct Waiting {
    /// The heroes who have not chosen. Empty when the deadline has stopped without a round.
    #[serde(rename = "for")]
    pub names: Vec<String>,
    /// Milliseconds until the round resolves without them.
    pub ms: u64,
    /// No deadline runs and `ms` is 0, since only automatic actions are pending. Only those who sent
    /// one are told.
    #[serde(default, skip_serializing_if = "is_default")]
    #[new(default)]
    pub untimed: bool,
    /// Where each hero of the group is, you included, and which of them see danger.
    #[serde(default, skip_serializing_if = "is_default")]
    #[new(default)]
    pub group: Vec<Member>,
}

/// The answer to an action that will not happen.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct Rejected {
    /// The action's number.
    pub seq: u64,
    /// Why, for a program.
    pub code: RejectCode,
    /// Why, for a person.
    #[new(into)]
    pub message: String,
}

/// Why an action will not happen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum RejectCode {
    /// Something is in the way.
    Blocked,
    /// The rules do not allow it now.
    Invalid,
    /// A later action replaced it.
    Superseded,
    /// It was taken back, or its hero left.
    Cancelled,
    /// It answered a round that has passed.
    Stale,
    /// It came too soon after other messages.
    RateLimited,
    /// One that is newer than this library.
    #[serde(other)]
    #[schemars(skip)]
    Unknown,
}

/// A line of chat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct Chat {
    /// Who spoke.
    pub from: String,
    /// The words.
    pub text: String,
}

/// Word from the server itself.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct Notice {
    /// What it is about.
    pub kind: NoticeKind,
    /// The words, for a person.
    #[new(into)]
    pub text: String,
}

/// What a notice is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum NoticeKind {
    /// The host is speaking to everyone.
    Announcement,
    /// The game cannot be saved, so it stands still. Nothing is lost.
    Paused,
    /// The game goes on.
    Resumed,
    /// The server is about to stop. Stored games are saved.
    Stopping,
    /// The connection to the server broke, and the SDK is making another. No server sends this.
    Reconnecting,
    /// The SDK has a connection again. No server sends this.
    Reconnected,
    /// One that is newer than this library.
    #[serde(other)]
    #[schemars(skip)]
    Unknown,
}

/// Where to go on: say `hello` there, and ask for the dungeon again.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct Redirect {
    /// The node's websocket URL.
    #[new(into)]
    pub url: String,
}

/// How a run went.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct Ended {
    /// How it ended.
    pub outcome: Outcome,
    /// What felled this hero, if it is down: a kind of monster, `fire`, or the id of what else hurt it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub cause: Option<Kind>,
    /// The floor that this hero reached.
    pub depth: u32,
    /// The rounds that this hero lived.
    pub rounds: u64,
    /// The monsters that this hero killed.
    pub kills: u32,
    /// Points for depth, experience and victory, as far as they were earned while this hero played.
    pub score: u32,
    /// The dungeon's seed, once the dungeon is over for everyone.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub seed: Option<String>,
    /// The id of a stored run, for its replay and its page once it is over for everyone.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub run: Option<String>,
    /// This hero's class, in a stored run of a pack that has classes.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub class: Option<Kind>,
    /// The first few other names that played in this dungeon.
    #[serde(default, skip_serializing_if = "is_default")]
    #[new(default)]
    pub party: Vec<String>,
    /// This hero came while all the others were away, so the dungeon is put back as they left it,
    /// and its run is not ranked.
    #[serde(default, skip_serializing_if = "is_default")]
    #[new(default)]
    pub undone: bool,
}

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Outcome {
    /// The party took the crown.
    Won,
    /// Nobody was left standing.
    Died,
    /// A practice run reached its `max_rounds`.
    Truncated,
    /// The player gave the run up.
    Abandoned,
    /// One that is newer than this library.
    #[serde(other)]
    #[schemars(skip)]
    Unknown,
}

/// The answer to a message that could not be read or honoured.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct ErrorReply {
    /// Why, for a program.
    pub code: ErrorCode,
    /// Why, for a person.
    #[new(into)]
    pub message: String,
    /// The number of the `act` at fault, where one could be read.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub seq: Option<u64>,
    /// For a `watch` that has come too late, the id of the run that the dungeon had.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub run: Option<String>,
}

/// Why a message could not be read or honoured.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ErrorCode {
    /// It is not a message of this protocol, is out of order, or holds a value out of range.
    BadMessage,
    /// The server does not speak that version.
    UnsupportedProtocol,
    /// The name cannot be used.
    BadName,
    /// The name is claimed, and no token came with it.
    NameTaken,
    /// The token is not known, or belongs to another name.
    BadToken,
    /// The server's password is missing or wrong.
    BadPassword,
    /// The dungeon's key or invitation is missing or wrong.
    BadKey,
    /// The host has banned this name or address.
    Banned,
    /// The host has turned this feature off.
    Disabled,
    /// There is no hero to resume.
    NoHero,
    /// There is no such dungeon or hero to watch, or no such replay.
    NotFound,
    /// Storage has failed, or that dungeon's save cannot be opened.
    Unavailable,
    /// A practice dungeon cannot have the name of an unfinished one.
    DungeonTaken,
    /// The dungeon has as many heroes as it may.
    DungeonFull,
    /// It needs a dungeon, and you are in the lobby.
    NotInDungeon,
    /// A newer connection has taken your hero over; you are in the lobby.
    Replaced,
    /// It came too soon after others like it.
    RateLimited,
    /// The server has as many of something as it may.
    ServerFull,
    /// The server failed; you are in the lobby.
    Internal,
    /// It is not yours to do or see: you do not lead, or the daily dungeon is closed to you.
    Forbidden = 20,
    /// One that is newer than this library.
    #[serde(other)]
    #[schemars(skip)]
    // The number that a cast has always given.
    Unknown = 19,
}

impl ErrorCode {
    /// Whether the connection has lost its hero by it, and is in the lobby.
    pub fn returns_to_lobby(self) -> bool {
        matches!(self, Self::Replaced | Self::Internal)
    }
}
