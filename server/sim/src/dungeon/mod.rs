//! A dungeon, and the one door through which it changes.

mod fingerprint;
mod groups;
mod perceive;
mod rebuild;
pub(crate) mod report;
mod roster;
mod round;
pub(crate) mod save;
pub(crate) mod setup;
mod survey;

use std::collections::BTreeMap;
use std::sync::Arc;

use deepwarren_protocol::{Action, ActorId, Outcome, Practice, ServerMessage, Status};
use serde::{Deserialize, Serialize};

pub use groups::Group;
pub use save::CheckpointError;
use setup::Setup;
pub use setup::SetupError;
pub use survey::Survey;

use crate::content::Content;
use crate::content::limits;
use crate::content::pack::Pack;
use crate::engine::check::{Check, Checked};
use crate::engine::refusal::Refusal;
use crate::engine::rules::Budget;
use crate::engine::scene::Scene;
use crate::world::floor::Floor;
use crate::world::hero::Hero;
use crate::world::ledger::Ledger;
use crate::world::members::Members;

/// Goes up whenever the same pack, seed and inputs would give a different game, other messages or
/// another fingerprint.
pub const SIM_VERSION: u32 = 2;

/// One game, from its first floor to its end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dungeon {
    pub(crate) setup: Setup,
    /// Those that a hero is on or may yet come down to. Boxed, as a map makes room for eleven.
    pub(crate) floors: BTreeMap<u32, Box<Floor>>,
    /// In the order in which they joined.
    pub(crate) heroes: Vec<Hero>,
    pub(crate) ledger: Ledger,
    /// How many heroes have ever joined.
    pub(crate) joined: u32,
    pub(crate) party_news: report::PartyNews,
    pub(crate) outcome: Option<Outcome>,
}

/// Everything that can happen to a dungeon.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Input {
    /// A new hero of this name arrives.
    Join(String),
    /// A hero gives the run up, and is gone.
    Abandon(ActorId),
    /// A hero's player has stopped playing.
    GoAway(ActorId),
    /// An away hero's player is back.
    ComeBack(ActorId),
    /// An action that takes no round.
    Free(ActorId, Action),
    /// A round of the one group that these heroes are in. Its other members wait.
    Round(Vec<(ActorId, Action)>),
}

/// A message for one hero's player.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Delivery {
    /// Whose it is.
    pub to: ActorId,
    /// In a view, `ack` is 0: the sim knows nothing of connections.
    pub message: ServerMessage,
}

impl Dungeon {
    /// A dungeon with no heroes yet. An ordinary one has the default `request`.
    pub fn with_pack(
        name: &str,
        seed: &str,
        pack: Arc<Pack>,
        request: &Practice,
    ) -> Result<Self, SetupError> {
        let (setup, floor) = Setup::new(name, seed, pack, request)?;
        let ledger = Ledger { experience: request.experience, ..Ledger::default() };
        Ok(Self {
            setup,
            floors: BTreeMap::from([(floor.depth, Box::new(floor))]),
            heroes: Vec::new(),
            ledger,
            joined: 0,
            party_news: report::PartyNews::default(),
            outcome: None,
        })
    }

    /// Applies one input, and returns what each hero is to be told. A refused one changes nothing.
    ///
    /// A hero that joins is told nothing here: see [`Dungeon::briefing`].
    pub fn apply(&mut self, input: Input) -> Result<Vec<Delivery>, Refusal> {
        if self.outcome.is_some() {
            return Err(Refusal::Over);
        }
        let onlookers = self.onlookers(&input);
        let mut deliveries = Vec::with_capacity(self.heroes.len());
        match input {
            Input::Join(name) => self.join(name)?,
            Input::Abandon(id) => deliveries.push(self.abandon(self.index_of(id)?)),
            Input::GoAway(id) => self.go_away(self.index_of(id)?),
            Input::ComeBack(id) => self.come_back(self.index_of(id)?)?,
            Input::Free(id, action) => self.act_freely(self.index_of(id)?, &action)?,
            Input::Round(choices) => self.round(&choices)?,
        }
        self.report(&onlookers, &mut deliveries);
        Ok(deliveries)
    }

