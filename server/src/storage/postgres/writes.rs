//! The SQL for each change to a run, written so that making it twice is the same as once.

use blake3::Hash;
use deepwarren_protocol::name_key;

use super::Link;
use super::archive::replace_segment;
use crate::storage::{RunId, Segment, Stored, Time, Write, each_write, entries_of, write_json};

pub(super) fn make(link: &mut Link, all: &[(RunId, &[Write])], now: Time) -> Stored<()> {
    each_write(all).try_for_each(|(run, write)| make_other(link, run, write, now))?;
    append(link, all)?;
    // Last, since each deletes the inputs of its segment.
    each_write(all).try_for_each(|(RunId(run), write)| match write {
        Write::Replay { first, rendering } => replace_segment(link, run, *first, rendering),
        _ => Ok(()),
    })
}

/// The inputs of all the runs, in one statement.
fn append(link: &mut Link, all: &[(RunId, &[Write])]) -> Stored<()> {
    let columns = entries_of(all).map(|(RunId(run), entry)| {
        (run, entry.number as i64, entry.fingerprint as i64, entry.input.as_str())
    });
    let (runs, numbers, fingerprints, inputs): (Vec<_>, Vec<_>, Vec<_>, Vec<_>) = columns.collect();
    let sql = "INSERT INTO journal
               SELECT * FROM unnest($1::bigint[], $2::bigint[], $3::bigint[], $4::text[])
               ON CONFLICT DO NOTHING";
    link.execute(sql, &[&runs, &numbers, &fingerprints, &inputs]).map(drop)
}

fn make_other(link: &mut Link, RunId(run): RunId, write: &Write, now: Time) -> Stored<()> {
    match write {
        Write::Append(_) | Write::Replay { .. } => Ok(()),
        Write::Create { name, access, segment } => {
            let lock = access.lock.as_ref().map(Hash::as_slice);
            let sql = "INSERT INTO runs (id, key, name, listed, lock, started_at, day)
                       VALUES ($1, $2, $3, $4, $5, $6, $7) ON CONFLICT (id) DO NOTHING";
            let day = access.day.map(|day| day.0);
            // A repeat must not bring back a segment that another node has rendered meanwhile.
            if link
                .execute(sql, &[&run, &name_key(name), name, &access.listed, &lock, &now, &day])?
            {
                open_segment(link, run, segment)?;
            }
            Ok(())
        }
        Write::Pack(pack) => {
            // Asked first, since a pack is large and nearly always there.
            let sql = "SELECT FROM packs WHERE hash = $1 FOR KEY SHARE";
            if !link.execute(sql, &[&pack.hash()])? {
                let sql = "INSERT INTO packs VALUES ($1, $2, $3) ON CONFLICT DO NOTHING";
                link.execute(sql, &[&pack.hash(), &pack.name(), &pack.stored()])?;
            }
            link.execute("UPDATE runs SET pack = $1 WHERE id = $2", &[&pack.hash(), &run]).map(drop)
        }
        Write::Settle(settled) => {
            let sql = "UPDATE runs SET settled = $1 WHERE id = $2";
            link.execute(sql, &[&write_json(settled), &run]).map(drop)
        }
        Write::Checkpoint(segment) => {
            close_segment(link, run, segment.first as i64, &segment.hash)?;
            open_segment(link, run, segment)
        }
        Write::Rewind(segment) => open_segment(link, run, segment),
        Write::Reseal { first, hash } => {
            let sql = "UPDATE segments SET closing_hash = $1 WHERE run = $2 AND first = $3";
            link.execute(sql, &[&hash.as_slice(), &run, &(*first as i64)]).map(drop)
        }
        Write::Joined { player, number } => {
            let sql = "INSERT INTO members VALUES ($1, $2, $3) ON CONFLICT DO NOTHING";
            link.execute(sql, &[&run, &(*number as i64), &name_key(player)]).map(drop)
        }
        Write::Ended { player, number, ending } => {
            let sql = "UPDATE members SET ending = $1
                       WHERE run = $2 AND player = $3 AND number < $4 AND ending IS NULL";
            link.execute(sql, &[&write_json(ending), &run, &name_key(player), &(*number as i64)])
                .map(drop)
        }
        Write::Close { hash } => {
            let sql = "UPDATE runs SET ended_at = $1 WHERE id = $2 AND ended_at IS NULL";
            match (link.execute(sql, &[&now, &run])?, hash) {
                (true, Some(hash)) => close_segment(link, run, i64::MAX, hash),
                _ => Ok(()),
            }
        }
    }
}

/// A segment with no inputs yet gives way to one that starts at the same place, after an upgrade.
fn open_segment(link: &mut Link, run: i64, segment: &Segment) -> Stored<()> {
    let Segment { first, sim_version, release, checkpoint, hash } = segment;
    let sql = "INSERT INTO segments (run, first, sim_version, release, hash, checkpoint)
               VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT (run, first) DO UPDATE
               SET sim_version = $3, release = $4, hash = $5, checkpoint = $6";
    let (first, sim_version) = (*first as i64, i64::from(*sim_version));
    link.execute(sql, &[&run, &first, &sim_version, release, &hash.as_slice(), checkpoint])
        .map(drop)
}

/// Closes the last segment that starts before `end`, unless one starts there already.
fn close_segment(link: &mut Link, run: i64, end: i64, hash: &Hash) -> Stored<()> {
    let sql = "UPDATE segments SET closing_hash = $3
               WHERE run = $1 AND first < $2 AND closing_hash IS NULL
               AND first = (SELECT max(first) FROM segments WHERE run = $1 AND first <= $2)";
    link.execute(sql, &[&run, &end, &hash.as_slice()]).map(drop)
}
