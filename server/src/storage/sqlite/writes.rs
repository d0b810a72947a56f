//! The SQL for each change to a run, written so that making it twice is the same as once.

use blake3::Hash;
use deepwarren_protocol::name_key;
use rusqlite::{Connection, params};

use super::archive::replace_segment;
use super::execute;
use crate::storage::{RunId, Segment, Stored, Time, Write, write_json};

pub(super) fn make(db: &Connection, RunId(run): RunId, write: &Write, now: Time) -> Stored<()> {
    match write {
        Write::Create { name, access, segment } => {
            let lock = access.lock.as_ref().map(Hash::as_bytes);
            let sql = "INSERT INTO runs (id, key, name, listed, lock, started_at, day)
                       VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO NOTHING";
            let day = access.day.map(|day| day.0);
            execute(db, sql, params![run, name_key(name), name, access.listed, lock, now, day])?;
            open_segment(db, run, segment)
        }
        Write::Pack(pack) => {
            let values = [pack.hash(), pack.name(), pack.stored()];
            execute(db, "INSERT OR IGNORE INTO packs VALUES (?, ?, ?)", values)?;
            execute(db, "UPDATE runs SET pack = ? WHERE id = ?", params![pack.hash(), run])
                .map(drop)
        }
        Write::Settle(settled) => {
            let sql = "UPDATE runs SET settled = ? WHERE id = ?";
            execute(db, sql, params![write_json(settled), run]).map(drop)
        }
        // Those go into the log.
        Write::Append(_) => Ok(()),
        Write::Checkpoint(segment) => {
            close_segment(db, run, segment.first as i64, &segment.hash)?;
            open_segment(db, run, segment)
        }
        Write::Rewind(segment) => {
            let sql = "UPDATE segments SET ends_before = ?2
                       WHERE run = ?1 AND first < ?2 AND ends_before IS NULL";
            execute(db, sql, [run, segment.first as i64])?;
            open_segment(db, run, segment)
        }
        Write::Replay { first, rendering } => replace_segment(db, run, *first, rendering),
        Write::Reseal { first, hash } => {
            let sql = "UPDATE segments SET closing_hash = ? WHERE run = ? AND first = ?";
            execute(db, sql, params![hash.as_bytes(), run, *first as i64]).map(drop)
        }
        Write::Joined { player, number } => {
            let values = params![run, *number as i64, name_key(player)];
            execute(db, "INSERT OR IGNORE INTO members VALUES (?, ?, ?, NULL)", values).map(drop)
        }
        Write::Ended { player, number, ending } => {
            let ending = write_json(ending);
            let sql = "UPDATE members SET ending = ?
                       WHERE run = ? AND player = ? AND number < ? AND ending IS NULL";
            execute(db, sql, params![ending, run, name_key(player), *number as i64]).map(drop)
        }
        Write::Close { hash } => {
            hash.iter().try_for_each(|hash| close_segment(db, run, i64::MAX, hash))?;
            let sql = "UPDATE runs SET ended_at = ? WHERE id = ? AND ended_at IS NULL";
            execute(db, sql, [now, run]).map(drop)
        }
    }
}

/// A segment with no inputs yet gives way to one that starts at the same place, after an upgrade.
fn open_segment(db: &Connection, run: i64, segment: &Segment) -> Stored<()> {
    let Segment { first, sim_version, release, checkpoint, hash } = segment;
    let sql = "INSERT INTO segments VALUES (?1, ?2, ?3, ?4, ?5, NULL, 0, ?6, NULL)
               ON CONFLICT (run, first) DO UPDATE
               SET sim_version = ?3, release = ?4, hash = ?5, checkpoint = ?6";
    execute(db, sql, params![run, *first as i64, sim_version, release, hash.as_bytes(), checkpoint])
        .map(drop)
}

/// Closes the last segment that starts before `end`, unless one starts there already.
fn close_segment(db: &Connection, run: i64, end: i64, hash: &Hash) -> Stored<()> {
    let sql = "UPDATE segments SET closing_hash = ?3, ends_before = ?2
               WHERE run = ?1 AND first < ?2 AND closing_hash IS NULL AND ends_before IS NULL
               AND first = (SELECT max(first) FROM segments WHERE run = ?1 AND first <= ?2)";
    execute(db, sql, params![run, end, hash.as_bytes()]).map(drop)
}
