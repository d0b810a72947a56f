//! Keeps the token of each name that this machine has claimed.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::Address;

/// A folder of tokens: one file for each server and name, so that programs can share it unlocked.
#[derive(Clone, Debug)]
pub struct Tokens {
    folder: PathBuf,
}

impl Tokens {
    /// The tokens in `folder`, which is made when the first is saved.
    pub fn in_folder(folder: impl Into<PathBuf>) -> Self {
        Self { folder: folder.into() }
    }

    /// The tokens in the platform's data directory, if this user has a home.
    pub fn for_this_user() -> Option<Self> {
        let dirs = directories::ProjectDirs::from("", "", "deepwarren")?;
        Some(Self::in_folder(dirs.data_dir().join("tokens")))
    }

    pub(crate) fn load(&self, address: &Address, name: &str) -> io::Result<Option<String>> {
        let file = self.file(address, name);
        match fs::read_to_string(&file) {
            Ok(token) => Ok(Some(token.trim().to_owned())),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            Err(error) => Err(naming(&file, &error)),
        }
    }

    pub(crate) fn save(&self, address: &Address, name: &str, token: &str) -> io::Result<()> {
        let file = self.file(address, name);
        let write = || {
            fs::create_dir_all(&self.folder)?;
            // Only its owner can read a temporary file, and the rename is all or nothing.
            let mut draft = tempfile::NamedTempFile::new_in(&self.folder)?;
            draft.write_all(token.as_bytes())?;
            draft.as_file().sync_all()?;
            draft.persist(&file).map(drop).map_err(|failed| failed.error)
        };
        write().map_err(|error| naming(&file, &error))
    }

    /// Hashed, since a name may hold characters that a file name cannot.
    fn file(&self, address: &Address, name: &str) -> PathBuf {
        let key = format!("{address} {}", deepwarren_protocol::name_key(name));
        self.folder.join(&blake3::hash(key.as_bytes()).to_hex()[..32])
    }
}

fn naming(file: &Path, error: &io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("{}: {error}", file.display()))
}
