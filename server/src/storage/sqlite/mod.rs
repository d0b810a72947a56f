//! Storage in one SQLite file.

mod archive;
mod backup;
mod boards;
mod export;
mod flusher;
mod log;
mod open;
mod rescue;
mod room;
mod writes;

use blake3::Hash;
use deepwarren_protocol::name_key;
use rusqlite::{Connection, OptionalExtension, Params, Row, params};

use super::{
    Access, Daily, Day, Entry, Epoch, Membership, Player, RunId, SavedRun, Segment, Storage,
    StorageError, Stored, Time, Write, each_write, entries_of, read_json, write_json,
};
use crate::primitives::names::Look;

pub(crate) struct Sqlite {
    db: Connection,
    log: log::Log,
    /// None in memory.
    files: Option<rescue::WatchedFiles>,
    /// None in memory. Last, so that it is dropped after `db`.
    flusher: Option<flusher::Flusher>,
}

impl From<rusqlite::Error> for StorageError {
    fn from(cause: rusqlite::Error) -> Self {
        Self::failed(cause)
    }
}

/// Returns whether any row changed.
fn execute(db: &Connection, sql: &str, values: impl Params) -> Stored<bool> {
    Ok(db.prepare_cached(sql)?.execute(values)? > 0)
}

const SEGMENT: &str = "first, sim_version, release, checkpoint, hash";

/// From a row that starts with the columns of `SEGMENT`.
fn read_segment(row: &Row) -> rusqlite::Result<Segment> {
    Ok(Segment {
        first: row.get::<_, i64>(0)? as u64,
        sim_version: row.get(1)?,
        release: row.get(2)?,
        checkpoint: row.get(3)?,
        hash: row.get::<_, [u8; 32]>(4)?.into(),
    })
}

fn read_access(row: &Row) -> rusqlite::Result<Access> {
    let lock = row.get::<_, Option<[u8; 32]>>("lock")?.map(Hash::from);
    Ok(Access { listed: row.get("listed")?, lock, day: row.get::<_, Option<_>>("day")?.map(Day) })
}

impl Sqlite {
    fn entries(&self, run: RunId, first: u64, end: i64) -> Stored<Vec<Entry>> {
        self.log.entries(&self.db, run, first, end)
    }

    /// For the names that were claimed before looks were kept.
    fn fill_in_looks(&mut self) -> Stored<()> {
        let sql = "SELECT key, name FROM players WHERE look IS NULL";
        let names: Vec<(String, String)> =
            self.all(sql, [], |row| Ok((row.get(0)?, row.get(1)?)))?;
        let change = self.db.transaction()?;
        for (key, name) in names {
            let Look { written, folded } = Look::of(&name);
            let sql = "UPDATE players SET look = ?, folded_look = ? WHERE key = ?";
            execute(&change, sql, [written, folded, key])?;
        }
        Ok(change.commit()?)
    }

    fn exists(&self, sql: &str, values: impl Params) -> Stored<bool> {
        Ok(self.db.prepare_cached(sql)?.exists(values)?)
    }

    fn one<T>(
        &self,
        sql: &str,
        values: impl Params,
        read: impl FnOnce(&Row) -> rusqlite::Result<T>,
    ) -> Stored<Option<T>> {
        Ok(self.db.prepare_cached(sql)?.query_row(values, read).optional()?)
    }

    fn all<T>(
        &self,
        sql: &str,
        values: impl Params,
        read: impl FnMut(&Row) -> rusqlite::Result<T>,
    ) -> Stored<Vec<T>> {
        Ok(self.db.prepare_cached(sql)?.query_map(values, read)?.collect::<Result<_, _>>()?)
    }
}

