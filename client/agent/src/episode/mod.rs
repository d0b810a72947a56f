//! A party's episode: its goal, its rewards and its end.

mod achievements;
mod hero;
mod tasks;

use std::sync::Arc;

use deepwarren_core::agent::words;
use deepwarren_sdk::protocol::{Catalog, Kind, Outcome, Practice};
use serde::{Deserialize, Serialize};

pub use achievements::Achievement;
pub use hero::Hero;
pub use tasks::Task;

use crate::Book;

/// What ends an episode well. Each can be judged from what the heroes are told.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Goal {
    /// Take the item that wins the run.
    Win,
    /// A hero reaches the next floor.
    Descend,
    /// Earn the experience of all the monsters that the map lists.
    Clear,
    /// A hero sees a monster die, and knows it to be of this kind.
    Slay(String),
}

impl Goal {
    /// None for the pack's own.
    pub fn in_words(&self, catalog: &Catalog) -> Option<String> {
        Some(match self {
            Self::Win => return None,
            Self::Descend => "Find the stairs, and go down them".to_owned(),
            Self::Clear => "Kill every monster here, and see each die".to_owned(),
            Self::Slay(kind) => {
                format!("Kill {}", words::entry(&catalog.monsters, kind).counted(1))
            }
        })
    }
}

/// The reward for each thing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[expect(missing_docs, reason = "the Python class of this name describes each")]
pub struct Rewards {
    pub experience: f64,
    pub floor: f64,
    pub victory: f64,
    pub death: f64,
    pub cell: f64,
    pub illegal: f64,
    pub goal: f64,
    pub achievement: f64,
}

/// What holds for every episode of an environment.
#[derive(Clone, Debug)]
pub struct Terms {
    /// With none, an episode lasts as long as its run.
    pub goal: Option<Goal>,
    /// What is paid.
    pub rewards: Rewards,
    /// The rounds after which the dungeon ends the run.
    pub max_rounds: u64,
    /// Whether heroes keep what words, pictures and bots need. That halves the speed.
    pub is_detailed: bool,
    /// Whether heroes keep their messages until those are taken.
    pub keeps_messages: bool,
}

/// How an episode ended for one hero.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Ending {
    /// It is `won` too if the goal was met.
    pub outcome: Outcome,
    /// Whether it met the goal, or with none, won.
    pub is_success: bool,
    /// What felled the hero, or nothing.
    pub cause: Kind,
    /// What the hero achieved.
    pub achievements: Vec<Achievement>,
    /// The game's own, if the run is over.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score: Option<u32>,
    /// Likewise.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kills: Option<u32>,
}

/// The agents' heroes in one dungeon.
#[derive(Clone)]
pub struct Episode {
    /// In the order of the agents.
    pub heroes: Vec<Hero>,
    terms: Arc<Terms>,
    first_depth: u32,
    /// The experience at which the map is cleared.
    cleared_at: u32,
}

impl Episode {
    /// One whose heroes have been told nothing yet, or why its goal cannot be met.
    pub fn new(
        book: &Arc<Book>,
        terms: &Arc<Terms>,
        request: &Practice,
        heroes: usize,
    ) -> Result<Self, String> {
        let monsters = &book.catalog.monsters;
        let listed = request.monsters.iter().filter_map(|it| monsters.get(&*it.kind));
        let worth: u32 = listed.map(|it| it.experience.unsigned_abs()).sum();
        match &terms.goal {
            // Deeper down, a monster is worth more than its catalog says.
            Some(Goal::Clear) if worth == 0 || request.depth > Some(1) => {
                Err("the goal `clear` needs `monsters` that earn experience, on floor 1".into())
            }
            Some(Goal::Slay(kind)) if !monsters.contains_key(kind) => {
                Err(format!("the goal is to slay {kind:?}, and the pack has no such monster"))
            }
            _ => Ok(Self {
                heroes: (0..heroes).map(|_| Hero::new(book, terms)).collect(),
                terms: Arc::clone(terms),
                first_depth: 0,
                cleared_at: request.experience.saturating_add(worth),
            }),
        }
    }

    /// Call it once all have arrived. What they have seen so far earns nothing.
    pub fn begin(&mut self) {
        self.first_depth = self.heroes.iter().map(Hero::depth).max().unwrap_or(0);
        for hero in &mut self.heroes {
            hero.pay();
        }
    }

    fn has_met_goal(&self) -> bool {
        self.heroes.iter().any(|hero| match self.terms.goal {
            None | Some(Goal::Win) => {
                hero.known.ended.as_ref().is_some_and(|it| it.outcome == Outcome::Won)
            }
            Some(Goal::Descend) => hero.depth() > self.first_depth,
            Some(Goal::Clear) => hero.known.sheet.experience >= self.cleared_at,
            Some(Goal::Slay(_)) => hero.has_slain,
        })
    }

    /// None while it goes on. A hero who is down can be raised, so it ends for all at once.
    pub fn outcome(&self) -> Option<Outcome> {
        if self.has_met_goal() {
            return Some(Outcome::Won);
        }
        let mut endings = self.heroes.iter().map(|hero| hero.known.ended.as_ref());
        endings.try_fold(Outcome::Unknown, |_, ended| Some(ended?.outcome))
    }

    /// A hero's reward for all that has happened since it was last paid.
    pub fn pay(&mut self, hero: usize) -> f64 {
        let has_met_goal = self.terms.goal.is_some() && self.has_met_goal();
        self.heroes[hero].pay() + if has_met_goal { self.terms.rewards.goal } else { 0.0 }
    }

    /// None while it goes on.
    pub fn ending(&self, hero: usize) -> Option<Ending> {
        let (outcome, hero) = (self.outcome()?, &self.heroes[hero]);
        let ended = hero.known.ended.as_ref();
        Some(Ending {
            outcome,
            is_success: self.has_met_goal(),
            cause: ended.and_then(|it| it.cause.clone()).unwrap_or_default(),
            achievements: hero.achievements.list(),
            score: ended.map(|it| it.score),
            kills: ended.map(|it| it.kills),
        })
    }
}
