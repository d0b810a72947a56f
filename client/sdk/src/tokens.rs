//! Keeps the token of each name that this machine has claimed.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::Address;

/// A folder of tokens: one file for each server and name, so that programs can share it unlocked.
#[derive(Clone, Debug)]
pub struct Tokens {
    folder: PathBuf,
    /// False when the folder is for one server, whatever its address.
    by_address: bool,
}

impl Tokens {
    /// The tokens in `folder`, which is made when the first is kept.
    pub fn in_folder(folder: impl Into<PathBuf>) -> Self {
        Self { folder: folder.into(), by_address: true }
    }

    /// The tokens in the platform's data directory, if this user has a home.
    pub fn for_this_user() -> Option<Self> {
        let dirs = directories::ProjectDirs::from("", "", "deepwarren")?;
        Some(Self::in_folder(dirs.data_dir().join("tokens")))
    }

    /// The tokens for an embedded server, whose port changes. They lie in its data folder.
    pub fn for_embedded_server(data: &Path) -> Self {
        Self { folder: data.join("tokens"), by_address: false }
    }

    /// The token that is kept for the name.
    pub fn kept(&self, address: &Address, name: &str) -> Option<String> {
        Some(fs::read_to_string(self.file(address, name)).ok()?.trim().to_owned())
    }

    /// The token that is kept for the name; `new`, if there was none.
    pub(crate) fn keep_first(
        &self,
        address: &Address,
        name: &str,
        new: &str,
    ) -> io::Result<String> {
        let file = self.file(address, name);
        let keep = || {
            // Another program may get there first, and then its token is the one.
            if !file.exists()
                && let Err(failed) = self.draft(new)?.persist_noclobber(&file)
                && failed.error.kind() != io::ErrorKind::AlreadyExists
            {
                return Err(failed.error);
            }
            Ok(fs::read_to_string(&file)?.trim().to_owned())
        };
        keep().map_err(|error| naming(&file, &error))
    }

    pub(crate) fn replace(&self, address: &Address, name: &str, token: &str) -> io::Result<()> {
        let file = self.file(address, name);
        let kept = self.draft(token).and_then(|draft| Ok(draft.persist(&file)?));
        kept.map(drop).map_err(|error| naming(&file, &error))
    }

    /// Only its owner can read a temporary file, and renaming it is all or nothing.
    fn draft(&self, token: &str) -> io::Result<NamedTempFile> {
        fs::create_dir_all(&self.folder)?;
        let mut draft = NamedTempFile::new_in(&self.folder)?;
        draft.write_all(token.as_bytes())?;
        draft.as_file().sync_all()?;
        Ok(draft)
    }

    /// Hashed, since a name may hold characters that a file name cannot.
    fn file(&self, address: &Address, name: &str) -> PathBuf {
        let server = if self.by_address { address.to_string() } else { String::new() };
        let key = format!("{server} {}", deepwarren_protocol::name_key(name));
        self.folder.join(&blake3::hash(key.as_bytes()).to_hex()[..32])
    }
}

fn naming(file: &Path, error: &io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("{}: {error}", file.display()))
}
