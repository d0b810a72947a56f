//! What is kept of a run for watching and ranking.

use std::fmt;

use blake3::Hash;
use deepwarren_protocol::{ActorId, Ended, Finish, Outcome, Runs};

use super::{Access, Entry, RunId, Segment, Stored};

/// The places on each leaderboard, and in the list of the latest runs.
pub(crate) const PLACES: usize = 20;

/// The columns of a `Finish`, in both databases.
pub(super) const FINISH: &str =
    "run, hero, name, bot, ended_at, ending, (SELECT pack FROM runs AS own WHERE own.id = run)";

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
    /// One JSON message a line, compressed.
    pub lines: Vec<u8>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Rendering {
    pub chunks: Vec<(ActorId, ReplayChunk)>,
    /// With each hero's name.
    pub endings: Vec<(ActorId, String, Ended)>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct FinishedRun {
    pub dungeon: String,
    pub access: Access,
    /// Whether every segment has been rendered and reached its closing hash.
    pub verified: bool,
    pub heroes: Vec<Finish>,
}

/// None for a hero that gave up.
pub(super) fn ranking_score(ending: &Ended) -> Option<i64> {
    (ending.outcome != Outcome::Abandoned).then_some(ending.score.into())
}

/// The ids of the runs that are on a leaderboard.
pub(super) fn placed(Runs { people, bots, .. }: &Runs) -> Vec<i64> {
    let runs = people.iter().chain(bots).filter_map(|finish| RunId::parse(&finish.run));
    runs.map(|RunId(run)| run).collect()
}

pub(crate) trait ArchiveStorage {
    /// Some that have not been settled; of each run, the earliest.
    fn closed_segments(&mut self, most: usize) -> Stored<Vec<ClosedSegment>>;

    #[cfg(test)]
    fn closed_segment(&mut self) -> Stored<Option<ClosedSegment>> {
        Ok(self.closed_segments(1)?.pop())
    }

    /// Replaces a segment and its inputs with their rendering. With none, keeps it as faulty.
    fn settle_segment(
        &mut self,
        run: RunId,
        first: u64,
        rendering: Option<&Rendering>,
    ) -> Stored<()>;

    /// Only verified runs with no key count, and no hero that gave up.
    fn runs(&mut self, places: usize) -> Stored<Runs>;

    fn finished_run(&mut self, run: RunId) -> Stored<Option<FinishedRun>>;

    /// In order.
    fn replay_chunks(&mut self, run: RunId, hero: ActorId) -> Stored<Vec<ReplayChunk>>;
}
