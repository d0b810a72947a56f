//! What is kept of a run for watching: its replay and its endings.

use std::cmp::Reverse;
use std::fmt;

use blake3::Hash;
use deepwarren_protocol::{ActorId, Ended, Finish, Outcome};

use super::{Access, Entry, RunId, Segment, Stored};

const LISTED_HEROES: usize = 64;

/// Runs of which some hero's ending has been rendered, or that are over. `verified` says that nothing
/// is left to render but the open segment of one that goes on.
pub(super) const FINISHED_RUNS: &str = "
    SELECT id, runs.name, listed, lock, day, packs.name AS pack, ended_at IS NOT NULL AS is_over,
           (SELECT count(*) FROM segments WHERE run = id)
               = CASE WHEN ended_at IS NULL THEN 1 ELSE 0 END AS verified, changes
    FROM runs LEFT JOIN packs ON hash = runs.pack
    WHERE (ended_at IS NOT NULL OR EXISTS (SELECT 1 FROM finishes WHERE run = id))";

/// Takes the key of a dungeon's name, as `$1`.
pub(super) const LAST_RUN_IF_OVER: &str = "
    SELECT id FROM runs WHERE key = $1 AND ended_at IS NOT NULL
    AND NOT EXISTS (SELECT 1 FROM runs WHERE key = $1 AND ended_at IS NULL)
    ORDER BY ended_at DESC, started_at DESC LIMIT 1";
/// The columns of a `Finish`, from `finishes` joined to `runs`.
pub(super) const FINISH: &str =
    "run, hero, finishes.name, bot, coalesce(ended_at, rendered_at, 0), ending, pack";

impl RunId {
    /// From the way in which it is displayed.
    pub fn parse(text: &str) -> Option<Self> {
        u64::from_str_radix(text, 16).ok().map(|id| Self(id as i64))
    }
}

impl fmt::Display for RunId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

/// A segment that is waiting to be rendered.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ClosedSegment {
    pub run: RunId,
    /// The hash of its run's pack.
    pub pack: Option<String>,
    pub segment: Segment,
    pub inputs: Vec<Entry>,
    pub closing_hash: Hash,
}

/// What one hero was sent during one segment.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ReplayChunk {
    pub messages: usize,
    pub reel: Vec<u8>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Rendering {
    pub chunks: Vec<(ActorId, ReplayChunk)>,
    /// With each hero's name.
    pub endings: Vec<(ActorId, String, Ended)>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct FinishedRun {
    pub dungeon: String,
    pub access: Access,
    /// The name of its pack.
    pub pack: String,
    /// False while some of its heroes can still play on.
    pub is_over: bool,
    /// Whether every closed segment has its replay.
    pub verified: bool,
    /// Those whose runs have ended.
    pub heroes: Vec<Finish>,
    /// These three are filled in by `judged_run`.
    pub has_bot: bool,
    pub is_unranked: bool,
    pub unranked_names: Vec<String>,
}

impl FinishedRun {
    /// Any number can come and go, so a page or a message has only those who played longest, and
    /// `wanted`. They keep their order.
    pub fn listed_heroes(&self, wanted: Option<ActorId>) -> Vec<&Finish> {
        let mut heroes: Vec<_> = self.heroes.iter().collect();
        heroes.sort_by_key(|it| (Some(it.hero) != wanted, Reverse(it.ending.rounds)));
        heroes.truncate(LISTED_HEROES);
        heroes.sort_by_key(|it| it.hero);
        heroes
    }
}

/// How a database stands against its limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Room {
    Enough,
    /// Ask again.
    BeingMade,
    /// All that is left must be kept.
    Lacking,
}

/// None for a hero that gave up. Only the nodes of the first release read it.
pub(super) fn ranking_score(ending: &Ended) -> Option<i64> {
    (ending.outcome != Outcome::Abandoned && !ending.undone).then_some(ending.score.into())
}

pub(crate) trait ArchiveStorage {
    /// Some that have not been rendered; of each run, the earliest.
    fn closed_segments(&mut self, most: usize) -> Stored<Vec<ClosedSegment>>;

    #[cfg(test)]
    fn closed_segment(&mut self) -> Stored<Option<ClosedSegment>> {
        Ok(self.closed_segments(1)?.pop())
    }

    /// Replaces a segment and its inputs with their rendering. With none, keeps it as faulty.
    fn store_rendering(
        &mut self,
        run: RunId,
        first: u64,
        rendering: Option<&Rendering>,
    ) -> Stored<()>;

    fn finished_run(&mut self, run: RunId) -> Stored<Option<FinishedRun>>;

    /// The latest run of a dungeon with that name, unless one is unfinished.
    fn last_run_if_over(&mut self, dungeon: &str) -> Stored<Option<RunId>>;

    /// For each chunk of a hero's replay, in order, its segment's `first` and its count of messages.
    fn replay_index(&mut self, run: RunId, hero: ActorId) -> Stored<Vec<(u64, usize)>>;

    /// The reel of one chunk, unless the replay has gone.
    fn replay_reel(&mut self, run: RunId, hero: ActorId, first: u64) -> Stored<Option<Vec<u8>>>;

    #[cfg(test)]
    fn replay_chunks(&mut self, run: RunId, hero: ActorId) -> Stored<Vec<ReplayChunk>> {
        let chunks = self.replay_index(run, hero)?.into_iter().map(|(first, messages)| {
            Ok(ReplayChunk { messages, reel: self.replay_reel(run, hero, first)?.unwrap() })
        });
        chunks.collect()
    }

    /// Drops some of the oldest replays of finished runs, if there is more than `limit` bytes.
    fn make_room(&mut self, limit: u64) -> Stored<Room>;
}
