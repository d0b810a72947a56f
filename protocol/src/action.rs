//! What a hero can do.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{ActorId, Dir, Kind, Pos};

/// One thing that a hero does. It names no actor to do it: that is always the sender's hero.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Action {
    /// Step, or attack an enemy, swap with an ally, revive a downed one or use a prop on that cell.
    Move {
        /// Which neighbouring cell.
        dir: Dir,
    },
    /// Let the round pass.
    Wait,
    /// Take the stairs underfoot.
    Descend,
    /// Strike an enemy within the weapon's reach.
    Attack {
        /// The enemy.
        target: ActorId,
    },
    /// Shut a neighbouring door.
    Close {
        /// Where the door is.
        dir: Dir,
    },
    /// Take what lies underfoot. Stepping onto loot takes it too, unless the hero dropped it.
    PickUp,
    /// Put down all of one kind of item.
    Drop {
        /// What to put down.
        item: Kind,
    },
    /// Wield a weapon or wear armour.
    Equip {
        /// What to wield or wear.
        item: Kind,
    },
    /// Drink a draught or read a scroll.
    Use {
        /// What to use.
        item: Kind,
        /// The cell, for an item whose usage is `use_at`.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        at: Option<Pos>,
        /// The carried weapon or armour, for an item whose usage is `use_on`.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        on: Option<Kind>,
    },
    /// Throw a missile.
    Throw {
        /// What to throw.
        item: Kind,
        /// A visible cell in range.
        at: Pos,
    },
    /// Spend an earned draw: up to three cards go onto the table. Takes no round.
    Draw,
    /// Move the table's top card onto a stack. Takes no round.
    Place {
        /// Which stack, from 1 to 6.
        stack: i64,
    },
    /// Hand one item to a neighbouring ally.
    Give {
        /// What to give.
        item: Kind,
        /// The ally.
        to: ActorId,
    },
    /// Take up to the pack's `stride` of steps in one round, to catch up with an ally who sees
    /// danger. It stops where the hero sees danger itself.
    Hurry {
        /// The way, which may lead out of sight.
        steps: Vec<Dir>,
    },
    /// Use one of your class's abilities.
    Ability {
        /// Which, from 1.
        slot: i64,
        /// The cell that it is aimed at or towards.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        at: Option<Pos>,
        /// In place of `at`, the neighbouring cell that way.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        dir: Option<Dir>,
    },
    /// Hood your lamp, or open it if it is hooded. Takes no round, and can be done once in each.
    Hood,
    /// Show your friends what you see or sense on a cell. Takes no round, and can be done once in each.
    CallOut {
        /// The cell.
        at: Pos,
    },
    /// Bring one of the cards that show to the top of the table, for `place`. Takes no round.
    Choose {
        /// Which of `shown`, from 1.
        card: i64,
    },
}

impl Action {
    /// Whether it happens at once and takes no round.
    pub fn is_free(&self) -> bool {
        matches!(
            self,
            Self::Draw
                | Self::Place { .. }
                | Self::Hood
                | Self::CallOut { .. }
                | Self::Choose { .. }
        )
    }
}
