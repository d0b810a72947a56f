//! Storage in PostgreSQL, which the nodes of a cluster share.

mod archive;
mod boards;
mod copy;
mod link;
mod mail;
mod names;
mod nodes;
mod open;
mod options;
mod pool;
mod tls;
mod url;
mod writes;

use blake3::Hash;
use deepwarren_protocol::name_key;
use tokio_postgres::Row;

use link::Link;
pub(crate) use mail::Delivery;
pub(crate) use nodes::{Node, NodeId};
#[cfg(test)]
pub(super) use open::tests::scratch;
pub(crate) use pool::Pool;
pub(crate) use url::DatabaseUrl;

use super::{
    Access, Daily, Day, Entry, Epoch, Membership, Player, RunId, SavedRun, Segment, Storage,
    Stored, Time, Write, read_json,
};

pub(crate) struct Postgres {
    link: Link,
}

/// The most runs that one transaction deletes.
const EXPIRED_TOGETHER: i64 = 1000;

/// A damaged one matches nothing.
fn read_hash(bytes: &[u8]) -> Hash {
    Hash::from_slice(bytes).unwrap_or(Hash::from_bytes([0; 32]))
}

fn read_segment(row: &Row) -> Segment {
    Segment {
        first: row.get::<_, i64>("first") as u64,
        sim_version: row.get::<_, i64>("sim_version") as u32,
        release: row.get("release"),
        checkpoint: row.get("checkpoint"),
        hash: read_hash(row.get("hash")),
    }
}

fn read_access(row: &Row) -> Access {
    let lock = row.get::<_, Option<_>>("lock").map(read_hash);
    Access { listed: row.get("listed"), lock, day: row.get::<_, Option<_>>("day").map(Day) }
}

/// Takes a lock until the transaction ends. False if another node has it, and will finish the job.
fn may_expire(link: &mut Link) -> Stored<bool> {
    link.execute("SELECT WHERE pg_try_advisory_xact_lock(hashtext('deepwarren expiry'))", &[])
}

impl Postgres {
    fn entries(&mut self, RunId(run): RunId, first: u64, end: i64) -> Stored<Vec<Entry>> {
        let sql = "SELECT number, input, fingerprint FROM journal
                   WHERE run = $1 AND number >= $2 AND number < $3 ORDER BY number";
        let read = |row: &Row| {
            let (number, fingerprint): (i64, i64) = (row.get(0), row.get(2));
            Entry { number: number as u64, input: row.get(1), fingerprint: fingerprint as u64 }
        };
        Ok(self.link.all(sql, &[&run, &(first as i64), &end])?.iter().map(read).collect())
    }

    fn texts(&mut self, sql: &str, values: link::Values) -> Stored<Vec<String>> {
        Ok(self.link.all(sql, values)?.iter().map(|row| row.get(0)).collect())
    }
}

impl Storage for Postgres {
    fn write(&mut self, writes: &[(RunId, &[Write])], epochs: &[Epoch], now: Time) -> Stored<()> {
        self.link.transaction(|link| {
            nodes::hold(link, epochs)?;
            writes::make(link, writes, now)
        })
    }

    fn unfinished_run(&mut self, dungeon: &str) -> Stored<Option<SavedRun>> {
        let sql = "SELECT first, sim_version, release, checkpoint, hash, id, listed, lock, day,
                          pack, settled
                   FROM runs JOIN segments ON run = id
                   WHERE key = $1 AND ended_at IS NULL ORDER BY first DESC LIMIT 1";
        let Some(row) = self.link.one(sql, &[&name_key(dungeon)])? else { return Ok(None) };
        let (id, segment) = (RunId(row.get("id")), read_segment(&row));
        let tail = self.entries(id, segment.first, i64::MAX)?;
        let settled = read_json(row.get::<_, Option<_>>("settled").unwrap_or("{}"))?;
        Ok(Some(SavedRun {
            id,
            access: read_access(&row),
            settled,
            pack: row.get("pack"),
            segment,
            tail,
        }))
    }

    fn pack(&mut self, hash: &str) -> Stored<Option<String>> {
        Ok(self.texts("SELECT content FROM packs WHERE hash = $1", &[&hash])?.pop())
    }

    fn runs_with_foreign_tails(&mut self, sim_version: u32) -> Stored<Vec<String>> {
        // In an upgrade, those that an older node is playing are in no trouble.
        let sql = "SELECT name FROM runs JOIN segments AS last ON last.run = id
                   WHERE ended_at IS NULL AND sim_version != $1
                   AND first = (SELECT max(first) FROM segments WHERE run = id)
                   AND EXISTS (SELECT FROM journal WHERE run = id AND number >= last.first)
                   AND NOT EXISTS (SELECT FROM leases WHERE leases.key = runs.key)
                   ORDER BY name";
        self.texts(sql, &[&i64::from(sim_version)])
    }

    fn membership(&mut self, player: &str, dungeon: Option<&str>) -> Stored<Option<Membership>> {
        let sql = "SELECT name, ending FROM members JOIN runs ON run = id
                   WHERE player = $1 AND (ending IS NOT NULL OR ended_at IS NULL)
                   AND coalesce(key = $2, ending IS NULL) ORDER BY arrival DESC LIMIT 1";
        let found = self.link.one(sql, &[&name_key(player), &dungeon.map(name_key)])?;
        let Some(row) = found else { return Ok(None) };
        let ending = row.get::<_, Option<&str>>(1).map(read_json).transpose()?;
        Ok(Some(Membership { dungeon: row.get(0), ending }))
    }

