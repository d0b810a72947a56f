//! What heroes and monsters have alike, so that the same rules move, strike and burn both.

use deepwarren_protocol::{ActorId, Pos};
use serde::{Deserialize, Serialize};

use crate::seed::{Dice, Stream};
use crate::stats::Health;
use crate::stored::small;

/// An actor, by its index among the dungeon's heroes or its floor's monsters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Who {
    Hero(usize),
    Monster(usize),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Body {
    pub pos: Pos,
    pub health: Health,
    /// Damage that is absorbed before health is lost.
    #[serde(deserialize_with = "small")]
    pub shield: i32,
    pub burning: Option<Flame>,
    pub dice: Dice,
}

impl Body {
    pub fn new(pos: Pos, max_health: i32, stream: Stream) -> Self {
        let (health, dice) = (Health::full(max_health), Dice::new(stream));
        Self { pos, health, shield: 0, burning: None, dice }
    }
}

/// Fire, on a cell or on an actor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Flame {
    #[serde(deserialize_with = "small")]
    pub rounds: i32,
    #[serde(deserialize_with = "small")]
    pub damage: i32,
    /// The hero whose firebomb started it, if one did.
    pub lit_by: Option<ActorId>,
}

impl Flame {
    /// No hero's action damages another hero.
    pub fn spares(self, hero: ActorId) -> bool {
        self.lit_by.is_some_and(|thrower| thrower != hero)
    }
}
