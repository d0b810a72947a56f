//! The platform's folders, where the game keeps its files.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::Context;
use deepwarren_core::Disk;

/// More than a server accepts.
const PACK_BYTES: usize = 16 * 1024 * 1024;

#[derive(Clone)]
pub struct Folders {
    pub config: PathBuf,
    pub data: PathBuf,
}

impl Folders {
    pub fn for_this_user() -> anyhow::Result<Self> {
        let dirs = directories::ProjectDirs::from("", "", "deepwarren")
            .context("this user has no home folder to keep games in; set HOME")?;
        Ok(Self { config: dirs.config_dir().into(), data: dirs.data_dir().into() })
    }

    #[cfg(any(test, feature = "harness"))]
    pub fn inside(folder: &Path) -> Self {
        Self { config: folder.into(), data: folder.into() }
    }

    /// Returns the new file's path.
    pub fn save_screenshot(&self, picture: &image::RgbImage) -> anyhow::Result<PathBuf> {
        let folder = self.data.join("screenshots");
        let millis = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis();
        let path = folder.join(format!("deepwarren-{millis}.png"));
        let saved =
            fs::create_dir_all(&folder).map_err(Into::into).and_then(|()| picture.save(&path));
        saved.with_context(|| format!("cannot save {}", path.display()))?;
        Ok(path)
    }
}

impl Disk for Folders {
    fn config(&self) -> &Path {
        &self.config
    }

    fn data(&self) -> &Path {
        &self.data
    }

    fn read(&self, file: &Path, limit: usize) -> io::Result<Vec<u8>> {
        read_at_most(file, limit)
    }

    fn write(&self, file: &Path, bytes: &[u8]) -> io::Result<()> {
        let folder = file.parent().ok_or_else(|| io::Error::other("it is in no folder"))?;
        fs::create_dir_all(folder)?;
        let mut draft = tempfile::NamedTempFile::new_in(folder)?;
        draft.write_all(bytes)?;
        draft.persist(file)?;
        Ok(())
    }

    fn remove(&self, file: &Path) -> io::Result<()> {
        fs::remove_file(file)
    }

    fn list(&self, folder: &Path) -> Box<dyn Iterator<Item = PathBuf>> {
        Box::new(fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()))
    }

    fn absolute(&self, file: &Path) -> io::Result<PathBuf> {
        std::path::absolute(file)
    }
}

/// The `name` in a pack's TOML.
pub fn pack_name(file: &Path) -> anyhow::Result<String> {
    deepwarren_core::pack_name(read_at_most(file, PACK_BYTES)?)
}

fn read_at_most(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if File::open(path)?.take(limit as u64 + 1).read_to_end(&mut bytes)? > limit {
        return Err(io::Error::other(format!("it is larger than {} KiB", limit / 1024)));
    }
    Ok(bytes)
}
