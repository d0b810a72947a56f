//! The SQL for leaderboards.

use deepwarren_protocol::{Finish, name_key};

use super::Postgres;
use crate::storage::archive::FINISHED_RUNS;
use crate::storage::boards::{BoardKey, Standing, Unranked};
use crate::storage::{BoardStorage, RunId, Stored, read_json, write_json};

impl BoardStorage for Postgres {
    fn unplaced_runs(&mut self, most: usize) -> Stored<Vec<(RunId, i64)>> {
        let sql = format!(
            "SELECT id, changes FROM ({FINISHED_RUNS} AND changes > 0) AS due WHERE verified LIMIT $1"
        );
        let rows = self.link.all(&sql, &[&(most as i64)])?;
        Ok(rows.iter().map(|row| (RunId(row.get(0)), row.get(1))).collect())
    }

    fn place(
        &mut self,
        RunId(run): RunId,
        changes: i64,
        standing: Option<&Standing>,
    ) -> Stored<()> {
        self.link.transaction(|link| {
            let sql = "UPDATE runs SET changes = 0 WHERE id = $1 AND changes = $2";
            if !link.execute(sql, &[&run, &changes])? {
                return Ok(());
            }
            link.execute("DELETE FROM standings WHERE run = $1", &[&run])?;
            let Some(Standing { board, team, finish }) = standing else { return Ok(()) };
            let BoardKey { pack, day, party, bots } = board;
            let (day, score) = (day.map_or(0, |it| it.0), i64::from(finish.ending.score));
            let (at, json) = (finish.ended_at, write_json(finish));
            let sql = "INSERT INTO standings VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)";
            link.execute(sql, &[&run, pack, &day, party, bots, team, &score, &at, &json]).map(drop)
        })
    }

    fn best_runs(
        &mut self,
        BoardKey { pack, day, party, bots }: &BoardKey,
        except: &[String],
        most: usize,
    ) -> Stored<Vec<(String, Finish)>> {
        let sql = "SELECT team, finish FROM standings
                   WHERE pack = $1 AND day = $2 AND party = $3 AND bots = $4 AND team != ALL($5)
                   ORDER BY score DESC, ended_at, run LIMIT $6";
        let (day, most) = (day.map_or(0, |it| it.0), most as i64);
        let rows = self.link.all(sql, &[pack, &day, party, bots, &except, &most])?;
        rows.iter().map(|row| Ok((row.get(0), read_json(row.get(1))?))).collect()
    }

    fn latest_runs(&mut self, most: usize) -> Stored<Vec<Finish>> {
        let sql = "SELECT finish FROM standings WHERE day = 0 ORDER BY ended_at DESC, run LIMIT $1";
        self.texts(sql, &[&(most as i64)])?.iter().map(|finish| read_json(finish)).collect()
    }

    fn ranked_packs(&mut self) -> Stored<Vec<String>> {
        self.texts("SELECT DISTINCT pack FROM standings", &[])
    }

    fn set_unranked(&mut self, what: &Unranked, unranked: bool) -> Stored<bool> {
        let (run, player) = match what {
            Unranked::Run(RunId(run)) => (Some(run), None),
            Unranked::Name(name) => (None, Some(name_key(name))),
        };
        self.link.long_transaction(|link| {
            let sql = "UPDATE runs SET changes = changes + 1
                       WHERE id = $1 OR id IN (SELECT run FROM members WHERE player = $2)";
            link.execute(sql, &[&run, &player])?;
            let sql = if unranked {
                "INSERT INTO unranked VALUES ($1) ON CONFLICT DO NOTHING"
            } else {
                "DELETE FROM unranked WHERE target = $1"
            };
            link.execute(sql, &[&what.target()])
        })
    }

    fn is_unranked(&mut self, what: &Unranked) -> Stored<bool> {
        self.link.execute("SELECT FROM unranked WHERE target = $1", &[&what.target()])
    }

    fn unranked(&mut self) -> Stored<Vec<String>> {
        self.texts("SELECT target FROM unranked ORDER BY target", &[])
    }
}
