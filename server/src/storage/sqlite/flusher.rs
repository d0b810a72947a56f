//! Moves the write-ahead log into the database, on a thread of its own.
//!
//! Left to itself, SQLite does that in a commit, and every player then waits for the disk. A busy log
//! can start afresh only if the writer moves the last of it, so this thread first leaves it next to
//! nothing to move.

use std::fs::File;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{SyncSender, sync_channel};
use std::thread::{self, JoinHandle};

use rusqlite::Connection;

/// Of 4 KiB each. A log this long is started afresh.
const WAL_PAGES: u32 = 4000;
/// If this thread falls so far behind, the writer does not wait for it.
pub(super) const MOST_WAL_PAGES: u32 = 4 * WAL_PAGES;
/// About half a second's worth on a busy server.
const COMMITS: u32 = 64;
/// Each moves what came during the one before, and so is shorter.
const PASSES: usize = 3;

pub(super) struct Flusher {
    commits: u32,
    is_writers_turn: Arc<AtomicBool>,
    /// None only while it is dropped.
    thread: Option<(SyncSender<()>, JoinHandle<()>)>,
}

/// On macOS, a plain `fsync` leaves the data in the drive's cache. Elsewhere this does nothing.
pub(super) fn wait_for_the_drive(db: &Connection) -> rusqlite::Result<()> {
    db.pragma_update(None, "fullfsync", true)
}

/// Returns the pages in the log. A failure costs only time, since the writer reports its own.
fn move_log(db: &Connection) -> u32 {
    db.query_row("PRAGMA wal_checkpoint(PASSIVE)", [], |row| row.get(1)).unwrap_or(0)
}

impl Flusher {
    /// It must outlive the writer's connection: closing any handle on a file ends its POSIX locks.
    pub fn start(path: &Path) -> anyhow::Result<Self> {
        let (db, file) = (Connection::open(path)?, File::options().write(true).open(path)?);
        wait_for_the_drive(&db)?;
        let ((due, work), is_writers_turn) = (sync_channel(1), Arc::<AtomicBool>::default());
        let is_ready = Arc::clone(&is_writers_turn);
        let thread = thread::Builder::new().name("flusher".to_owned()).spawn(move || {
            let is_long_after_a_pass = |_| {
                let pages = move_log(&db);
                // SQLite leaves this out if a commit came meanwhile.
                let _ = file.sync_data();
                pages >= WAL_PAGES
            };
            for () in work {
                is_ready.store((0..PASSES).all(is_long_after_a_pass), Ordering::Relaxed);
            }
            drop(db);
        })?;
        Ok(Self { commits: 0, is_writers_turn, thread: Some((due, thread)) })
    }

    pub fn after_commit(&mut self, writer: &Connection) {
        if self.is_writers_turn.swap(false, Ordering::Relaxed) {
            move_log(writer);
        }
        self.commits = (self.commits + 1) % COMMITS;
        if let (0, Some((due, _))) = (self.commits, &self.thread) {
            // If it is full, a flush is due already.
            let _ = due.try_send(());
        }
    }
}

impl Drop for Flusher {
    /// Waits, since the last connection to close is the one that removes the log.
    fn drop(&mut self) {
        if let Some((due, thread)) = self.thread.take() {
            drop(due);
            let _ = thread.join();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::storage::contract::{create, entry};
    use crate::storage::{RunId, Sqlite, Storage, Write};

    #[test]
    fn the_log_is_moved_long_before_it_is_full_and_a_closed_database_is_one_file() {
        let folder = tempfile::tempdir().unwrap();
        let [file, wal] = ["test.db", "test.db-wal"].map(|name| folder.path().join(name));
        let mut storage = Sqlite::open(&file, false).unwrap();
        let empty = std::fs::read(&file).unwrap();
        storage.write(&[(RunId(1), &[create("d")])], &[], 0).unwrap();
        for number in 0..COMMITS.into() {
            storage.write(&[(RunId(1), &[Write::Append(entry(number))])], &[], 0).unwrap();
        }
        assert!((0..6000).any(|_| {
            thread::sleep(std::time::Duration::from_millis(10));
            std::fs::read(&file).unwrap() != empty
        }));
        drop(storage);
        assert!(!wal.exists());
        let saved = Sqlite::open(&file, false).unwrap().unfinished_run("d").unwrap().unwrap();
        assert_eq!(saved.tail.len(), COMMITS as usize);
    }
}
