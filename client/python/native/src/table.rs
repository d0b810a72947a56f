//! One dungeon of an environment, from episode to episode, with the record by which it is pickled.

use anyhow::ensure;
use deepwarren_agent::{Episode, Play};
use deepwarren_sdk::protocol::Outcome;
use serde::{Deserialize, Serialize};

use crate::local::Local;
use crate::setup::{Fields, Setup};

/// Why there is nothing to step, show or copy.
#[derive(Debug)]
pub struct NoEpisode;

impl std::fmt::Display for NoEpisode {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("no episode is under way; call reset()")
    }
}

impl std::error::Error for NoEpisode {}

/// Enough to play an episode again up to where it is.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Record {
    seed: u64,
    overrides: Fields,
    turns: Vec<Turn>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(untagged)]
enum Turn {
    /// Apart from `Numbers`, so that a lone hero's step allocates nothing.
    Number(usize),
    Numbers(Box<[usize]>),
    Plays(Box<[Option<Play>]>),
    Redraw(Box<str>),
}

#[derive(Clone, Default)]
pub struct Table {
    episode: Option<Episode>,
    /// None if the dungeon is on a server.
    local: Option<Local>,
    /// None before the first episode.
    record: Option<Record>,
    steps: u64,
}

/// A table as it is pickled. The fingerprint shows that playing it again gave the same dungeon.
#[derive(Serialize, Deserialize)]
pub struct Saved(Option<(Record, u64)>);

impl Table {
    pub fn episode(&self) -> Result<&Episode, NoEpisode> {
        self.episode.as_ref().ok_or(NoEpisode)
    }

    pub fn episode_mut(&mut self) -> Result<&mut Episode, NoEpisode> {
        self.episode.as_mut().ok_or(NoEpisode)
    }

    pub fn local(&self) -> Result<&Local, NoEpisode> {
        self.local.as_ref().ok_or(NoEpisode)
    }

    /// The seed that follows from the last episode's, by SplitMix64.
    pub fn next_seed(&self) -> Option<u64> {
        let mix = |it: u64, shift: u32, by: u64| (it ^ it >> shift).wrapping_mul(by);
        let state = self.record.as_ref()?.seed.wrapping_add(0x9e37_79b9_7f4a_7c15);
        Some(mix(mix(mix(state, 30, 0xbf58_476d_1ce4_e5b9), 27, 0x94d0_49bb_1331_11eb), 31, 1) >> 1)
    }

    /// On a server, the caller must still send the request, pass on the answers and begin the episode.
    pub fn start(&mut self, setup: &Setup, seed: u64, overrides: Fields) -> anyhow::Result<()> {
        let request = setup.request(seed, &overrides)?;
        let episode =
            Episode::new(setup.book()?, &setup.terms(&request), &request, setup.options.heroes);
        let mut episode = episode.map_err(anyhow::Error::msg)?;
        if let Some(pack) = &setup.pack {
            self.local = Some(Local::open(pack, &request, setup.classes()?, &mut episode.heroes)?);
            episode.begin();
        }
        self.record = Some(Record { seed, overrides, turns: Vec::new() });
        (self.episode, self.steps) = (Some(episode), 0);
        Ok(())
    }

    /// Whether it has terminated, and whether it has been truncated.
    pub fn ends(&self, setup: &Setup) -> Result<(bool, bool), NoEpisode> {
        let outcome = self.episode()?.outcome();
        let is_cut = outcome == Some(Outcome::Truncated);
        let is_late = setup.options.max_steps.is_some_and(|most| self.steps >= most);
        Ok((outcome.is_some() && !is_cut, is_cut || is_late))
    }

    /// What each hero's number comes to, for a step that the caller makes on a server.
    pub fn plays(&mut self, numbers: &[usize]) -> Result<Vec<Option<Play>>, NoEpisode> {
        self.steps += 1;
        let heroes = self.episode_mut()?.heroes.iter_mut();
        Ok(heroes.zip(numbers).map(|(hero, &number)| Some(hero.play(number))).collect())
    }

    pub fn step(&mut self, numbers: &[usize]) -> Result<(), NoEpisode> {
        self.take(if let &[number] = numbers {
            Turn::Number(number)
        } else {
            Turn::Numbers(numbers.into())
        })
    }

    pub fn act(&mut self, plays: Vec<Option<Play>>) -> Result<(), NoEpisode> {
        self.take(Turn::Plays(plays.into()))
    }

    pub fn redraw(&mut self, seed: &str) -> Result<(), NoEpisode> {
        self.take(Turn::Redraw(seed.into()))
    }

    fn take(&mut self, turn: Turn) -> Result<(), NoEpisode> {
        let mut plays = match &turn {
            Turn::Numbers(numbers) => self.plays(numbers)?,
            Turn::Plays(plays) => plays.to_vec(),
            _ => Vec::new(),
        };
        let Self {
            episode: Some(Episode { heroes, .. }),
            local: Some(local),
            record: Some(record),
            ..
        } = self
        else {
            return Err(NoEpisode);
        };
        match &turn {
            &Turn::Number(number) => {
                self.steps += 1;
                local.play(&mut [Some(heroes[0].play(number))], heroes);
            }
            Turn::Redraw(seed) => local.redraw(seed),
            _ => local.play(&mut plays, heroes),
        }
        record.turns.push(turn);
        Ok(())
    }

    /// An episode on a server cannot be copied, so nothing of it is kept.
    pub fn save(&self) -> Saved {
        Saved(self.record.clone().zip(self.local.as_ref().map(Local::fingerprint)))
    }

    pub fn restore(setup: &Setup, Saved(saved): Saved) -> anyhow::Result<Self> {
        let mut table = Self::default();
        let Some((record, fingerprint)) = saved else { return Ok(table) };
        table.start(setup, record.seed, record.overrides)?;
        for turn in record.turns {
            table.take(turn)?;
        }
        let is_twin = table.local()?.fingerprint() == fingerprint;
        ensure!(is_twin, "this episode was pickled by a release with other rules");
        // Its rewards, messages and words were handed out before it was pickled.
        let episode = table.episode_mut()?;
        for nth in 0..episode.heroes.len() {
            episode.pay(nth);
            episode.heroes[nth].take_messages();
            if setup.options.is_detailed {
                episode.heroes[nth].describe();
            }
        }
        Ok(table)
    }
}
