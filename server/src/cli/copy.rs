//! `copy`: takes a single server's data into PostgreSQL, for a cluster.

use std::path::Path;

use anyhow::{Context, ensure};

use crate::storage::{DataFolder, DatabaseUrl, Postgres, Sqlite};

/// Returns what to tell the host.
pub(super) fn run(data: &Path, url: &str) -> anyhow::Result<String> {
    let (url, shown) = (DatabaseUrl::parse(url)?, data.display());
    let file = DataFolder::database_in(data);
    ensure!(file.exists(), "{shown} holds no server's data; give the server's own --data");
    ensure!(
        !DataFolder::is_held(data),
        "a server is running on {shown}; stop it first, or its next moves would be left behind"
    );
    let _held = DataFolder::hold(data)?;
    let counts = Postgres::open(&url)?.copy_from(&Sqlite::open(&file, false)?);
    let counts = counts.with_context(|| format!("nothing was copied to the database {url}"))?;
    let lines: String =
        counts.iter().map(|(table, rows)| format!("{rows:>10} {table}\n")).collect();
    Ok(format!("Copied {shown} to the database {url}. Rows in each table:\n{lines}"))
}
