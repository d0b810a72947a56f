//! The data folder, which one server holds at a time.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};

pub(crate) struct DataFolder {
    path: PathBuf,
    /// The system lets go of the lock when the process ends, however it ends.
    _lock: File,
}

impl DataFolder {
    /// Where data goes unless the host says otherwise.
    pub fn usual_path() -> anyhow::Result<PathBuf> {
        let dirs = directories::ProjectDirs::from("", "", "deepwarren")
            .context("this user has no home folder to keep data in; give one with --data")?;
        Ok(dirs.data_dir().join("server"))
    }

    pub(super) fn create(path: &Path) -> std::io::Result<()> {
        let mut folders = fs::DirBuilder::new();
        // It holds every dungeon's seed.
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut folders, 0o700);
        folders.recursive(true).create(path)
    }

    pub fn hold(path: &Path) -> anyhow::Result<Self> {
        let shown = path.display();
        let lock = Self::create(path)
            .and_then(|()| File::create(path.join("lock")))
            .with_context(|| format!("cannot use {shown} as the data folder"))?;
        match lock.try_lock() {
            Ok(()) => Ok(Self { path: path.to_owned(), _lock: lock }),
            Err(TryLockError::WouldBlock) => bail!(
                "another server is using the data folder {shown}; stop it, or choose another folder with --data"
            ),
            Err(TryLockError::Error(cause)) => Err(cause).context(format!("cannot lock {shown}")),
        }
    }

    /// Whether a server holds that folder now.
    pub fn is_held(path: &Path) -> bool {
        let lock = File::open(path.join("lock"));
        lock.is_ok_and(|lock| matches!(lock.try_lock_shared(), Err(TryLockError::WouldBlock)))
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn database_in(path: &Path) -> PathBuf {
        path.join("deepwarren.db")
    }
}
