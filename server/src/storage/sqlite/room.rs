//! Keeps the file within its limit, and gives free pages back to the disk.

use rusqlite::Connection;

use super::{Sqlite, execute};
use crate::storage::{Day, Room, Stored, write_json};

/// The most that one call drops or gives back, since players' writes wait meanwhile.
const BYTES_AT_ONCE: u64 = 4 << 20;
const RUNS_AT_ONCE: i64 = 100;
/// Play would only take so few back at once.
const SPARE_PAGES: u64 = 64;
const INCREMENTAL: u64 = 2;

fn number(db: &Connection, pragma: &str) -> rusqlite::Result<u64> {
    db.pragma_query_value(None, pragma, |row| row.get::<_, i64>(0)).map(|it| it as u64)
}

/// A file can shrink only once it has been written afresh for that, which needs as much room again.
pub(super) fn allow_shrinking(db: &Connection) -> rusqlite::Result<()> {
    if number(db, "auto_vacuum")? == INCREMENTAL {
        return Ok(());
    }
    db.execute_batch("PRAGMA auto_vacuum = INCREMENTAL; VACUUM")?;
    db.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |_| Ok(()))
}

impl Sqlite {
    pub(super) fn trim(&mut self, limit: u64) -> Stored<Room> {
        let (page, free) = (number(&self.db, "page_size")?, number(&self.db, "freelist_count")?);
        if free > SPARE_PAGES && number(&self.db, "auto_vacuum")? == INCREMENTAL {
            // It frees one page for each row that is read.
            self.all(&format!("PRAGMA incremental_vacuum({})", BYTES_AT_ONCE / page), [], |_| {
                Ok(())
            })?;
            self.db.query_row("PRAGMA wal_checkpoint(PASSIVE)", [], |_| Ok(()))?;
            return Ok(Room::BeingMade);
        }
        let excess = ((number(&self.db, "page_count")? - free) * page).saturating_sub(limit);
        Ok(match excess {
            0 => Room::Enough,
            _ if self.drop_replays(excess.min(BYTES_AT_ONCE))? || self.drop_runs()? => {
                Room::BeingMade
            }
            _ => Room::Lacking,
        })
    }

    /// Returns whether there were any.
    fn drop_replays(&mut self, bytes: u64) -> Stored<bool> {
        let sql = "SELECT id, (SELECT sum(length(lines)) FROM reels WHERE run = id) FROM runs
                   WHERE ended_at IS NOT NULL AND EXISTS (SELECT 1 FROM reels WHERE run = id)
                   AND NOT EXISTS (SELECT 1 FROM segments WHERE run = id AND NOT faulty)
                   ORDER BY ended_at";
        let (mut runs, mut freed) = (Vec::<i64>::new(), 0);
        let mut statement = self.db.prepare_cached(sql)?;
        let mut rows = statement.query([])?;
        while freed < bytes
            && let Some(row) = rows.next()?
        {
            runs.push(row.get(0)?);
            freed += row.get::<_, i64>(1)? as u64;
        }
        drop(rows);
        let sql = "DELETE FROM reels WHERE run IN (SELECT value FROM json_each(?))";
        execute(&self.db, sql, [write_json(&runs)])
    }

    /// Those that hold no place on a leaderboard, and wait for none. A recent daily one is all that
    /// keeps its player from a second try.
    fn drop_runs(&mut self) -> Stored<bool> {
        let placed = write_json(&crate::storage::boards::placed(self)?);
        let sql = "DELETE FROM runs WHERE id IN (
                     SELECT id FROM runs WHERE ended_at IS NOT NULL
                     AND id NOT IN (SELECT value FROM json_each(?)) AND ifnull(day, 0) < ?
                     AND NOT EXISTS (SELECT 1 FROM segments WHERE run = id AND NOT faulty)
                     ORDER BY ended_at LIMIT ?)";
        execute(&self.db, sql, (placed, Day::today().before().0, RUNS_AT_ONCE))
    }
}
