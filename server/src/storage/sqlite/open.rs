//! Opening and migrating the SQLite file.

use std::path::Path;

use anyhow::{Context, anyhow, ensure};
use rusqlite::config::DbConfig;
use rusqlite::{Connection, ErrorCode, OpenFlags};

use super::flusher::{Flusher, MOST_WAL_PAGES, wait_for_the_drive};
use super::log::Log;
use super::rescue::{SMALLEST_BYTES, WatchedFiles};
use super::{Sqlite, room};
use crate::storage::StorageError;

/// Each takes the schema from its index to the next version. A released one never changes.
const MIGRATIONS: &[&str] = &[
    include_str!("schema-1.sql"),
    include_str!("schema-2.sql"),
    include_str!("schema-3.sql"),
    include_str!("schema-4.sql"),
];

const RESTORE: &str = "Restore a backup into a fresh data folder, as the hosting guide shows. To begin \
    again with no names or games, move this folder away";

impl Sqlite {
    /// With `fsync`, a write also outlives a power cut.
    pub fn open(file: &Path, fsync: bool) -> anyhow::Result<Self> {
        Self::open_with(file, fsync, MIGRATIONS)
            .map_err(|cause| match is_damage(&cause) {
                true => {
                    anyhow!("it is cut short or damaged ({cause}), and is left as it is. {RESTORE}")
                }
                false => cause,
            })
            .with_context(|| format!("cannot open the database {}", file.display()))
    }

    pub fn in_memory() -> anyhow::Result<Self> {
        Self::migrated(Connection::open_in_memory()?, MIGRATIONS)
    }

    fn open_with(file: &Path, fsync: bool, migrations: &[&str]) -> anyhow::Result<Self> {
        if file.exists() {
            // SQLite would take it for a new one, and every name would be free again.
            let bytes = file.metadata()?.len();
            ensure!(bytes >= SMALLEST_BYTES, "it has been cut to {bytes} bytes. {RESTORE}");
            // Read-only, since even closing a connection that may write rewrites the file.
            let found =
                version(&Connection::open_with_flags(file, OpenFlags::SQLITE_OPEN_READ_ONLY)?)?;
            let known = migrations.len();
            ensure!(found <= known, StorageError::newer_schema(found, known));
            // The older release can still recover a crashed game from this copy.
            let before = file.with_extension(format!("schema-{found}.db"));
            if (1..known).contains(&found) && !before.exists() {
                Self::back_up(file, &before)?;
            }
        }
        let db = Connection::open(file)?;
        // Until it has proved sound, closing must not move its log into it.
        db.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
        db.pragma_update(None, "journal_mode", "WAL")?;
        db.pragma_update(None, "synchronous", if fsync { "FULL" } else { "NORMAL" })?;
        wait_for_the_drive(&db)?;
        db.pragma_update(None, "journal_size_limit", 32 << 20)?;
        db.pragma_update(None, "wal_autocheckpoint", MOST_WAL_PAGES)?;
        let opened = Self::migrated(db, migrations)?;
        opened.db.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false)?;
        if let Err(cause) = room::allow_shrinking(&opened.db) {
            tracing::warn!(%cause, "the database will reuse its free space, but cannot shrink");
        }
        Ok(Self {
            flusher: Some(Flusher::start(file)?),
            files: Some(WatchedFiles::of(file)),
            ..opened
        })
    }

    fn migrated(mut db: Connection, migrations: &[&str]) -> anyhow::Result<Self> {
        let change = db.transaction()?;
        for (index, migration) in migrations.iter().enumerate().skip(version(&change)?) {
            change.execute_batch(migration)?;
            change.pragma_update(None, "user_version", index as i64 + 1)?;
        }
        change.commit()?;
        db.set_prepared_statement_cache_capacity(64);
        let mut opened = Self { log: Log::read(&db)?, db, files: None, flusher: None };
        opened.fill_in_looks()?;
        Ok(opened)
    }
}

fn is_damage(cause: &anyhow::Error) -> bool {
    let code = cause.downcast_ref::<rusqlite::Error>().and_then(rusqlite::Error::sqlite_error_code);
    matches!(code, Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase))
}

fn version(db: &Connection) -> rusqlite::Result<usize> {
    db.pragma_query_value(None, "user_version", |row| row.get::<_, u32>(0)).map(|it| it as usize)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::storage::Storage;

    const LATER: &[&str] = &[
        MIGRATIONS[0],
        MIGRATIONS[1],
        MIGRATIONS[2],
        MIGRATIONS[3],
        "ALTER TABLE bans ADD COLUMN reason TEXT",
    ];

    #[test]
    fn a_migration_keeps_the_data_and_a_copy_for_the_older_release() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("game.db");
        Sqlite::open_with(&file, false, MIGRATIONS).unwrap().set_banned("name:x", true).unwrap();

        let mut migrated = Sqlite::open_with(&file, false, LATER).unwrap();
        assert_eq!((version(&migrated.db).unwrap(), migrated.bans().unwrap().len()), (5, 1));
        let copy = folder.path().join("game.schema-4.db");
        assert_eq!(
            Sqlite::open_with(&copy, false, MIGRATIONS).unwrap().bans().unwrap(),
            ["name:x"]
        );
    }

    #[test]
    fn a_sync_reaches_the_drive_even_on_macos() {
        let folder = tempfile::tempdir().unwrap();
        let storage = Sqlite::open(&folder.path().join("game.db"), true).unwrap();
        assert!(
            storage.db.pragma_query_value(None, "fullfsync", |row| row.get::<_, bool>(0)).unwrap()
        );
    }

    #[test]
    fn data_from_a_newer_release_is_refused_untouched() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("game.db");
        drop(Sqlite::open_with(&file, false, LATER).unwrap());
        let before = std::fs::read(&file).unwrap();

        let error = Sqlite::open_with(&file, false, MIGRATIONS).err().unwrap().to_string();
        assert!(error.contains("a newer release wrote it (schema 5"), "{error}");
        assert_eq!(std::fs::read(&file).unwrap(), before);
    }
}
