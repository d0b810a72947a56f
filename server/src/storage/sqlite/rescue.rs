//! Notices that the database's files have been deleted, moved or replaced under a running server.
//!
//! The system keeps an open file alive without a name, so every write would go on succeeding, and all
//! would be lost at the next stop. Windows does not let an open file go.

use std::path::{Path, PathBuf};

use anyhow::Context;
use rusqlite::Connection;

use super::backup::write_copy;
use crate::storage::{DataFolder, StorageError, Stored, now};

/// SQLite's smallest page.
pub(super) const SMALLEST_BYTES: u64 = 512;

pub(super) struct WatchedFiles {
    file: PathBuf,
    identities: [Option<Identity>; 2],
    rescued_to: Option<PathBuf>,
}

type Identity = (u64, u64);

#[cfg(unix)]
fn identity(file: &Path) -> Option<Identity> {
    use std::os::unix::fs::MetadataExt;
    file.metadata().ok().map(|it| (it.dev(), it.ino()))
}

#[cfg(not(unix))]
fn identity(_: &Path) -> Option<Identity> {
    None
}

fn log_of(file: &Path) -> PathBuf {
    let mut name = file.as_os_str().to_owned();
    name.push("-wal");
    name.into()
}

fn identities(file: &Path) -> [Option<Identity>; 2] {
    [identity(file), identity(&log_of(file))]
}

impl WatchedFiles {
    /// Of a database that is open.
    pub fn of(file: &Path) -> Self {
        Self { file: file.to_owned(), identities: identities(file), rescued_to: None }
    }

    /// If the files are gone, it copies out all that they held, and makes every later write fail.
    pub fn check(&mut self, db: &Connection) -> Stored<()> {
        let is_emptied = self.file.metadata().is_ok_and(|it| it.len() < SMALLEST_BYTES);
        if self.rescued_to.is_none() && !is_emptied && identities(&self.file) == self.identities {
            return Ok(());
        }
        let gone = format!("{} or its log was deleted, emptied or replaced", self.file.display());
        Err(StorageError::Failed(match self.rescue(db) {
            Ok(copy) if copy == self.file => {
                format!("{gone}. All of it has been written there again: restart the server")
            }
            Ok(copy) => format!(
                "{gone}. All of it has been written to {}: stop the server, and restore that as you would a backup",
                copy.display()
            ),
            Err(cause) => format!(
                "{gone}, and no copy can be made ({cause:#}). Keep the server running, and mend that"
            ),
        }))
    }

    fn rescue(&mut self, db: &Connection) -> anyhow::Result<PathBuf> {
        if let Some(copy) = self.rescued_to.as_ref().filter(|it| it.exists()) {
            return Ok(copy.clone());
        }
        // Beside another database's log, it would be damaged.
        let is_free = !self.file.exists() && !log_of(&self.file).exists();
        let beside = || self.file.with_extension(format!("rescued-{}.db", now()));
        let copy = if is_free { self.file.clone() } else { beside() };
        db.pragma_update(None, "query_only", false)?;
        let folder = self.file.parent().context("it has no folder");
        let written =
            folder.and_then(|it| Ok(DataFolder::create(it)?)).and_then(|()| write_copy(db, &copy));
        db.pragma_update(None, "query_only", true)?;
        written?;
        Ok(self.rescued_to.insert(copy).clone())
    }
}
