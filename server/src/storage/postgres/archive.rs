//! The SQL for replays and endings.

use deepwarren_protocol::{ActorId, DEFAULT_PACK, Finish, name_key};
use deepwarren_sim::SIM_VERSION;
use tokio_postgres::Row;

use super::{Link, Postgres, may_expire, read_access, read_hash, read_segment};
use crate::storage::archive::{FINISH, FINISHED_RUNS, LAST_RUN_IF_OVER};
use crate::storage::{
    ArchiveStorage, ClosedSegment, FinishedRun, Rendering, ReplayChunk, Room, RunId, Stored, now,
    ranking_score, read_json, write_json,
};

fn read_finish(row: &Row) -> Stored<Finish> {
    let (run, hero) = (RunId(row.get(0)).to_string(), ActorId(row.get::<_, i64>(1) as u32));
    let ending = read_json(row.get(5))?;
    let mut finish = Finish::new(run, hero, row.get(2), row.get(3), row.get(4), ending);
    finish.pack_hash = row.get(6);
    Ok(finish)
}

pub(super) fn replace_segment(
    link: &mut Link,
    run: i64,
    first: u64,
    Rendering { chunks, endings }: &Rendering,
) -> Stored<()> {
    let first = first as i64;
    // Its inputs go even if it has gone already, since a repeated write brings those back.
    let sql = "WITH inputs AS (
                 DELETE FROM journal WHERE run = $1 AND number >= $2 AND number < coalesce(
                   (SELECT min(first) FROM segments WHERE run = $1 AND first > $2), $3))
               DELETE FROM segments WHERE run = $1 AND first = $2";
    if !link.execute(sql, &[&run, &first, &i64::MAX])? {
        return Ok(());
    }
    for (hero, ReplayChunk { messages, reel }) in chunks {
        let sql = "INSERT INTO reels VALUES ($1, $2, $3, $4, $5) ON CONFLICT DO NOTHING";
        link.execute(sql, &[&run, &i64::from(hero.0), &first, &(*messages as i64), reel])?;
    }
    for (hero, name, ending) in endings {
        let sql = "INSERT INTO finishes VALUES
                   ($1, $2, $3, EXISTS (SELECT FROM players WHERE key = $4 AND bot), $5, $6, $7)
                   ON CONFLICT DO NOTHING";
        let (hero, score) = (i64::from(hero.0), ranking_score(ending));
        link.execute(
            sql,
            &[&run, &hero, name, &name_key(name), &score, &write_json(ending), &now()],
        )?;
        link.execute("UPDATE runs SET changes = changes + 1 WHERE id = $1", &[&run])?;
    }
    Ok(())
}

impl ArchiveStorage for Postgres {
    /// They are claimed for a while, so that no other node renders them. In an upgrade, each segment
    /// is left to the nodes whose sim wrote it, for as long as there are any.
    fn closed_segments(&mut self, most: usize) -> Stored<Vec<ClosedSegment>> {
        let sql =
            "UPDATE segments AS this SET renderer = $1, claimed_until = now() + interval '10 s'
                   WHERE (run, first) IN (
                     SELECT run, first FROM segments WHERE closing_hash IS NOT NULL AND NOT faulty
                     AND (renderer IS NULL OR renderer = $1 OR claimed_until < now())
                     AND (sim_version = $2 OR sim_version < $2 AND NOT EXISTS
                          (SELECT FROM nodes WHERE nodes.sim_version = segments.sim_version))
                     ORDER BY run, first LIMIT $3 FOR UPDATE SKIP LOCKED)
                   RETURNING run, first, sim_version, release, checkpoint, hash, closing_hash,
                     (SELECT min(first) FROM segments WHERE run = this.run AND first > this.first)
                     AS next, (SELECT pack FROM runs WHERE id = this.run)";
        let (renderer, mut closed) = (self.link.pool.renderer, Vec::new());
        for row in self.link.all(sql, &[&renderer, &i64::from(SIM_VERSION), &(most as i64)])? {
            let (run, segment) = (RunId(row.get("run")), read_segment(&row));
            let end = row.get::<_, Option<i64>>("next").unwrap_or(i64::MAX);
            let inputs = self.entries(run, segment.first, end)?;
            let closing_hash = read_hash(row.get("closing_hash"));
            closed.push(ClosedSegment {
                run,
                pack: row.get("pack"),
                segment,
                inputs,
                closing_hash,
            });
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
            let sql = "UPDATE segments SET faulty = true WHERE run = $1 AND first = $2";
            return self.link.execute(sql, &[&run, &(first as i64)]).map(drop);
        };
        self.link.transaction(|link| replace_segment(link, run, first, rendering))
    }

    fn finished_run(&mut self, RunId(run): RunId) -> Stored<Option<FinishedRun>> {
        let found = self.link.one(&format!("{FINISHED_RUNS} AND id = $1"), &[&run])?;
        let Some(row) = found else { return Ok(None) };
        let sql = format!(
            "SELECT {FINISH} FROM finishes JOIN runs ON run = id WHERE run = $1 ORDER BY hero"
        );
        Ok(Some(FinishedRun {
            dungeon: row.get("name"),
            access: read_access(&row),
            pack: row.get::<_, Option<_>>("pack").unwrap_or_else(|| DEFAULT_PACK.to_owned()),
            is_over: row.get("is_over"),
            verified: row.get("verified"),
            heroes: self.link.all(&sql, &[&run])?.iter().map(read_finish).collect::<Stored<_>>()?,
            ..FinishedRun::default()
        }))
    }

    fn last_run_if_over(&mut self, dungeon: &str) -> Stored<Option<RunId>> {
        Ok(self.link.one(LAST_RUN_IF_OVER, &[&name_key(dungeon)])?.map(|row| RunId(row.get(0))))
    }

    fn replay_index(&mut self, RunId(run): RunId, hero: ActorId) -> Stored<Vec<(u64, usize)>> {
        let sql = "SELECT first, messages FROM reels WHERE run = $1 AND hero = $2 ORDER BY first";
        let read = |row: &Row| (row.get::<_, i64>(0) as u64, row.get::<_, i64>(1) as usize);
        Ok(self.link.all(sql, &[&run, &i64::from(hero.0)])?.iter().map(read).collect())
    }

    fn replay_reel(
        &mut self,
        RunId(run): RunId,
        hero: ActorId,
        first: u64,
    ) -> Stored<Option<Vec<u8>>> {
        let sql = "SELECT lines FROM reels WHERE run = $1 AND hero = $2 AND first = $3";
        Ok(self.link.one(sql, &[&run, &i64::from(hero.0), &(first as i64)])?.map(|row| row.get(0)))
    }

    /// PostgreSQL's files do not shrink, so their size says nothing. Only replays are counted.
    fn make_room(&mut self, limit: u64) -> Stored<Room> {
        let sql = "DELETE FROM reels WHERE run IN (
                     SELECT id FROM (
                       SELECT id, ended_at, sum(sum(octet_length(lines)))
                              OVER (ORDER BY ended_at DESC NULLS FIRST, id) AS with_later
                       FROM runs JOIN reels ON run = id GROUP BY id) AS replays
                     WHERE with_later > $1::bigint AND ended_at IS NOT NULL
                     AND NOT EXISTS (SELECT FROM segments WHERE run = id AND NOT faulty)
                     ORDER BY ended_at LIMIT 100)";
        let dropped = self.link.long_transaction(|link| {
            Ok(may_expire(link)? && link.execute(sql, &[&(limit as i64)])?)
        });
        Ok(if dropped? { Room::BeingMade } else { Room::Enough })
    }
}
