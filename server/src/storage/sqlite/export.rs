//! Reads a whole database out, a little at a time.

use rusqlite::Row;
use rusqlite::types::Value;

use super::Sqlite;
use crate::storage::{Entry, RunId, Stored};

/// Few enough that a batch of checkpoints or replay chunks stays small.
const BATCH_ROWS: usize = 500;

impl Sqlite {
    pub(in crate::storage) fn each_batch(
        &self,
        select: &str,
        mut take: impl FnMut(Vec<Vec<Value>>) -> Stored<()>,
    ) -> Stored<()> {
        let mut query = self.db.prepare(select)?;
        let columns = query.column_count();
        let mut rows = query.query_map([], |row| (0..columns).map(|it| row.get(it)).collect())?;
        loop {
            let batch: Vec<_> = rows.by_ref().take(BATCH_ROWS).collect::<Result<_, _>>()?;
            if batch.is_empty() {
                return Ok(());
            }
            take(batch)?;
        }
    }

    /// The inputs of each segment that has no replay yet.
    pub(in crate::storage) fn each_journal(
        &self,
        mut take: impl FnMut(RunId, Vec<Entry>) -> Stored<()>,
    ) -> Stored<()> {
        let sql = "SELECT run, first, ends_before FROM segments";
        let read = |row: &Row| Ok((RunId(row.get(0)?), row.get::<_, i64>(1)?, row.get(2)?));
        for (run, first, end) in self.all(sql, [], read)? {
            take(run, self.entries(run, first as u64, Option::unwrap_or(end, i64::MAX))?)?;
        }
        Ok(())
    }
}
