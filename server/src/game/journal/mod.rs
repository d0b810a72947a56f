//! Turns what a host did into writes, and a saved run back into its dungeon. It does no I/O.

use std::sync::Arc;

use deepwarren_protocol::Outcome;
use deepwarren_sim::{CheckpointError, Dungeon, Input, Pack, Refusal, SIM_VERSION};

use crate::game::host::{Host, Record};
use crate::storage::{Access, Entry, RunId, SavedRun, Segment, Settled, Write};

/// A checkpoint comes after this many inputs, which bounds the work of recovery.
const SEGMENT_INPUTS: u64 = 500;
/// Far more than 32 heroes on six floors of the greatest size need.
const CHECKPOINT_BYTES: u64 = 64 << 20;

/// Why a saved run cannot go on.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Unplayable {
    #[error("its checkpoint is damaged")]
    Damaged,
    #[error("its checkpoint cannot be opened: {0}")]
    Checkpoint(#[from] CheckpointError),
    #[error("its last {inputs} inputs, journalled by release {release}, play out differently here")]
    Strayed { inputs: usize, release: String },
}

impl Unplayable {
    pub fn strayed(segment: &Segment, inputs: &[Entry]) -> Self {
        Self::Strayed { inputs: inputs.len(), release: segment.release.clone() }
    }

    /// What the host can do about it.
    pub fn remedy(&self) -> String {
        match self {
            Self::Strayed { release, .. } => format!(
                "run release {release} on this data, join the dungeon and stop it cleanly; or go on from the checkpoint with `deepwarren-server admin rewind DUNGEON`"
            ),
            Self::Checkpoint(CheckpointError::Newer(_)) => "run the newer release".to_owned(),
            _ => "restore a backup, or free its name with `deepwarren-server admin close DUNGEON`"
                .to_owned(),
        }
    }
}

pub(crate) struct Journal {
    pub run: RunId,
    /// The number of the next input.
    next: u64,
    /// The number of the open segment's first input.
    first: u64,
    /// Whether the host's recording began with that segment. After a crash it did not, and the
    /// segment is left to the renderer.
    is_recorded: bool,
    /// What must go out ahead of the next input.
    held: Vec<Write>,
}

impl Journal {
    /// Nothing is stored until the first hero joins.
    pub fn create(run: RunId, dungeon: &Dungeon, access: Access, settled: Settled) -> Self {
        let name = dungeon.name().to_owned();
        let mut held =
            vec![Write::Create { name, access, segment: segment(dungeon, 0) }, pack_of(dungeon)];
        held.extend((settled != Settled::default()).then_some(Write::Settle(settled)));
        Self { run, next: 0, first: 0, is_recorded: true, held }
    }

    /// The dungeon as its players last saw it: the checkpoint, and the inputs since.
    pub fn recover(saved: &SavedRun, pack: &Arc<Pack>) -> Result<(Self, Dungeon), Unplayable> {
        let apply = |dungeon: &mut Dungeon, input| dungeon.apply(input).map(drop);
        let dungeon = replay(&saved.segment, &saved.tail, pack, apply)?;
        let next = end_of(saved);
        let (first, is_recorded) = (saved.segment.first, saved.tail.is_empty());
        let mut journal = Self { run: saved.id, next, first, is_recorded, held: Vec::new() };
        // A segment holds the inputs of one version of the sim.
        if saved.segment.sim_version != SIM_VERSION {
            journal.held = vec![pack_of(&dungeon), Write::Checkpoint(segment(&dungeon, next))];
            (journal.first, journal.is_recorded) = (next, true);
            // A node of the first release may render it, and will expect its own format.
            if saved.segment.sim_version == 1 && next > first {
                let hash = blake3::hash(&dungeon.checkpoint());
                journal.held.push(Write::Reseal { first, hash });
            }
        }
        Ok((journal, dungeon))
    }

    /// The writes that go on from a run's checkpoint, and leave its tail where it lies.
    pub fn rewind(saved: &SavedRun, pack: &Arc<Pack>) -> Result<Vec<Write>, Unplayable> {
        let dungeon = open(&saved.segment, pack)?;
        Ok(vec![pack_of(&dungeon), Write::Rewind(segment(&dungeon, end_of(saved)))])
    }

