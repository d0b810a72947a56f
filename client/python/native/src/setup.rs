//! What an environment was asked for, and the practice request of each of its episodes.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, anyhow, bail, ensure};
use deepwarren_agent::{Book, Goal, Key, Rewards, Task, Terms};
use deepwarren_sdk::protocol::{Practice, limits};
use deepwarren_sim::{FLOORS, Pack, legend};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

/// Several times the length of a won run.
const DEFAULT_MAX_ROUNDS: u64 = 15_000;
/// An episode is recorded for pickling, so it must have an end.
const MOST_ROUNDS: u64 = 10_000_000;
const MOST_THREADS: usize = 1024;
/// The fields of a `practice` that the environment fills in.
const RESERVED: [&str; 5] = ["seed", "pack", "class", "dungeon", "lockstep"];

/// Fields of a `practice` message.
pub type Fields = Map<String, Value>;

/// As the Python package writes them.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Options {
    pub pack: String,
    /// Whether the dungeons are on a server, which then has the pack.
    pub is_remote: bool,
    pub task: Option<String>,
    pub is_held_out: bool,
    pub heroes: usize,
    pub classes: Option<Vec<String>>,
    pub goal: Option<Goal>,
    pub rewards: Option<Rewards>,
    pub keys: Vec<Key>,
    pub is_detailed: bool,
    pub keeps_messages: bool,
    pub max_steps: Option<u64>,
    pub threads: usize,
    pub practice: Fields,
}

#[derive(Clone)]
pub struct Setup {
    pub options: Options,
    pub task: Option<&'static Task>,
    /// None if the dungeons are on a server.
    pub pack: Option<Arc<Pack>>,
    /// None until a server has sent its catalog.
    pub book: Option<Arc<Book>>,
}

impl Setup {
    /// `stored` takes the place of a pack's files.
    pub fn new(options: Options, stored: Option<&str>) -> anyhow::Result<Self> {
        let Options { heroes, threads, .. } = options;
        ensure!(
            (1..=limits::HEROES).contains(&heroes),
            "heroes must be from 1 to {}, not {heroes}",
            limits::HEROES
        );
        ensure!(
            (1..=MOST_THREADS).contains(&threads),
            "threads must be from 1 to {MOST_THREADS}, not {threads}"
        );
        ensure!(options.max_steps != Some(0), "max_episode_steps must be at least 1");
        let task = options.task.as_deref().map(|name| task_named(name, heroes)).transpose()?;
        let pack = match stored {
            _ if options.is_remote => None,
            Some(stored) => Some(Arc::new(Pack::from_stored(stored)?)),
            None => Some(pack_named(&options.pack)?),
        };
        let book = pack.as_ref().map(|it| Arc::new(Book::new(Arc::clone(it.catalog()), legend())));
        let setup = Self { options, task, pack, book };
        setup.request(0, &Fields::new())?;
        Ok(setup)
    }

    pub fn book(&self) -> anyhow::Result<&Arc<Book>> {
        self.book.as_ref().context("the server has sent no catalog yet; call reset()")
    }

    /// One for each hero. By default they are the task's, or the pack's in turn.
    pub fn classes(&self) -> anyhow::Result<Vec<String>> {
        let given = self.options.classes.as_ref().or(self.task.map(|task| &task.classes));
        let classes = given.cloned().map_or_else(|| self.book().map(|it| it.class_ids()), Ok)?;
        Ok(classes.into_iter().cycle().take(self.options.heroes).collect())
    }

    /// `overrides` hold for this episode alone.
    pub fn request(&self, seed: u64, overrides: &Fields) -> anyhow::Result<Practice> {
        let Options { practice, is_held_out, .. } = &self.options;
        let mut request = self.task.map(|it| it.request(seed, *is_held_out)).unwrap_or_default();
        request.max_rounds = Some(self.task.map_or(DEFAULT_MAX_ROUNDS, |task| task.max_rounds));
        if !practice.is_empty() || !overrides.is_empty() {
            let mut fields = serde_json::to_value(&request)?;
            for (name, value) in practice.iter().chain(overrides) {
                ensure!(!RESERVED.contains(&&**name), "`{name}` is not an option of an episode");
                fields[name] = value.clone();
            }
            request = read(fields)?;
        }
        let goal = self.goal();
        let is_at_bottom = goal == Some(Goal::Descend) && request.depth == Some(FLOORS);
        ensure!(!is_at_bottom, "the goal is to descend, and floor {FLOORS} is the last");
        let has_end = request.max_rounds.is_some_and(|it| (1..=MOST_ROUNDS).contains(&it));
        ensure!(has_end, "`max_rounds` must be from 1 to {MOST_ROUNDS}");
        request.seed =
            Some(if *is_held_out { format!("held-out-{seed}") } else { seed.to_string() });
        Ok(request)
    }

    fn goal(&self) -> Option<Goal> {
        self.options.goal.clone().or_else(|| self.task?.goal.clone())
    }

    pub fn terms(&self, request: &Practice) -> Arc<Terms> {
        let (options, task) = (&self.options, self.task);
        let by_score = Rewards {
            experience: 0.01,
            floor: 1.0,
            victory: 10.0,
            goal: 1.0,
            ..Rewards::default()
        };
        Arc::new(Terms {
            goal: self.goal(),
            rewards: options.rewards.or(task.map(|it| it.rewards)).unwrap_or(by_score),
            max_rounds: request.max_rounds.unwrap_or(DEFAULT_MAX_ROUNDS),
            is_detailed: options.is_detailed,
            keeps_messages: options.keeps_messages,
        })
    }
}

/// An error names the key at fault, and so does one that would be ignored.
pub fn read<T: DeserializeOwned>(value: Value) -> anyhow::Result<T> {
    let mut unknown = None;
    let mut note = |path: serde_ignored::Path| unknown = Some(path.to_string());
    let read = serde_path_to_error::deserialize(serde_ignored::Deserializer::new(value, &mut note));
    let read = read.map_err(|error| anyhow!("in `{}`, {}", error.path(), error.inner()))?;
    unknown.map_or(Ok(read), |key| bail!("there is no option `{key}`"))
}

fn task_named(name: &str, heroes: usize) -> anyhow::Result<&'static Task> {
    let Some(task) = Task::all().iter().find(|task| task.name == name) else {
        let names: Vec<_> = Task::all().iter().map(|task| &*task.name).collect();
        bail!("there is no task {name:?}; they are {}", names.join(", "));
    };
    let needed = task.classes.len();
    ensure!(heroes >= needed, "the task {name} needs {needed} heroes, and has {heroes}");
    Ok(task)
}

pub fn built_in(name: &str) -> Option<Arc<Pack>> {
    let is_it = |pack: &Arc<Pack>| pack.name().eq_ignore_ascii_case(name);
    [Pack::warren(), Pack::classic()].into_iter().find(is_it).or_else(|| Pack::warren().rung(name))
}

fn pack_named(name: &str) -> anyhow::Result<Arc<Pack>> {
    if let Some(pack) = built_in(name) {
        return Ok(pack);
    }
    let path = Path::new(name);
    ensure!(
        path.exists(),
        "{name:?} is not `warren`, one of its rungs, `classic`, or a pack's file or folder"
    );
    Ok(Arc::new(deepwarren_files::read_pack(path, &[Pack::classic(), Pack::warren()])?))
}
