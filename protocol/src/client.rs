//! Messages from a client to the server.

use derive_new::new;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    Action, ActorId, BoardsRequest, CatalogRequest, Kind, Lead, MonsterState, PROTOCOL_VERSION,
    PreviewRequest, Stats, is_default,
};

/// Anything that a client can send.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
#[expect(clippy::large_enum_variant, reason = "a released variant cannot be boxed")]
pub enum ClientMessage {
    /// The first message of a connection.
    Hello(Hello),
    /// Enter a dungeon.
    Join(Join),
    /// Start an unpaced, unranked, unsaved dungeon.
    Practice(Practice),
    /// Choose this round's action.
    Act(Act),
    /// Take back the pending action.
    Cancel,
    /// Go back to the lobby.
    Leave(Leave),
    /// Say something to the dungeon.
    Chat(Say),
    /// Point the party to a cell.
    Ping(Ping),
    /// Ask for a sign of life, where a websocket's own ping cannot be sent.
    Heartbeat,
    /// Ask which dungeons are open.
    List,
    /// Follow one hero of a dungeon in play, leaving the current one.
    Watch(Watch),
    /// Ask for the leaderboards and the latest finished runs.
    Runs,
    /// Ask for all that one hero of a finished run was sent, leaving the current dungeon.
    Replay(ReplayRequest),
    /// Ask for a pack's rule book.
    Catalog(CatalogRequest),
    /// As the leader, change the dungeon's terms or remove a hero.
    Lead(Lead),
    /// Ask for one pack's leaderboards, and the daily ones.
    Boards(BoardsRequest),
    /// Ask what an action would do.
    Preview(PreviewRequest),
}

/// Who is connecting.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct Hello {
    /// The protocol version that the client speaks.
    #[new(value = "PROTOCOL_VERSION")]
    pub protocol: u32,
    /// The name to claim or come back to. With neither name nor token, the client is a guest.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub name: Option<String>,
    /// The token from an earlier `welcome`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub token: Option<String>,
    /// If `token` is not known, claim the name with it. A client that makes its own random token
    /// and keeps it first cannot lose a name to a `welcome` that never arrives.
    #[serde(default, skip_serializing_if = "is_default")]
    #[new(default)]
    pub claim: bool,
    /// The server's password, if it has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub password: Option<String>,
    /// Whether a program plays.
    #[serde(default, skip_serializing_if = "is_default")]
    #[new(default)]
    pub bot: bool,
}

/// Which dungeon to enter.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct Join {
    /// Its name; it is created if need be. Without one: your unfinished run, else a private dungeon.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dungeon: Option<String>,
    /// The dungeon's key. Given when it is created, it makes the dungeon private.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub key: Option<String>,
    /// Only take up a hero that you have; never make one. If its run has ended, `ended` comes.
    #[serde(default, skip_serializing_if = "is_default")]
    #[new(default)]
    pub resume: bool,
    /// The pack that the dungeon plays, if this creates it; by default, `classic`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub pack: Option<String>,
    /// Lock the dungeon, if this creates it.
    #[serde(default, skip_serializing_if = "is_default")]
    #[new(default)]
    pub locked: bool,
    /// The code of an invitation. With one, no dungeon is created.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub invite: Option<String>,
    /// Enter your attempt at today's daily dungeon, in place of a `dungeon`.
    #[serde(default, skip_serializing_if = "is_default")]
    #[new(default)]
    pub daily: bool,
    /// The class of your hero, if this makes one; by default, the pack's first.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub class: Option<String>,
}

