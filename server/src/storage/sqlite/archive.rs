//! The SQL for replays and endings.

use deepwarren_protocol::{ActorId, DEFAULT_PACK, Finish, name_key};
use rusqlite::types::Type;
use rusqlite::{Connection, Row, params};

use super::{SEGMENT, Sqlite, execute, read_access, read_segment};
use crate::storage::archive::{FINISH, FINISHED_RUNS, LAST_RUN_IF_OVER};
use crate::storage::{
    ArchiveStorage, ClosedSegment, FinishedRun, Rendering, ReplayChunk, Room, RunId, Stored, now,
    ranking_score, write_json,
};

fn read_finish(row: &Row) -> rusqlite::Result<Finish> {
    let ending = serde_json::from_str(&row.get::<_, String>(5)?)
        .map_err(|cause| rusqlite::Error::FromSqlConversionFailure(5, Type::Text, cause.into()))?;
    let (run, hero) = (RunId(row.get(0)?).to_string(), ActorId(row.get(1)?));
    let mut finish = Finish::new(run, hero, row.get(2)?, row.get(3)?, row.get(4)?, ending);
    finish.pack_hash = row.get(6)?;
    Ok(finish)
}

pub(super) fn replace_segment(
    db: &Connection,
    run: i64,
    first: u64,
    Rendering { chunks, endings }: &Rendering,
) -> Stored<()> {
    let key = [run, first as i64];
    if !execute(db, "DELETE FROM segments WHERE run = ? AND first = ?", key)? {
        return Ok(());
    }
    // A row that reaches into another segment stays for as long as that does.
    let sql = "DELETE FROM journal WHERE run = ?1 AND last >= ?2 AND last <
               ifnull((SELECT min(first) FROM segments WHERE run = ?1 AND first > ?2), 1 << 62)
               AND (first >= ?2 OR NOT EXISTS (SELECT 1 FROM segments WHERE run = ?1 AND first < ?2))";
    execute(db, sql, key)?;
    for (hero, ReplayChunk { messages, reel }) in chunks {
        let values = params![run, hero.0, first as i64, *messages as i64, reel];
        execute(db, "INSERT OR IGNORE INTO reels VALUES (?, ?, ?, ?, ?)", values)?;
    }
    for (hero, name, ending) in endings {
        let sql = "INSERT OR IGNORE INTO finishes VALUES
                   (?, ?, ?, ifnull((SELECT bot FROM players WHERE key = ?), 0), ?, ?, ?)";
        let (score, ending) = (ranking_score(ending), write_json(ending));
        execute(db, sql, params![run, hero.0, name, name_key(name), score, ending, now()])?;
        execute(db, "UPDATE runs SET changes = changes + 1 WHERE id = ?", [run])?;
    }
    Ok(())
}

impl ArchiveStorage for Sqlite {
    fn closed_segments(&mut self, most: usize) -> Stored<Vec<ClosedSegment>> {
        let sql = format!(
            "SELECT {SEGMENT}, run, closing_hash, ends_before,
                    (SELECT pack FROM runs WHERE id = this.run)
             FROM segments AS this WHERE closing_hash IS NOT NULL AND NOT faulty
             ORDER BY run, first LIMIT ?"
        );
        let found = self.all(&sql, [most as i64], |row| {
            let (closing_hash, end): ([u8; 32], Option<i64>) = (row.get(6)?, row.get(7)?);
            Ok((read_segment(row)?, RunId(row.get(5)?), closing_hash.into(), end, row.get(8)?))
        })?;
        let mut closed = Vec::new();
        for (segment, run, closing_hash, end, pack) in found {
            let inputs = self.entries(run, segment.first, end.unwrap_or(i64::MAX))?;
            closed.push(ClosedSegment { run, pack, segment, inputs, closing_hash });
        }
        Ok(closed)
    }

    fn store_rendering(
        &mut self,
        RunId(run): RunId,
        first: u64,
        rendering: Option<&Rendering>,
    ) -> Stored<()> {
        let Some(rendering) = rendering else {
            let sql = "UPDATE segments SET faulty = 1 WHERE run = ? AND first = ?";
            return execute(&self.db, sql, [run, first as i64]).map(drop);
        };
        let change = self.db.transaction()?;
        replace_segment(&change, run, first, rendering)?;
        Ok(change.commit()?)
    }

    fn finished_run(&mut self, RunId(run): RunId) -> Stored<Option<FinishedRun>> {
        let found = self.one(&format!("{FINISHED_RUNS} AND id = ?"), [run], |row| {
            Ok(FinishedRun {
                dungeon: row.get("name")?,
                access: read_access(row)?,
                pack: row.get::<_, Option<_>>("pack")?.unwrap_or_else(|| DEFAULT_PACK.to_owned()),
                is_over: row.get("is_over")?,
                verified: row.get("verified")?,
                ..FinishedRun::default()
            })
        })?;
        let Some(found) = found else { return Ok(None) };
        let sql = format!(
            "SELECT {FINISH} FROM finishes JOIN runs ON run = id WHERE run = ? ORDER BY hero"
        );
        Ok(Some(FinishedRun { heroes: self.all(&sql, [run], read_finish)?, ..found }))
    }

    fn last_run_if_over(&mut self, dungeon: &str) -> Stored<Option<RunId>> {
        self.one(LAST_RUN_IF_OVER, [name_key(dungeon)], |row| row.get(0).map(RunId))
    }

    fn replay_index(&mut self, RunId(run): RunId, hero: ActorId) -> Stored<Vec<(u64, usize)>> {
        let sql = "SELECT first, messages FROM reels WHERE run = ? AND hero = ? ORDER BY first";
        self.all(sql, params![run, hero.0], |row| {
            Ok((row.get::<_, i64>(0)? as u64, row.get::<_, u32>(1)? as usize))
        })
    }

    fn replay_reel(
        &mut self,
        RunId(run): RunId,
        hero: ActorId,
        first: u64,
    ) -> Stored<Option<Vec<u8>>> {
        let sql = "SELECT lines FROM reels WHERE run = ? AND hero = ? AND first = ?";
        self.one(sql, params![run, hero.0, first as i64], |row| row.get(0))
    }

    fn make_room(&mut self, limit: u64) -> Stored<Room> {
        self.trim(limit)
    }
}
