//! A monster: its body, and what it knows and intends.

use std::borrow::Cow;

use deepwarren_protocol::{ActorId, Dir, MonsterState, Pos};
use serde::{Deserialize, Serialize};

use crate::content::Content;
use crate::content::ids::Id;
use crate::content::items::Item;
use crate::content::mechanics::Mark;
use crate::content::monsters::Species;
use crate::content::numbers::on_floor;
use crate::content::traits::Traits;
use crate::mapgen::seed::Stream;
use crate::world::body::Body;
use crate::world::hero::Hero;
use crate::world::stats::{Prowess, percent_of};
use crate::world::stored::{is_default, small};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Monster {
    pub species: Species,
    /// Given when a hero first sees it, so that ids tell nothing of the unseen.
    pub id: Option<ActorId>,
    pub body: Body,
    pub prowess: Prowess,
    pub experience: u32,
    pub born_at: Pos,
    pub mind: Mind,
    /// Roused from sleep a moment ago: it loses its next turn.
    pub dazed: bool,
    pub windup: Option<Windup>,
    /// The heroes beyond the first that it has grown to match.
    #[serde(default, skip_serializing_if = "is_default", deserialize_with = "small")]
    pub companions: i32,
    /// How loud, where it stands, the loudest sound was since its last turn.
    #[serde(default, skip_serializing_if = "is_default", deserialize_with = "small")]
    pub heard: i32,
    /// A hero's rule brought it. Each hero brings its own, so it does not grow with the party.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_personal: bool,
    /// The side on which it was last struck, if it blocks blows from there and has not moved since.
    #[serde(default, skip_serializing_if = "is_default")]
    pub facing: Option<Dir>,
    /// What it has stolen, and from whom.
    #[serde(default, skip_serializing_if = "is_default")]
    pub booty: Option<(Item, ActorId)>,
}

/// All that a monster knows of heroes is one cell: where it last saw one, or was told of one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Mind {
    Asleep,
    Wandering { heading: Dir, strides: i32 },
    Hunting { quarry: Pos },
    Fleeing { quarry: Pos, rounds: i32 },
}

impl Mind {
    /// Wandering, with a heading yet to be chosen.
    pub const IDLE: Self = Self::Wandering { heading: Dir::N, strides: 0 };

    pub fn quarry(self) -> Option<Pos> {
        match self {
            Self::Hunting { quarry } | Self::Fleeing { quarry, .. } => Some(quarry),
            Self::Asleep | Self::Wandering { .. } => None,
        }
    }

    pub fn state(self) -> MonsterState {
        match self {
            Self::Asleep => MonsterState::Asleep,
            Self::Wandering { .. } => MonsterState::Wandering,
            Self::Hunting { .. } => MonsterState::Hunting,
            Self::Fleeing { .. } => MonsterState::Fleeing,
        }
    }
}

/// A blow that is marked on the floor, and lands on the monster's next turn.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Windup {
    pub mark: Id<Mark>,
    pub cells: Vec<Pos>,
}

impl Monster {
    /// A monster grown for its depth. `born_in` is 0 for those that a floor starts with, and for a
    /// summoned one the floor's round.
    pub fn new(species: Species, pos: Pos, depth: u32, born_in: u32, content: &Content) -> Self {
        let (base, tribe) = (&content.monsters[species], &content.tribe);
        let grown = |amount, by_floor| percent_of(amount, on_floor(by_floor, depth));
        let stream = Stream::Monster { depth, born_at: pos, born_in };
        let defense = base.defense + on_floor(&tribe.defense, depth);
        Self {
            species,
            id: None,
            body: Body::new(pos, grown(base.health, &tribe.health), stream),
            prowess: Prowess::new(
                grown(base.attack, &tribe.attack),
                defense,
                base.dodge,
                base.crit,
            ),
            experience: grown(base.experience, &tribe.experience) as u32,
            born_at: pos,
            mind: Mind::IDLE,
            dazed: false,
            windup: None,
            companions: 0,
            heard: 0,
            is_personal: false,
            facing: None,
            booty: None,
        }
    }

    pub fn pos(&self) -> Pos {
        self.body.pos
    }

    pub fn traits<'c>(&self, content: &'c Content) -> impl Iterator<Item = &'c Traits> {
        std::iter::once(&content.monsters[self.species].traits).chain(self.body.traits(content))
    }

    pub fn is_alive(&self) -> bool {
        !self.body.health.is_zero()
    }

    pub fn is_unaware(&self) -> bool {
        self.mind.state().is_unaware()
    }

    /// The kind that a hero takes it for.
    pub fn seems_to(&self, hero: &Hero, content: &Content) -> Species {
        let Some(guise) = &content.monsters[self.species].guise else { return self.species };
        let can_tell = guise.within.is_some_and(|it| hero.pos().steps_to(self.pos()) <= it.0)
            || guise.unless.is_some_and(|it| self.body.status(it).is_some())
            || guise.senses.iter().any(|&sense| hero.has_sense(sense, content));
        if can_tell { self.species } else { guise.of }
    }

    /// Itself as a hero takes it to be: in a guise, with that kind's numbers.
    pub fn as_seen_by(&self, hero: &Hero, content: &Content) -> Cow<'_, Self> {
        let species = self.seems_to(hero, content);
        if species == self.species {
            return Cow::Borrowed(self);
        }
        let mut shown = Self { species, ..self.clone() };
        shown.regrow(self.companions, hero.depth, content);
        Cow::Owned(shown)
    }

    pub fn grow_for_party(&mut self, companions: i32, content: &Content) {
        let tribe = &content.tribe;
        self.body.health = self.body.health.scaled(100 + companions * tribe.health_per_companion);
        self.prowess = self.prowess.scaled(100 + companions * tribe.attack_per_companion);
    }

    /// Becomes what it would be if first seen by such a party, with the same share of its health.
    pub fn regrow(&mut self, companions: i32, depth: u32, content: &Content) {
        let mut fresh = Self::new(self.species, self.born_at, depth, 0, content);
        fresh.grow_for_party(companions, content);
        self.body.health = self.body.health.with_max(fresh.body.health.max());
        (self.prowess, self.companions) = (fresh.prowess, companions);
    }
}
