//! A dungeon, and the one door through which it changes.

mod choices;
mod courtesy;
mod endings;
mod fingerprint;
mod groups;
mod joining;
mod perceive;
mod preview;
mod rebuild;
mod redraw;
pub(crate) mod report;
mod roster;
mod round;
pub(crate) mod save;
pub(crate) mod setup;
mod sharing;
mod survey;
mod visits;

use std::collections::BTreeMap;
use std::sync::Arc;

use deepwarren_protocol::{
    Action, ActorId, Companion, Kind, Outcome, Practice, ServerMessage, Status,
};
use serde::{Deserialize, Serialize};

pub use groups::Group;
pub use save::CheckpointError;
use setup::Setup;
pub use setup::SetupError;
pub use survey::Survey;
use visits::RosterChange;

use crate::content::pack::Pack;
use crate::content::{Content, limits};
use crate::engine::check::{Check, Checked};
use crate::engine::refusal::Refusal;
use crate::engine::rules::Budget;
use crate::engine::scene::Scene;
use crate::world::floor::Floor;
use crate::world::hero::Hero;
use crate::world::ledger::Ledger;
use crate::world::members::Members;
use crate::world::merit::Merit;

/// Goes up whenever the same pack, seed and inputs would give a different game, other messages or
/// another fingerprint.
pub const SIM_VERSION: u32 = 2;

/// More companions than any hero has.
const UNKNOWN_PARTY: i32 = deepwarren_protocol::limits::HEROES as i32;

/// One game, from its first floor to its end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dungeon {
    pub(crate) setup: Setup,
    /// Those that a hero is on or may yet come down to. Boxed, as a map makes room for eleven.
    pub(crate) floors: BTreeMap<u32, Box<Floor>>,
    /// In the order in which they joined.
    pub(crate) heroes: Vec<Hero>,
    /// The bodies of those that have gone, for the next to join.
    pub(crate) spares: Vec<joining::Spare>,
    /// The earliest first.
    pub(crate) visits: Vec<visits::Visit>,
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
    /// A dungeon that [is legacy](Dungeon::is_legacy) takes up today's rules for parties.
    Upgrade,
    /// Like `Join`, with the name and then the id of a class.
    JoinAs(String, String),
}

impl Input {
    /// The name of the hero that it brings, if it brings one.
    pub fn joiner(&self) -> Option<&str> {
        match self {
            Self::Join(name) | Self::JoinAs(name, _) => Some(name),
            _ => None,
        }
    }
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
            spares: Vec::new(),
            visits: Vec::new(),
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
        let (onlookers, pairs) = (self.onlookers(&input), self.pairs_in_sight());
        let (mut deliveries, is_join) =
            (Vec::with_capacity(self.heroes.len()), input.joiner().is_some());
        match input {
            Input::Join(name) => self.join(name, None)?,
            Input::JoinAs(name, class) => self.join(name, Some(&class))?,
            Input::Abandon(id) => {
                deliveries.push(self.abandon(self.index_of(id)?));
                self.review_visits();
                self.begin_visit(RosterChange::Left);
            }
            Input::GoAway(id) => {
                self.go_away(self.index_of(id)?);
                self.begin_visit(RosterChange::Left);
            }
            Input::ComeBack(id) => {
                self.come_back(self.index_of(id)?)?;
                self.accept_visits(id);
                self.begin_visit(RosterChange::CameBack);
            }
            Input::Free(id, action) => self.act_freely(self.index_of(id)?, &action)?,
            Input::Round(choices) => self.round(&choices)?,
            Input::Upgrade => self.upgrade(),
        }
        let joiner = self.heroes.last().map(|hero| hero.id).filter(|_| is_join);
        let ended = self.report(&onlookers, &mut deliveries);
        if !ended.is_empty() {
            let onlookers = self.views_on_map();
            ended.into_iter().rev().for_each(|index| self.remove(index));
            self.review_visits();
            self.report(&onlookers, &mut deliveries);
        }
        if !self.is_over() {
            self.share_maps(&pairs, joiner, &mut deliveries);
        }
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

    /// The id of a hero's class, if it has one.
    pub fn class_of(&self, id: ActorId) -> Option<Kind> {
        Some(self.heroes.iter().find(|hero| hero.id == id)?.class?.name().into())
    }

    /// Every hero, as its allies are told of it.
    pub fn companions(&self) -> Vec<Companion> {
        self.heroes.iter().map(perceive::companion).collect()
    }

    /// The heroes that have hardly played, and so have next to nothing to lose; the one with the
    /// least first.
    pub fn passers_by(&self) -> Vec<ActorId> {
        let mut heroes: Vec<_> =
            self.heroes.iter().rev().filter(|hero| hero.merit.is_passing_by()).collect();
        heroes.sort_by_key(|hero| hero.merit.actions);
        heroes.into_iter().map(|hero| hero.id).collect()
    }

    /// Whether it keeps the first release's rules for parties, as one from [`Dungeon::new`] or from
    /// that release's checkpoint does. Under those, heroes who are away can lose their run to a
    /// stranger, and giving up gains a fresh hero. [`Input::Upgrade`] ends that.
    pub fn is_legacy(&self) -> bool {
        self.ledger.legacy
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
        let group = if self.heroes[index].on_map { self.group_of(index) } else { Members::NONE };
        let mut scene = self.scene(self.heroes[index].depth, group);
        scene.perform(index, checked);
        scene.sense(index);
        self.heroes[index].owed.view = true;
        if matches!(checked, Checked::Hood | Checked::CallOut { .. }) {
            self.end_finished_runs();
        }
        Ok(())
    }

    /// After heroes have come or gone, with their lamps.
    fn relight(&mut self) {
        let content = &self.setup.pack.content;
        for floor in self.floors.values_mut().filter(|_| content.light.is_some()) {
            floor.relight(&mut self.heroes, content, self.setup.sight, false);
        }
    }

    fn upgrade(&mut self) {
        if !std::mem::take(&mut self.ledger.legacy) {
            return;
        }
        for hero in &mut self.heroes {
            hero.merit =
                Merit::estimated(hero.rounds, hero.kills, self.ledger.experience, hero.depth);
            if hero.merit.actions > 0 {
                self.ledger.note_player(&hero.name);
            }
        }
        // What they grew for was not kept, so each is grown afresh in its next round.
        let monsters = self.floors.values_mut().flat_map(|floor| &mut floor.monsters);
        monsters
            .filter(|it| it.id.is_some() && self.joined > 1)
            .for_each(|it| it.companions = UNKNOWN_PARTY);
    }

    fn checked(&self, index: usize, action: &Action) -> Result<Checked, Refusal> {
        let (hero, content) = (&self.heroes[index], self.content());
        let (floor, level) = (&self.floors[&hero.depth], self.ledger.level(&content.growth));
        let (legacy, sight) = (self.ledger.legacy, self.setup.sight);
        Check { hero, heroes: &self.heroes, floor, content, level, legacy, sight }.action(action)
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
