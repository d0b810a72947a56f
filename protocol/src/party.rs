//! What the players of one dungeon settle and show among themselves.

use derive_new::new;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{ActorId, Kind, Pos, Tiles, is_default};

/// What the leader wants changed. All that is given is done, or none of it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Lead {
    /// Whether a newcomer needs an invitation.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub locked: Option<bool>,
    /// How long a round in danger awaits the undecided, within
    /// [`limits::ROUND_SECONDS`](crate::limits::ROUND_SECONDS).
    #[serde(skip_serializing_if = "Option::is_none")]
    pub round_seconds: Option<u32>,
    /// The name of a hero who is to leave for good. That ends the earlier invitations too.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub remove: Option<String>,
}

/// Who leads a dungeon, and what has been settled. It comes on entering and on each change.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Terms {
    /// Of the heroes whose players are there, the one that joined first.
    pub leader: String,
    /// Whether a newcomer needs an invitation.
    #[serde(skip_serializing_if = "is_default")]
    pub locked: bool,
    /// The code that lets a friend in, while one is needed. A spectator is not told it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub invite: Option<String>,
    /// How long a round in danger awaits the undecided, in milliseconds.
    pub round_ms: u64,
    /// The UTC day whose daily dungeon it is, as `2026-12-29`. Nobody else can join that.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub daily: Option<String>,
}

/// What the others of your group have chosen. It holds until the round resolves, or another comes.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct Choices {
    /// By id.
    pub heroes: Vec<Choice>,
}

/// The part of an ally's pending action that you can see.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Choice {
    /// Who has chosen.
    pub id: ActorId,
    /// If you see that hero, the `kind` of action that it comes to: a step at an enemy is an `attack`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kind: Option<Kind>,
    /// If you see that hero, the item.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub item: Option<Kind>,
    /// If you see that hero, the ability.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ability: Option<Kind>,
    /// Those that you see of the cells that it steps onto or that its missile crosses, in order.
    #[serde(skip_serializing_if = "is_default")]
    pub path: Vec<Pos>,
    /// Whom it strikes, revives, swaps with or gives to, if you see them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target: Option<ActorId>,
    /// Those that you see of the cells that it falls on.
    #[serde(skip_serializing_if = "is_default")]
    pub area: Vec<Pos>,
}

/// One hero of a group whose round waits.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct Member {
    /// Its number in views.
    pub id: ActorId,
    /// Its column.
    pub x: i32,
    /// Its row.
    pub y: i32,
    /// Whether it sees an enemy or a hazard, which is why the round waits.
    #[serde(default, skip_serializing_if = "is_default")]
    pub sees_danger: bool,
}

impl Member {
    /// Where it stands.
    pub fn pos(&self) -> Pos {
        Pos::new(self.x, self.y)
    }
}

/// Tiles of your floor that you had not seen, and that a friend in sight has mapped.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct Mapped {
    /// Their bounding box, with a space for each other cell.
    pub tiles: Tiles,
}
