//! Where the server stores its runs, and how much it has there.

use std::process::{Command, Stdio};

use anyhow::Context;
use rusqlite::{Connection, OpenFlags};
use tempfile::TempDir;

pub enum Database {
    Sqlite(TempDir),
    Postgres(String),
}

#[derive(Clone, Copy)]
pub struct Contents {
    /// Without the write-ahead log, which is used again and again.
    pub bytes: f64,
    /// Finished or not.
    pub runs: f64,
}

impl Database {
    pub fn contents(&self) -> anyhow::Result<Contents> {
        let (bytes, runs) = match self {
            Self::Sqlite(folder) => {
                let query = "SELECT page_count * page_size, (SELECT count(*) FROM runs) \
                             FROM pragma_page_count, pragma_page_size";
                open(folder)?.query_row(query, [], |row| Ok((row.get(0)?, row.get(1)?)))?
            }
            Self::Postgres(url) => {
                let query = "SELECT pg_database_size(current_database()), count(*) FROM runs";
                psql(url, query)?.into()
            }
        };
        Ok(Contents { bytes, runs })
    }

    /// The pages of all but the log and the packs, which do not grow with time. None in PostgreSQL.
    pub fn lasting_bytes(&self) -> anyhow::Result<Option<f64>> {
        let Self::Sqlite(folder) = self else { return Ok(None) };
        let query = "SELECT total(pgsize) FROM dbstat WHERE name NOT IN ('log', 'packs')";
        Ok(Some(open(folder)?.query_row(query, [], |row| row.get(0))?))
    }
}

fn open(folder: &TempDir) -> rusqlite::Result<Connection> {
    Connection::open_with_flags(
        folder.path().join("deepwarren.db"),
        OpenFlags::SQLITE_OPEN_READ_ONLY,
    )
}

/// The one row of numbers that a query gives.
pub fn psql<const N: usize>(url: &str, query: &str) -> anyhow::Result<[f64; N]> {
    let mut psql = Command::new("psql");
    psql.args(["-XAt", "-c", query, url]).stderr(Stdio::inherit());
    let output = psql.output().context("measuring PostgreSQL needs psql")?;
    let row = String::from_utf8(output.stdout)?;
    let numbers = row.trim().split('|').map(str::parse).collect::<Result<Vec<_>, _>>();
    numbers.ok().and_then(|it| it.try_into().ok()).context("psql gave no such row")
}
