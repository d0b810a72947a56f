//! How inputs get into the journal.
//!
//! Putting each beside the others of its run would rewrite a page for every input. So a commit adds
//! one row to the `log`, with the inputs of all its runs. When that row is old, those runs' inputs
//! are filed in the `journal`, dozens at a time, and the row goes. Until then they are read from
//! memory. An input may be in both places, or in one twice.

use std::collections::{HashMap, VecDeque};
use std::fmt::Write as _;

use rusqlite::{Connection, params};

use super::execute;
use crate::storage::{Entry, RunId, StorageError, Stored};

/// The rows that the log keeps: a few seconds' worth on a busy server.
const ROWS: i64 = 512;
/// Old rows go so many at a time.
const RETIRED_TOGETHER: i64 = 8;

#[derive(Default)]
pub(super) struct Log {
    last_row: i64,
    unfiled: HashMap<RunId, Unfiled>,
    /// Each of those runs, with the row that has its oldest unfiled input. The oldest first.
    by_age: VecDeque<(i64, RunId)>,
}

struct Unfiled {
    first: u64,
    last: u64,
    lines: String,
}

/// What a transaction did to the log, which counts once that is committed.
pub(super) struct Added {
    lines: String,
    /// Of each line: its run, its number, and where it is without its run.
    places: Vec<(RunId, u64, std::ops::Range<usize>)>,
    runs_filed: usize,
}

impl Log {
    pub fn read(db: &Connection) -> Stored<Self> {
        let (mut log, mut query) = (Self::default(), db.prepare("SELECT * FROM log ORDER BY id")?);
        let mut rows = query.query([])?;
        while let Some(row) = rows.next()? {
            log.last_row = row.get(0)?;
            for line in row.get::<_, String>(1)?.split_inclusive('\n') {
                let read = line.split_once(' ').and_then(|(run, line)| {
                    Some((RunId(run.parse().ok()?), line.split_once(' ')?.0.parse().ok()?, line))
                });
                let damaged = || StorageError::failed("the log of the latest moves is damaged");
                let (run, number, line) = read.ok_or_else(damaged)?;
                log.remember(run, number, line);
            }
        }
        Ok(log)
    }

    /// None if there are no entries.
    pub fn add<'a>(
        &self,
        change: &Connection,
        entries: impl Iterator<Item = (RunId, &'a Entry)>,
    ) -> Stored<Option<Added>> {
        let (mut lines, mut places) = (String::new(), Vec::new());
        for (run, Entry { number, input, fingerprint }) in entries {
            let _ = write!(lines, "{} ", run.0);
            let start = lines.len();
            let _ = writeln!(lines, "{number} {} {input}", *fingerprint as i64);
            places.push((run, *number, start..lines.len()));
        }
        if places.is_empty() {
            return Ok(None);
        }
        let row = self.last_row + 1;
        let runs_filed =
            if row % RETIRED_TOGETHER == 0 { self.retire(change, row - ROWS)? } else { 0 };
        execute(change, "INSERT INTO log VALUES (?, ?)", params![row, lines])?;
        Ok(Some(Added { lines, places, runs_filed }))
    }

    pub fn committed(&mut self, Added { lines, places, runs_filed }: Added) {
        for (_, run) in self.by_age.drain(..runs_filed) {
            self.unfiled.remove(&run);
        }
        self.last_row += 1;
        for (run, number, place) in places {
            self.remember(run, number, &lines[place]);
        }
    }

    /// Those of a run's entries that are numbered from `first` and below `end`, in order.
    pub fn entries(&self, db: &Connection, run: RunId, first: u64, end: i64) -> Stored<Vec<Entry>> {
        let mut entries = Vec::new();
        let sql = "SELECT last, lines FROM journal WHERE run = ? AND last >= ? AND first < ?";
        let mut query = db.prepare_cached(sql)?;
        let mut rows = query.query([run.0, first as i64, end])?;
        while let Some(row) = rows.next()? {
            entries.extend(read_lines(&row.get::<_, String>(1)?, row.get::<_, i64>(0)? as u64));
        }
        if let Some(Unfiled { last, lines, .. }) = self.unfiled.get(&run) {
            entries.extend(read_lines(lines, *last));
        }
        entries.retain(|entry| (first..end as u64).contains(&entry.number));
        entries.sort_by_key(|entry| entry.number);
        entries.dedup_by_key(|entry| entry.number);
        Ok(entries)
    }