/// How to make a practice dungeon. Every field is optional.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Practice {
    /// Any text. The same seed and actions give the same game.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seed: Option<String>,
    /// The floor to start on.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub depth: Option<u32>,
    /// The level type of that floor.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub level: Option<String>,
    /// The sight radius.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sight: Option<i32>,
    /// The run ends as `truncated` once a hero has lived this many rounds.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_rounds: Option<u64>,
    /// A free name, by which others can `join`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dungeon: Option<String>,
    /// The first floor, as rows of glyphs with `@` where heroes start.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub map: Option<Vec<String>>,
    /// All the monsters on that map.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub monsters: Vec<PracticeMonster>,
    /// Kinds of item that each hero carries beside the usual kit, one for each mention.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub items: Vec<Kind>,
    /// The experience that the party starts with.
    #[serde(default, skip_serializing_if = "is_default")]
    pub experience: u32,
    /// Await every standing hero in every round, near or far, calm or not, for up to an hour.
    #[serde(default, skip_serializing_if = "is_default")]
    pub lockstep: bool,
    /// The pack that it plays; by default, `classic`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pack: Option<String>,
    /// The class of your hero; by default, the pack's first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub class: Option<String>,
    /// The cards whose rules are alive for each hero from the start.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub cards: Vec<Kind>,
    /// The surfaces, clouds and props on the map.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub ground: Vec<Placed>,
    /// The items on the map, one for each hero and each mention.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub loot: Vec<Placed>,
    /// Rows with a `*` on each cell of the map that is lit; all others are dark. By default, all are lit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub light: Option<Vec<String>>,
    /// The traps on the map, none of them found.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub traps: Vec<Placed>,
}

/// Ground, loot or a trap on a practice map.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct Placed {
    /// Its id in the catalog.
    #[new(into)]
    pub kind: Kind,
    /// Its column.
    pub x: i32,
    /// Its row.
    pub y: i32,
    /// How many of an item lie there; by default, one.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub count: Option<u32>,
    /// What an item costs.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub price: Option<u32>,
}

/// A monster on a practice map.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct PracticeMonster {
    /// Such as `goblin`.
    #[new(into)]
    pub kind: Kind,
    /// Its column.
    pub x: i32,
    /// Its row.
    pub y: i32,
    /// Whether it starts `asleep` or, by default, `wandering`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub state: Option<MonsterState>,
    /// The health that it has left. Its maximum is raised to this if need be.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub health: Option<i32>,
    /// Its health when unhurt.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub max_health: Option<i32>,
    /// In place of those of its kind.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub stats: Option<Stats>,
    /// The statuses that it starts with.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[new(default)]
    pub statuses: Vec<Kind>,
}

/// A numbered action.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct Act {
    /// Counts up from 1 on each connection.
    pub seq: u64,
    /// What to do.
    pub action: Action,
    /// The round of the view being answered. In danger, an answer to a past round is `stale`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub round: Option<u64>,
    /// The client chose it, as in exploring or following. It waits its turn, and starts no deadline.
    #[serde(default, skip_serializing_if = "is_default")]
    #[new(default)]
    pub auto: bool,
}

/// How to leave a dungeon.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct Leave {
    /// Give the run up, rather than keep the hero.
    #[serde(default, skip_serializing_if = "is_default")]
    pub abandon: bool,
}

/// A line of chat to send.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct Say {
    /// The words.
    #[new(into)]
    pub text: String,
}

/// A cell to draw the party's eyes to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct Ping {
    /// Who points. The server fills it in.
    #[serde(default, skip_serializing_if = "is_default")]
    #[new(default)]
    pub from: String,
    /// The floor.
    pub depth: u32,
    /// The column.
    pub x: i32,
    /// The row.
    pub y: i32,
}

/// Whom to follow. A spectator gets just what that hero's player gets, bar rejections.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct Watch {
    /// The dungeon's name.
    #[new(into)]
    pub dungeon: String,
    /// The hero's name; by default, the first whose player is connected.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub hero: Option<String>,
    /// The key of a private dungeon.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub key: Option<String>,
}

/// Which replay to send.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct ReplayRequest {
    /// The run's id.
    #[new(into)]
    pub run: String,
    /// The hero's id in that run; by default, the first hero.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub hero: Option<ActorId>,
    /// The key of a private dungeon.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub key: Option<String>,
}
