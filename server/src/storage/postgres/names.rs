//! The SQL for claiming a name that looks like no other.

use blake3::Hash;
use deepwarren_protocol::name_key;

use super::Link;
use crate::primitives::names::Look;
use crate::storage::{Player, Stored, Time};

/// So many that one statement stays well within its time.
const FILLED_TOGETHER: i64 = 1000;

/// It must be in a transaction.
pub(super) fn claim(link: &mut Link, player: &Player, token: &Hash, now: Time) -> Stored<bool> {
    let Player { name, guest, bot } = player;
    // A guest's name is random, so no two of them need take turns.
    if !guest {
        link.execute("SELECT pg_advisory_xact_lock(hashtext('deepwarren names'))", &[])?;
        if like(link, name)?.is_some() {
            return Ok(false);
        }
    }
    let Look { written, folded } = Look::of(name);
    let sql = "INSERT INTO players VALUES ($1, $2, $3, $4, $5, $6, $7, $8) ON CONFLICT DO NOTHING";
    link.execute(
        sql,
        &[&name_key(name), name, &token.as_slice(), guest, bot, &now, &written, &folded],
    )
}

pub(super) fn like(link: &mut Link, name: &str) -> Stored<Option<String>> {
    let Look { written, folded } = Look::of(name);
    let sql = "SELECT name FROM players WHERE key = $1 OR look = $2 OR folded_look = $3
               ORDER BY key != $1 LIMIT 1";
    Ok(link.one(sql, &[&name_key(name), &written, &folded])?.map(|row| row.get(0)))
}

/// For the names that were claimed by the first release, whose nodes may still be running.
pub(super) fn fill_in_looks(link: &mut Link) -> Stored<()> {
    loop {
        let sql = "SELECT key, name FROM players WHERE look IS NULL LIMIT $1";
        let rows = link.all(sql, &[&FILLED_TOGETHER])?;
        if rows.is_empty() {
            return Ok(());
        }
        let columns = rows.iter().map(|row| {
            let Look { written, folded } = Look::of(row.get(1));
            (row.get::<_, &str>(0), written, folded)
        });
        let (keys, written, folded): (Vec<_>, Vec<_>, Vec<_>) = columns.collect();
        let sql = "UPDATE players SET look = new.written, folded_look = new.folded
                   FROM unnest($1::text[], $2::text[], $3::text[]) AS new (key, written, folded)
                   WHERE players.key = new.key";
        link.execute(sql, &[&keys, &written, &folded])?;
    }
}