    /// Adds the writes for what the host has done since the last time.
    pub fn record<L: Clone + PartialEq>(&mut self, host: &mut Host<L>, writes: &mut Vec<Write>) {
        if host.records.is_empty() {
            return;
        }
        writes.extend(std::mem::take(&mut self.held));
        // A run is ranked once its segment has closed, and the others may never play on.
        let mut has_ranked_ending = false;
        for record in host.records.drain(..) {
            let number = self.next;
            match record {
                Record::Applied(input, fingerprint) => {
                    let json = serde_json::to_string(&input).expect("it is plain data");
                    writes.push(Write::Append(Entry { number, input: json, fingerprint }));
                    if let Some(player) = input.joiner() {
                        writes.push(Write::Joined { player: player.to_owned(), number });
                    }
                    self.next += 1;
                }
                Record::Ended(player, ending) => {
                    has_ranked_ending |= ending.outcome != Outcome::Abandoned;
                    writes.push(Write::Ended { player, number, ending })
                }
                Record::Settled(settled) => writes.push(Write::Settle(settled)),
            }
        }
        if host.dungeon().is_over() {
            let hash = (!self.is_recorded).then(|| blake3::hash(&host.dungeon().save()));
            self.close_segment(Write::Close { hash }, host, writes);
        } else if self.next - self.first >= SEGMENT_INPUTS || has_ranked_ending {
            self.checkpoint(host, writes);
        }
    }

    /// Adds the writes that leave no tail behind, if there is one.
    pub fn checkpoint<L: Clone + PartialEq>(
        &mut self,
        host: &mut Host<L>,
        writes: &mut Vec<Write>,
    ) {
        if self.next > self.first && !host.dungeon().is_over() {
            self.close_segment(Write::Checkpoint(segment(host.dungeon(), self.next)), host, writes);
        }
    }

    fn close_segment<L>(&mut self, closing: Write, host: &mut Host<L>, writes: &mut Vec<Write>) {
        let (first, rendering) = (self.first, std::mem::take(&mut host.recording).finish());
        writes.push(closing);
        writes.extend(self.is_recorded.then_some(Write::Replay { first, rendering }));
        (self.first, self.is_recorded) = (self.next, true);
    }
}

/// Opens a segment and hands each of its inputs to `apply`, checking that it does what it once did.
pub(crate) fn replay(
    segment: &Segment,
    inputs: &[Entry],
    pack: &Arc<Pack>,
    mut apply: impl FnMut(&mut Dungeon, Input) -> Result<(), Refusal>,
) -> Result<Dungeon, Unplayable> {
    let mut dungeon = open(segment, pack)?;
    for (entry, number) in inputs.iter().zip(segment.first..) {
        let input = serde_json::from_str::<Input>(&entry.input).ok();
        let applied = input.is_some_and(|input| apply(&mut dungeon, input).is_ok());
        let fingerprint = dungeon.fingerprint_for(segment.sim_version);
        if !applied || entry.number != number || entry.fingerprint != fingerprint {
            return Err(Unplayable::strayed(segment, inputs));
        }
    }
    Ok(dungeon)
}

fn pack_of(dungeon: &Dungeon) -> Write {
    Write::Pack(Arc::clone(dungeon.pack()))
}

fn end_of(saved: &SavedRun) -> u64 {
    saved.tail.last().map_or(saved.segment.first, |entry| entry.number + 1)
}

fn segment(dungeon: &Dungeon, first: u64) -> Segment {
    let state = dungeon.save();
    Segment {
        first,
        sim_version: SIM_VERSION,
        release: format!("{} (sim {SIM_VERSION})", env!("CARGO_PKG_VERSION")),
        checkpoint: zstd::bulk::compress(&state, 1).expect("compressing in memory does not fail"),
        hash: blake3::hash(&state),
    }
}

fn open(segment: &Segment, pack: &Arc<Pack>) -> Result<Dungeon, Unplayable> {
    use std::io::Read;

    let mut state = Vec::new();
    let read = zstd::Decoder::with_buffer(&segment.checkpoint[..])
        .and_then(|decoder| decoder.take(CHECKPOINT_BYTES).read_to_end(&mut state));
    if read.is_err() || blake3::hash(&state) != segment.hash {
        return Err(Unplayable::Damaged);
    }
    Ok(Dungeon::load(&state, pack)?)
}

#[cfg(test)]
mod tests;