    /// Whether the hero could do that now.
    pub fn check(&self, hero: ActorId, action: &Action) -> Result<(), Refusal> {
        if self.outcome.is_some() {
            return Err(Refusal::Over);
        }
        self.checked(self.index_of(hero)?, action).map(drop)
    }

    /// The id of the hero with exactly that name.
    pub fn hero_named(&self, name: &str) -> Option<ActorId> {
        self.heroes.iter().find(|hero| hero.name == name).map(|hero| hero.id)
    }

    /// Each hero's id and name, in the order in which they joined.
    pub fn heroes(&self) -> impl Iterator<Item = (ActorId, &str)> {
        self.heroes.iter().map(|hero| (hero.id, hero.name.as_str()))
    }

    /// The floor of the hero that has gone deepest.
    pub fn depth(&self) -> u32 {
        self.heroes.iter().map(|hero| hero.depth).max().unwrap_or(1)
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.setup.name
    }

    /// The pack that it plays.
    pub fn pack(&self) -> &Arc<Pack> {
        &self.setup.pack
    }

    /// How many rounds a hero has lived.
    pub fn rounds_of(&self, hero: ActorId) -> Option<u64> {
        self.hero(hero).map(|hero| hero.rounds)
    }

    /// Whether a hero's player has stopped playing, standing or not.
    pub fn is_away(&self, hero: ActorId) -> bool {
        self.hero(hero).is_some_and(|hero| hero.away.is_some())
    }

    /// Whether the run has ended for everyone.
    pub fn is_over(&self) -> bool {
        self.outcome.is_some()
    }

    pub(crate) fn content(&self) -> &Content {
        &self.setup.pack.content
    }

    fn act_freely(&mut self, index: usize, action: &Action) -> Result<(), Refusal> {
        if !action.is_free() {
            return Err(Refusal::NotFree);
        }
        let checked = self.checked(index, action)?;
        self.scene(self.heroes[index].depth, Members::NONE).perform(index, checked);
        self.heroes[index].owed.view = true;
        Ok(())
    }

    /// Ends the run if it is won, lost or out of rounds.
    fn judge(&mut self) {
        let limit = self.setup.max_rounds.unwrap_or(u64::MAX);
        self.outcome = if self.ledger.won {
            Some(Outcome::Won)
        } else if !self.heroes.iter().any(Hero::stands) {
            Some(Outcome::Died)
        } else {
            self.heroes.iter().any(|hero| hero.rounds >= limit).then_some(Outcome::Truncated)
        };
    }

    fn checked(&self, index: usize, action: &Action) -> Result<Checked, Refusal> {
        let (hero, content) = (&self.heroes[index], self.content());
        let (floor, level) = (&self.floors[&hero.depth], self.ledger.level(&content.growth));
        Check { hero, heroes: &self.heroes, floor, content, level }.action(action)
    }

    fn scene(&mut self, depth: u32, group: Members) -> Scene<'_> {
        Scene {
            seed: &self.setup.seed,
            content: &self.setup.pack.content,
            sight: self.setup.sight,
            budget: Budget::of(limits::ACTION_WORK),
            ledger: &mut self.ledger,
            floor: self.floors.get_mut(&depth).expect("a floor is kept while heroes need it"),
            heroes: &mut self.heroes,
            group,
        }
    }

    fn heroes_where(&self, test: impl Fn(&Hero) -> bool) -> Members {
        (0..self.heroes.len()).filter(|&index| test(&self.heroes[index])).collect()
    }

    fn hero(&self, id: ActorId) -> Option<&Hero> {
        self.heroes.iter().find(|hero| hero.id == id)
    }

    fn index_of(&self, id: ActorId) -> Result<usize, Refusal> {
        self.heroes.iter().position(|hero| hero.id == id).ok_or(Refusal::NoHero)
    }

    fn is_playing(&self, index: usize) -> bool {
        self.heroes[index].status() == Status::Standing
    }
}
