//! The SQL for leaderboards.

use deepwarren_protocol::{Finish, name_key};
use rusqlite::params;

use super::{Sqlite, execute};
use crate::storage::archive::FINISHED_RUNS;
use crate::storage::boards::{BoardKey, Standing, Unranked};
use crate::storage::{BoardStorage, RunId, Stored, read_json, write_json};

impl BoardStorage for Sqlite {
    fn unplaced_runs(&mut self, most: usize) -> Stored<Vec<(RunId, i64)>> {
        let sql = format!(
            "SELECT id, changes FROM ({FINISHED_RUNS} AND changes > 0) WHERE verified LIMIT ?"
        );
        self.all(&sql, [most as i64], |row| Ok((RunId(row.get(0)?), row.get(1)?)))
    }

    fn place(
        &mut self,
        RunId(run): RunId,
        changes: i64,
        standing: Option<&Standing>,
    ) -> Stored<()> {
        let change = self.db.transaction()?;
        let sql = "UPDATE runs SET changes = 0 WHERE id = ? AND changes = ?";
        if !execute(&change, sql, [run, changes])? {
            return Ok(());
        }
        execute(&change, "DELETE FROM standings WHERE run = ?", [run])?;
        if let Some(Standing { board: BoardKey { pack, day, party, bots }, team, finish }) =
            standing
        {
            let (day, score, json) =
                (day.map_or(0, |it| it.0), finish.ending.score, write_json(finish));
            let values = params![run, pack, day, party, bots, team, score, finish.ended_at, json];
            execute(&change, "INSERT INTO standings VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", values)?;
        }
        Ok(change.commit()?)
    }

    fn best_runs(
        &mut self,
        BoardKey { pack, day, party, bots }: &BoardKey,
        except: &[String],
        most: usize,
    ) -> Stored<Vec<(String, Finish)>> {
        let sql = "SELECT team, finish FROM standings
                   WHERE pack = ? AND day = ? AND party = ? AND bots = ?
                   AND team NOT IN (SELECT value FROM json_each(?))
                   ORDER BY score DESC, ended_at, run LIMIT ?";
        let values =
            params![pack, day.map_or(0, |it| it.0), party, bots, write_json(&except), most as i64];
        let rows = self.all(sql, values, |row| Ok((row.get(0)?, row.get::<_, String>(1)?)))?;
        rows.into_iter().map(|(team, finish)| Ok((team, read_json(&finish)?))).collect()
    }

    fn latest_runs(&mut self, most: usize) -> Stored<Vec<Finish>> {
        let sql = "SELECT finish FROM standings WHERE day = 0 ORDER BY ended_at DESC, run LIMIT ?";
        let rows: Vec<String> = self.all(sql, [most as i64], |row| row.get(0))?;
        rows.iter().map(|finish| read_json(finish)).collect()
    }

    fn ranked_packs(&mut self) -> Stored<Vec<String>> {
        self.all("SELECT DISTINCT pack FROM standings", [], |row| row.get(0))
    }

    fn set_unranked(&mut self, what: &Unranked, unranked: bool) -> Stored<bool> {
        let change = self.db.transaction()?;
        let sql = if unranked {
            "INSERT OR IGNORE INTO unranked VALUES (?)"
        } else {
            "DELETE FROM unranked WHERE target = ?"
        };
        let has_changed = execute(&change, sql, [what.target()])?;
        let (run, player) = match what {
            Unranked::Run(RunId(run)) => (Some(run), None),
            Unranked::Name(name) => (None, Some(name_key(name))),
        };
        let sql = "UPDATE runs SET changes = changes + 1
                   WHERE id = ? OR id IN (SELECT run FROM members WHERE player = ?)";
        execute(&change, sql, params![run, player])?;
        change.commit()?;
        Ok(has_changed)
    }

    fn is_unranked(&mut self, what: &Unranked) -> Stored<bool> {
        self.exists("SELECT 1 FROM unranked WHERE target = ?", [what.target()])
    }

    fn unranked(&mut self) -> Stored<Vec<String>> {
        self.all("SELECT target FROM unranked ORDER BY target", [], |row| row.get(0))
    }
}