    fn heroes(&mut self, most: usize) -> Stored<Vec<(String, String)>> {
        let sql = "SELECT runs.name, coalesce(players.name, player)
                   FROM members JOIN runs ON run = id LEFT JOIN players ON player = players.key
                   WHERE ending IS NULL AND ended_at IS NULL ORDER BY runs.key, number LIMIT $1";
        Ok(self.link.all(sql, &[&(most as i64)])?.iter().map(|it| (it.get(0), it.get(1))).collect())
    }

    fn daily(&mut self, Day(day): Day, Daily { seed, pack }: &Daily) -> Stored<Daily> {
        let sql = "INSERT INTO dailies VALUES ($1, $2, $3)
                   ON CONFLICT (day) DO UPDATE SET day = $1 RETURNING seed, pack";
        let row = self.link.all(sql, &[&day, seed, pack])?.remove(0);
        Ok(Daily { seed: row.get(0), pack: row.get(1) })
    }

    fn claim(&mut self, player: &Player, token: &Hash, now: Time) -> Stored<bool> {
        self.link.transaction(|link| names::claim(link, player, token, now))
    }

    fn player_with_token(&mut self, token: &Hash) -> Stored<Option<Player>> {
        let sql = "SELECT name, guest, bot FROM players WHERE token = $1";
        let found = self.link.one(sql, &[&token.as_slice()])?;
        Ok(found.map(|row| Player { name: row.get(0), guest: row.get(1), bot: row.get(2) }))
    }

    fn name_like(&mut self, name: &str) -> Stored<Option<String>> {
        names::fill_in_looks(&mut self.link)?;
        names::like(&mut self.link, name)
    }

    fn is_bot(&mut self, name: &str) -> Stored<bool> {
        self.link.execute("SELECT FROM players WHERE key = $1 AND bot", &[&name_key(name)])
    }

    fn replace_token(&mut self, name: &str, token: &Hash) -> Stored<bool> {
        let sql = "UPDATE players SET token = $1 WHERE key = $2";
        self.link.execute(sql, &[&token.as_slice(), &name_key(name)])
    }

    fn mark_bot(&mut self, name: &str) -> Stored<()> {
        let sql = "UPDATE players SET bot = true WHERE key = $1";
        self.link.execute(sql, &[&name_key(name)]).map(drop)
    }

    fn mark_seen(&mut self, names: &[String], now: Time) -> Stored<()> {
        let keys: Vec<_> = names.iter().map(|name| name_key(name)).collect();
        let sql = "UPDATE players SET seen_at = $1 WHERE key = ANY($2)";
        self.link.execute(sql, &[&now, &keys]).map(drop)
    }

    fn set_banned(&mut self, target: &str, banned: bool) -> Stored<bool> {
        let sql = if banned {
            "INSERT INTO bans (target) VALUES ($1) ON CONFLICT DO NOTHING"
        } else {
            "DELETE FROM bans WHERE target = $1"
        };
        self.link.execute(sql, &[&target])
    }

    fn is_banned(&mut self, target: &str) -> Stored<bool> {
        self.link.execute("SELECT FROM bans WHERE target = $1", &[&target])
    }

    fn bans(&mut self) -> Stored<Vec<String>> {
        self.texts("SELECT target FROM bans ORDER BY target", &[])
    }

    fn expire(&mut self, guests: Time, runs: Time) -> Stored<()> {
        let placed = super::boards::placed(self)?;
        let sql = "WITH gone AS (
                     DELETE FROM runs WHERE id IN (
                       SELECT id FROM runs WHERE ended_at < $1 AND id != ALL($2)
                       OR ended_at IS NULL AND NOT EXISTS
                         (SELECT FROM members JOIN players ON player = players.key
                          WHERE run = id AND ending IS NULL)
                         AND NOT EXISTS (SELECT FROM leases WHERE leases.key = runs.key)
                       LIMIT $3)
                     RETURNING id),
                   a AS (DELETE FROM members WHERE run = ANY(ARRAY(TABLE gone))),
                   b AS (DELETE FROM segments WHERE run = ANY(ARRAY(TABLE gone))),
                   c AS (DELETE FROM journal WHERE run = ANY(ARRAY(TABLE gone))),
                   d AS (DELETE FROM reels WHERE run = ANY(ARRAY(TABLE gone))),
                   e AS (DELETE FROM finishes WHERE run = ANY(ARRAY(TABLE gone)))
                   TABLE gone";
        let expire_some = |link: &mut Link| {
            if !may_expire(link)? {
                return Ok(false);
            }
            link.execute("DELETE FROM players WHERE guest AND seen_at < $1", &[&guests])?;
            link.execute(sql, &[&runs, &placed, &EXPIRED_TOGETHER])
        };
        while self.link.long_transaction(expire_some)? {}
        self.link.execute("DELETE FROM dailies WHERE day < $1", &[&Day::today().before().0])?;
        let sql = "DELETE FROM packs WHERE hash IN (
                     SELECT hash FROM packs WHERE NOT EXISTS (SELECT FROM runs WHERE pack = hash)
                     FOR UPDATE SKIP LOCKED)";
        self.link.long_transaction(|link| link.execute(sql, &[])).map(drop)
    }
}