impl Storage for Sqlite {
    fn write(&mut self, writes: &[(RunId, &[Write])], _: &[Epoch], now: Time) -> Stored<()> {
        // Cached, as `transaction` would parse them for each of hundreds of commits a second.
        execute(&self.db, "BEGIN", [])?;
        let make = || {
            each_write(writes)
                .try_for_each(|(run, write)| writes::make(&self.db, run, write, now))?;
            let added = self.log.add(&self.db, entries_of(writes))?;
            execute(&self.db, "COMMIT", []).map(|_| added)
        };
        // Some failures have rolled it back already.
        let added = make().inspect_err(|_| drop(self.db.execute_batch("ROLLBACK")))?;
        added.into_iter().for_each(|added| self.log.committed(added));
        self.flusher.iter_mut().for_each(|flusher| flusher.after_commit(&self.db));
        Ok(())
    }

    fn check_files(&mut self) -> Stored<()> {
        self.files.as_mut().map_or(Ok(()), |files| files.check(&self.db))
    }

    fn unfinished_run(&mut self, dungeon: &str) -> Stored<Option<SavedRun>> {
        let sql = format!(
            "SELECT {SEGMENT}, id, listed, lock, day, pack, settled FROM runs JOIN segments ON run = id
             WHERE key = ? AND ended_at IS NULL ORDER BY first DESC LIMIT 1"
        );
        let found = self.one(&sql, [name_key(dungeon)], |row| {
            let (pack, settled): (_, Option<String>) = (row.get("pack")?, row.get("settled")?);
            Ok((read_segment(row)?, RunId(row.get("id")?), read_access(row)?, pack, settled))
        })?;
        let Some((segment, id, access, pack, settled)) = found else { return Ok(None) };
        let settled = read_json(settled.as_deref().unwrap_or("{}"))?;
        let tail = self.entries(id, segment.first, i64::MAX)?;
        Ok(Some(SavedRun { id, access, settled, pack, segment, tail }))
    }

    fn pack(&mut self, hash: &str) -> Stored<Option<String>> {
        self.one("SELECT content FROM packs WHERE hash = ?", [hash], |row| row.get(0))
    }

    fn runs_with_foreign_tails(&mut self, sim_version: u32) -> Stored<Vec<String>> {
        let sql = "SELECT name, id, first FROM runs JOIN segments ON run = id
                   WHERE ended_at IS NULL AND sim_version != ?
                   AND first = (SELECT max(first) FROM segments WHERE run = id) ORDER BY name";
        let read = |row: &Row| Ok((row.get(0)?, RunId(row.get(1)?), row.get::<_, i64>(2)?));
        let mut names = Vec::new();
        for (name, run, first) in self.all(sql, [sim_version], read)? {
            if !self.entries(run, first as u64, i64::MAX)?.is_empty() {
                names.push(name);
            }
        }
        Ok(names)
    }

    fn membership(&mut self, player: &str, dungeon: Option<&str>) -> Stored<Option<Membership>> {
        let sql = "SELECT name, ending FROM members JOIN runs ON run = id
                   WHERE player = ?1 AND (ending IS NOT NULL OR ended_at IS NULL)
                   AND iif(?2 IS NULL, ending IS NULL, key = ?2)
                   ORDER BY members.rowid DESC LIMIT 1";
        let values = params![name_key(player), dungeon.map(name_key)];
        let found =
            self.one(sql, values, |row| Ok((row.get(0)?, row.get::<_, Option<String>>(1)?)))?;
        let Some((dungeon, ending)) = found else { return Ok(None) };
        let ending = ending.as_deref().map(read_json).transpose()?;
        Ok(Some(Membership { dungeon, ending }))
    }

    fn heroes(&mut self, most: usize) -> Stored<Vec<(String, String)>> {
        let sql = "SELECT runs.name, ifnull(players.name, player)
                   FROM members JOIN runs ON run = id LEFT JOIN players ON player = players.key
                   WHERE ending IS NULL AND ended_at IS NULL ORDER BY runs.key, number LIMIT ?";
        self.all(sql, [most as i64], |row| Ok((row.get(0)?, row.get(1)?)))
    }

