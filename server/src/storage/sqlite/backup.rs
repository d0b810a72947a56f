//! Copies a database to a new file.

use std::path::Path;

use anyhow::{Context, ensure};
use rusqlite::{Connection, OpenFlags};

use super::Sqlite;

impl Sqlite {
    /// Writes a consistent copy of a database that may be in use, without holding up its writer.
    pub fn back_up(file: &Path, copy: &Path) -> anyhow::Result<()> {
        ensure!(
            !copy.exists(),
            "{} exists already, and a backup overwrites nothing",
            copy.display()
        );
        write_copy(&Connection::open_with_flags(file, OpenFlags::SQLITE_OPEN_READ_ONLY)?, copy)
    }
}

pub(super) fn write_copy(db: &Connection, copy: &Path) -> anyhow::Result<()> {
    let write = || {
        // It holds seeds, and only its owner can read a temporary file. Nor is half a copy left.
        let draft = tempfile::NamedTempFile::new_in(copy.with_file_name("."))?;
        let target = draft.path().to_str().context("the path is not Unicode")?;
        db.execute("VACUUM INTO ?", [target])?;
        draft.as_file().sync_all()?;
        draft.persist_noclobber(copy)?;
        anyhow::Ok(())
    };
    write().with_context(|| format!("cannot write {}", copy.display()))
}
