//! What heroes and monsters have alike, so that the same rules move, strike and burn both.

use std::collections::BTreeMap;

use deepwarren_protocol::{ActorId, Pos};
use serde::{Deserialize, Serialize};

use super::dice::Dice;
use super::stats::Health;
use super::stored::small;
use crate::content::Content;
use crate::content::ids::Id;
use crate::content::mechanics::Rule;
use crate::content::names::Name;
use crate::content::statuses::StatusRow;
use crate::content::traits::Traits;
use crate::mapgen::seed::Stream;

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
    /// In the pack's order, and each at most once.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub statuses: Vec<Affliction>,
    #[serde(default, skip_serializing_if = "Cooldowns::is_empty")]
    pub cooldowns: Cooldowns,
    pub dice: Dice,
}

/// A status that an actor has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Affliction {
    pub status: Id<StatusRow>,
    /// How many more ends of a round it will see; 0 if time does not end it.
    #[serde(deserialize_with = "small")]
    pub rounds: i32,
    #[serde(deserialize_with = "small")]
    pub power: i32,
    /// The hero whose doing it is, if any.
    pub maker: Option<ActorId>,
}

/// Nothing that a hero makes hurts another hero.
pub(crate) fn spares(maker: Option<ActorId>, hero: ActorId) -> bool {
    maker.is_some_and(|maker| maker != hero)
}

impl Body {
    pub fn new(pos: Pos, max_health: i32, stream: Stream) -> Self {
        let (health, dice) = (Health::full(max_health), Dice::new(stream));
        Self { pos, health, statuses: Vec::new(), cooldowns: Cooldowns::default(), dice }
    }

    /// Whether one that was read back keeps the bounds.
    pub fn is_sound(&self) -> bool {
        self.health.is_sound() && self.statuses.is_sorted_by(|one, next| one.status < next.status)
    }

    pub fn status(&self, status: Id<StatusRow>) -> Option<Affliction> {
        self.statuses.iter().copied().find(|it| it.status == status)
    }

    /// Giving a status again refreshes it, and never stacks. Returns whether it is new.
    pub fn afflict(&mut self, affliction: Affliction) -> bool {
        let place = self.statuses.binary_search_by_key(&affliction.status, |it| it.status);
        match place {
            Ok(nth) => self.statuses[nth] = affliction,
            Err(nth) => self.statuses.insert(nth, affliction),
        }
        place.is_err()
    }

    pub fn clear(&mut self, status: Id<StatusRow>) {
        self.statuses.retain(|it| it.status != status);
    }

    /// Ends the statuses that time would end, as a fall or the stairs do.
    pub fn clear_passing(&mut self) {
        self.statuses.retain(|it| it.rounds == 0);
    }

    pub fn traits<'c>(&self, content: &'c Content) -> impl Iterator<Item = &'c Traits> {
        self.statuses.iter().map(|it| &content.statuses[it.status].traits)
    }

    pub fn is_aflame(&self, content: &Content) -> bool {
        self.statuses.iter().any(|it| content.statuses[it.status].aflame)
    }

    /// The damage of blows that would be absorbed before health is lost.
    pub fn shield(&self, content: &Content) -> i32 {
        let shields = self.statuses.iter().filter(|it| content.statuses[it.status].absorbs);
        shields.map(|it| it.power).sum()
    }

    /// Takes as much of a blow as its shields can, and returns that.
    pub fn absorb(&mut self, damage: i32, content: &Content) -> i32 {
        let mut left = damage;
        self.statuses.retain_mut(|it| {
            if !content.statuses[it.status].absorbs {
                return true;
            }
            let taken = left.min(it.power);
            (left, it.power) = (left - taken, it.power - taken);
            it.power > 0
        });
        damage - left
    }
}

/// What keeps an actor from using a rule again.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Cooldowns {
    /// The rounds left on each timer that is running.
    pub rests: BTreeMap<Name, u32>,
    /// How often it has used each rule that counts its uses.
    pub uses: BTreeMap<Name, u32>,
}

impl Cooldowns {
    fn is_empty(&self) -> bool {
        self.rests.is_empty() && self.uses.is_empty()
    }

    pub fn uses_of(&self, rule: &Rule) -> u32 {
        self.uses.get(&rule.key).copied().unwrap_or(0)
    }

    pub fn allow(&self, rule: &Rule) -> bool {
        !self.rests.contains_key(&rule.timer)
            && rule.times.is_none_or(|times| self.uses_of(rule) < times.0 as u32)
    }

    pub fn start(&mut self, rule: &Rule) {
        if rule.rest > 0 {
            self.rests.insert(rule.timer, rule.rest as u32);
        }
        if rule.counts_uses() {
            self.uses.insert(rule.key, self.uses_of(rule).saturating_add(1));
        }
    }

    pub fn pass_round(&mut self) {
        if !self.rests.is_empty() {
            self.rests.retain(|_, rounds| {
                *rounds = rounds.saturating_sub(1);
                *rounds > 0
            });
        }
    }
}
