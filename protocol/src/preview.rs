//! What an action would do, as far as the hero can know.

use derive_new::new;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Action, ActorId, Ground, Kind, Pos, is_default};

/// Which action to foretell. Nothing changes by it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct PreviewRequest {
    /// The action.
    pub action: Action,
}

/// An action, played out on only what the hero perceives, with no dodge or crit and before anyone
/// else has moved.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct Preview {
    /// The action that was asked about.
    pub action: Action,
    /// The `round` of the view that it is for.
    pub round: u64,
    /// Why it would be refused. Then nothing else is given.
    #[serde(default, skip_serializing_if = "is_default")]
    #[new(default)]
    pub refusal: Option<String>,
    /// The cells that it falls on.
    #[serde(default, skip_serializing_if = "is_default")]
    #[new(default)]
    pub cells: Vec<Pos>,
    /// Whom it changes, you included.
    #[serde(default, skip_serializing_if = "is_default")]
    #[new(default)]
    pub caught: Vec<Caught>,
    /// The ground that it lays or turns other ground into.
    #[serde(default, skip_serializing_if = "is_default")]
    #[new(default)]
    pub grounds: Vec<Ground>,
    /// How far its loudest sound carries.
    #[serde(default, skip_serializing_if = "is_default")]
    #[new(default)]
    pub loudness: i32,
}

/// What an action would do to one actor.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Caught {
    /// Who.
    pub id: ActorId,
    /// The health that it loses with the lowest rolls; negative if it gains.
    pub least: i32,
    /// The same with the highest rolls.
    pub most: i32,
    /// Where it ends up, if that is elsewhere.
    #[serde(skip_serializing_if = "is_default")]
    pub to: Option<Pos>,
    /// The statuses that it gains.
    #[serde(skip_serializing_if = "is_default")]
    pub statuses: Vec<Kind>,
}
