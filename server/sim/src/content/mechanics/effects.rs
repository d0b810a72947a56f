//! What a rule can do.

use deepwarren_protocol::Dir;
use serde::Deserialize;
use strum::IntoStaticStr;

use crate::content::grounds::Ground;
use crate::content::ids::Id;
use crate::content::items::Item;
use crate::content::monsters::Species;
use crate::content::numbers::{Amount, Within, default, distance, percent, positive, short_list};
use crate::content::statuses::StatusRow;
use crate::content::traits::Loudness;

#[derive(Debug, Deserialize, IntoStaticStr)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Effect {
    // These fall on each cell of the shape in turn.
    Strike(Strike),
    /// Takes health, whatever the defense.
    Harm {
        damage: Amount,
        element: Option<Element>,
        #[serde(default = "default::<100>", deserialize_with = "positive")]
        percent: i32,
    },
    Mend(Amount),
    Apply {
        status: Id<StatusRow>,
        #[serde(default)]
        power: Amount,
        /// Its power grows with depth as a monster's health does.
        #[serde(default)]
        grows: bool,
    },
    Clear(Id<StatusRow>),
    Coat {
        ground: Ground,
        #[serde(default)]
        power: Amount,
    },
    Carve(Carving),
    Drop(Item),
    /// Takes this ground away, with no reaction.
    Wreck(Ground),
    /// A monster takes one supply from a hero, and keeps it until it dies.
    Steal,
    Push(Push),
    /// Sets off what the ground there, and the statuses of whoever is there, do on meeting it.
    Touch {
        element: Element,
        #[serde(default)]
        power: Amount,
    },

    // These happen once.
    Move(Movement),
    /// The bearer runs from the target for so many turns.
    Flee(Within<1, 1000>),
    /// Draws the tribe within so many steps to the target.
    Noise {
        #[serde(deserialize_with = "distance")]
        steps: i32,
        /// The party hears it, even out of sight.
        #[serde(default)]
        alarm: bool,
    },
    /// Brings the next of these waves, around the bearer.
    #[serde(deserialize_with = "short_list")]
    Spawn(Vec<Wave>),
    /// Enchants the gear that the item was used on.
    Enchant,
    /// Ends all of the bearer's rests.
    Ready,
    /// A sound from the target, which carries so many steps.
    Sound(Loudness),
    /// Digs through up to `depth` walls from the target on. `beyond` falls around where it comes out.
    Dig {
        depth: Within<1, 3>,
        #[serde(default, deserialize_with = "short_list")]
        beyond: Vec<Effect>,
    },
    /// Puts out the nearest blaze in the bearer's sight, bar one at the target. With none, the bearer
    /// gains this status.
    TakeFlame(Id<StatusRow>),
    /// Moves the marks on the target one step away from the bearer.
    Shift,
    /// A monster's step towards the nearest such ground that it sees. With none, or beside one, the
    /// rule does not apply.
    Seek(Ground),
    /// The bearer and those in its guise become alike, and the dice say which of them it is.
    Shuffle,
    /// The bearer, a monster, dies.
    Perish,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Push {
    /// Away from the bearer, or towards it if negative.
    pub steps: Within<-8, 8>,
    /// This way, wherever the bearer is. Such a push needs none.
    pub dir: Option<Dir>,
    /// What falls on both parties to a collision, beside what always does.
    #[serde(default, deserialize_with = "short_list")]
    pub collision: Vec<Effect>,
}

impl Effect {
    pub fn happens_once(&self) -> bool {
        use Effect::{Dig, Enchant, Flee, Move, Noise, Ready, Shift, Sound, Spawn, TakeFlame};
        matches!(self, Move(_) | Flee(_) | Noise { .. } | Spawn(_) | Enchant | Ready)
            || matches!(self, Sound(_) | Dig { .. } | TakeFlame(_) | Shift)
            || matches!(self, Self::Seek(_) | Self::Shuffle | Self::Perish)
    }

    /// Whether it can happen with nobody to do it, as when ground reacts.
    pub fn needs_no_bearer(&self) -> bool {
        use Effect::{Apply, Carve, Clear, Coat, Drop, Harm, Mend, Sound, Touch};
        matches!(self, Harm { .. } | Mend(_) | Apply { .. } | Clear(_) | Coat { .. })
            || matches!(self, Carve(_) | Drop(_) | Touch { .. } | Sound(_) | Self::Wreck(_))
            || matches!(self, Self::Push(push) if push.dir.is_some())
    }

    /// The effects that it holds.
    pub fn nested(&self) -> &[Self] {
        match self {
            Self::Push(Push { collision: effects, .. }) | Self::Dig { beyond: effects, .. } => {
                effects
            }
            _ => &[],
        }
    }

    /// Its key in a pack; for a move, the way of moving.
    pub fn name(&self) -> &'static str {
        if let Self::Move(movement) = self { movement.into() } else { self.into() }
    }

    pub fn first_strike<'a>(mut effects: impl Iterator<Item = &'a Self>) -> Option<&'a Strike> {
        effects.find_map(|it| if let Self::Strike(strike) = it { Some(strike) } else { None })
    }
}

/// A blow, which can be dodged, be a crit, and be turned by defense.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Strike {
    /// In place of the bearer's own.
    pub attack: Option<Amount>,
    #[serde(default = "default::<100>", deserialize_with = "positive")]
    pub percent: i32,
    /// The percent added for each other alert monster of the tribe that is beside the victim.
    #[serde(default, deserialize_with = "percent")]
    pub mob: i32,
    /// It is told as an ambush.
    #[serde(default)]
    pub ambush: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Element {
    Fire,
    Water,
    Frost,
    /// A loud sound.
    Noise,
    /// A flash, or an open lamp in a cloud.
    Light,
    /// A push, or a collision.
    Force,
}

/// None changes where one can walk, so none can cut off the way down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Carving {
    /// Flattens tall grass.
    Trample,
    /// Buries plain ground and grass.
    Rubble,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Movement {
    /// A step on the way to the target.
    Close,
    /// A step away from it. With nowhere to go, the rule does not apply.
    BackOff,
    /// Like `Close`, or else as near as its own ground allows.
    Lurk,
    /// Two steps on the way to the target.
    Dash,
    /// A hero's jump to the cell aimed at.
    Leap,
}

#[derive(Debug, Deserialize)]
pub(crate) struct Wave(#[serde(deserialize_with = "short_list")] pub Vec<Species>);