    /// Deletes the rows up to that one, and returns how many runs had to be filed for it.
    fn retire(&self, change: &Connection, row: i64) -> Stored<usize> {
        let due = self.by_age.partition_point(|&(oldest, _)| oldest <= row);
        for (_, run) in self.by_age.range(..due) {
            let Unfiled { first, last, lines } = &self.unfiled[run];
            // Their segment may have been rendered meanwhile.
            let sql = "INSERT INTO journal SELECT ?1, ?2, ?3, ?4
                       WHERE EXISTS (SELECT 1 FROM segments WHERE run = ?1 AND first <= ?3)";
            execute(change, sql, params![run.0, *first as i64, *last as i64, lines])?;
        }
        execute(change, "DELETE FROM log WHERE id <= ?", [row])?;
        Ok(due)
    }

    fn remember(&mut self, run: RunId, number: u64, line: &str) {
        let unfiled = self.unfiled.entry(run).or_insert_with(|| {
            self.by_age.push_back((self.last_row, run));
            Unfiled { first: number, last: number, lines: String::new() }
        });
        (unfiled.first, unfiled.last) = (unfiled.first.min(number), unfiled.last.max(number));
        unfiled.lines += line;
    }
}

/// A damaged line becomes an entry that will not replay, so that it costs only its own run. It keeps
/// its number if it can, so that a rewind gets past it.
fn read_lines(lines: &str, last: u64) -> impl Iterator<Item = Entry> {
    lines.lines().map(move |line| {
        let mut parts = line.splitn(3, ' ');
        let number = parts.next().and_then(|it| it.parse().ok());
        match (number, parts.next().and_then(|it| it.parse::<i64>().ok()), parts.next()) {
            (Some(number), Some(fingerprint), Some(input)) => {
                Entry { number, input: input.to_owned(), fingerprint: fingerprint as u64 }
            }
            _ => Entry { number: number.unwrap_or(last), input: String::new(), fingerprint: 0 },
        }
    })
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::storage::contract::{create, entry, segment};
    use crate::storage::{ArchiveStorage, Rendering, Sqlite, Storage, Write};

    #[test]
    fn no_input_is_lost_or_left_behind_as_the_log_turns_over_and_is_reopened() {
        let folder = tempfile::tempdir().unwrap();
        let open = || Sqlite::open(&folder.path().join("test.db"), false).unwrap();
        let (mut storage, mut rng) = (open(), rand_chacha::ChaCha8Rng::seed_from_u64(1));
        // Of each run: where its open segment starts, and its next number.
        let mut runs = [(0, 0); 4];
        let write = |storage: &mut Sqlite, run: usize, write: Write| {
            storage.write(&[(RunId(run as i64), &[write])], &[], 0).unwrap();
        };
        (0..4).for_each(|run| write(&mut storage, run, create(&run.to_string())));
        for step in 0..5 * ROWS {
            // The first two fall idle early.
            let run = rng.random_range(if step < 100 { 0..4 } else { 2..4 });
            let (first, next) = &mut runs[run];
            for _ in 0..rng.random_range(1..=2) {
                write(&mut storage, run, Write::Append(entry(*next)));
            }
            *next += 1;
            if *next - *first == 500 {
                write(&mut storage, run, Write::Checkpoint(segment(*next, 1)));
                let closed = storage.closed_segment().unwrap().unwrap();
                assert_eq!(closed.inputs, (*first..*next).map(entry).collect::<Vec<_>>());
                let rendering = Rendering { chunks: Vec::new(), endings: Vec::new() };
                storage.store_rendering(closed.run, *first, Some(&rendering)).unwrap();
                *first = *next;
            }
            if rng.random_ratio(1, 700) {
                storage = open();
            }
        }
        for (run, (first, next)) in runs.into_iter().enumerate() {
            let saved = storage.unfinished_run(&run.to_string()).unwrap().unwrap();
            assert_eq!(saved.tail, (first..next).map(entry).collect::<Vec<_>>());
        }
        let count = |sql| storage.db.query_row(sql, [], |row| row.get::<_, i64>(0)).unwrap();
        assert!(count("SELECT count(*) FROM log") < ROWS + RETIRED_TOGETHER);
        let stale = "SELECT count(*) FROM journal
                     WHERE last < (SELECT min(first) FROM segments WHERE run = journal.run)";
        assert_eq!(count(stale), 0);
    }

    #[test]
    fn a_damaged_line_is_not_passed_over() {
        let entries = read_lines("4 -1 {}\n5 x {}\n? 1 {}\n", 7);
        let read: Vec<_> = entries.map(|it| (it.number, it.input.len())).collect();
        assert_eq!(read, [(4, 2), (5, 0), (7, 0)]);
    }
}