    fn daily(&mut self, Day(day): Day, Daily { seed, pack }: &Daily) -> Stored<Daily> {
        let sql = "INSERT INTO dailies VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET day = day
                   RETURNING seed, pack";
        let read = |row: &Row| Ok(Daily { seed: row.get(0)?, pack: row.get(1)? });
        Ok(self.all(sql, params![day, seed, pack], read)?.remove(0))
    }

    fn claim(
        &mut self,
        Player { name, guest, bot }: &Player,
        token: &Hash,
        now: Time,
    ) -> Stored<bool> {
        if self.name_like(name)?.is_some() {
            return Ok(false);
        }
        let Look { written, folded } = Look::of(name);
        let values =
            params![name_key(name), name, token.as_bytes(), guest, bot, now, written, folded];
        execute(&self.db, "INSERT OR IGNORE INTO players VALUES (?, ?, ?, ?, ?, ?, ?, ?)", values)
    }

    fn player_with_token(&mut self, token: &Hash) -> Stored<Option<Player>> {
        self.one(
            "SELECT name, guest, bot FROM players WHERE token = ?",
            [token.as_bytes()],
            |row| Ok(Player { name: row.get(0)?, guest: row.get(1)?, bot: row.get(2)? }),
        )
    }

    fn name_like(&mut self, name: &str) -> Stored<Option<String>> {
        let Look { written, folded } = Look::of(name);
        let sql = "SELECT name FROM players WHERE key = ?1 OR look = ?2 OR folded_look = ?3
                   ORDER BY key != ?1 LIMIT 1";
        self.one(sql, [name_key(name), written, folded], |row| row.get(0))
    }

    fn is_bot(&mut self, name: &str) -> Stored<bool> {
        self.exists("SELECT 1 FROM players WHERE key = ? AND bot", [name_key(name)])
    }

    fn replace_token(&mut self, name: &str, token: &Hash) -> Stored<bool> {
        let values = params![token.as_bytes(), name_key(name)];
        execute(&self.db, "UPDATE players SET token = ? WHERE key = ?", values)
    }

    fn mark_bot(&mut self, name: &str) -> Stored<()> {
        execute(&self.db, "UPDATE players SET bot = 1 WHERE key = ?", [name_key(name)]).map(drop)
    }

    fn mark_seen(&mut self, names: &[String], now: Time) -> Stored<()> {
        let change = self.db.transaction()?;
        for name in names {
            let values = params![now, name_key(name)];
            execute(&change, "UPDATE players SET seen_at = ? WHERE key = ?", values)?;
        }
        Ok(change.commit()?)
    }

    fn set_banned(&mut self, target: &str, banned: bool) -> Stored<bool> {
        let sql = if banned {
            "INSERT OR IGNORE INTO bans (target) VALUES (?)"
        } else {
            "DELETE FROM bans WHERE target = ?"
        };
        execute(&self.db, sql, [target])
    }

    fn is_banned(&mut self, target: &str) -> Stored<bool> {
        self.exists("SELECT 1 FROM bans WHERE target = ?", [target])
    }

    fn bans(&mut self) -> Stored<Vec<String>> {
        self.all("SELECT target FROM bans ORDER BY target", [], |row| row.get(0))
    }

    fn expire(&mut self, guests: Time, runs: Time) -> Stored<()> {
        let placed = write_json(&super::boards::placed(self)?);
        let change = self.db.transaction()?;
        execute(&change, "DELETE FROM players WHERE guest AND seen_at < ?", [guests])?;
        let sql =
            "DELETE FROM runs WHERE ended_at < ? AND id NOT IN (SELECT value FROM json_each(?))
                   OR ended_at IS NULL AND NOT EXISTS
                   (SELECT 1 FROM members JOIN players ON player = players.key
                    WHERE run = id AND ending IS NULL)";
        execute(&change, sql, params![runs, placed])?;
        let sql = "DELETE FROM packs WHERE hash NOT IN (SELECT pack FROM runs WHERE pack NOT NULL)";
        execute(&change, sql, [])?;
        execute(&change, "DELETE FROM dailies WHERE day < ?", [Day::today().before().0])?;
        Ok(change.commit()?)
    }
}
