//! A value that lives in a TOML file. A file that cannot be read is never written over.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Context, anyhow};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::shell::Disk;

const FILE_BYTES: usize = 64 * 1024;
/// A wrong key's name is answered with the name of every key there is.
const CAUSE_CHARS: usize = 100;

pub struct TomlFile<T> {
    /// What holds now. A change made straight to it, as a flag's is, is not saved.
    pub value: T,
    disk: Rc<dyn Disk>,
    path: PathBuf,
}

impl<T: Default + Serialize + DeserializeOwned> TomlFile<T> {
    /// A damaged file gives the defaults, and a complaint.
    pub fn open(disk: Rc<dyn Disk>, path: PathBuf, complaints: &mut Vec<anyhow::Error>) -> Self {
        let value = read(&*disk, &path).map_err(|error| complaints.push(error)).unwrap_or_default();
        Self { value, disk, path }
    }

    pub fn stored(&self) -> anyhow::Result<T> {
        read(&*self.disk, &self.path)
    }

    /// Edits the value, and the file as it is now, since another window may have changed it.
    pub fn change(&mut self, edit: impl Fn(&mut T)) -> anyhow::Result<()> {
        edit(&mut self.value);
        let mut stored = self.stored()?;
        edit(&mut stored);
        self.disk
            .write(&self.path, toml::to_string(&stored)?.as_bytes())
            .with_context(|| format!("cannot save {}", self.path.display()))
    }
}

fn read<T: Default + DeserializeOwned>(disk: &dyn Disk, path: &Path) -> anyhow::Result<T> {
    let parsed = match disk.read(path, FILE_BYTES) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(T::default()),
        bytes => bytes.map_err(Into::into).and_then(parse),
    };
    parsed.map_err(|cause| {
        let path = path.display();
        anyhow!("{path} cannot be read: {cause}. It is left as it is, and nothing is saved there until you mend or delete it")
    })
}

pub(super) fn parse<T: DeserializeOwned>(bytes: Vec<u8>) -> anyhow::Result<T> {
    // A byte-order mark switches this to UTF-16, which Notepad and PowerShell may save.
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
    anyhow::ensure!(!is_malformed, "it is not UTF-8 text");
    toml::from_str(&text).map_err(|error| {
        let before = text.bytes().take(error.span().map_or(0, |span| span.start));
        let line = 1 + before.filter(|&byte| byte == b'\n').count();
        anyhow!("line {line}: {}", error.message().chars().take(CAUSE_CHARS).collect::<String>())
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::Settings;

    fn open(bytes: &[u8]) -> (TomlFile<Settings>, String) {
        let (disk, mut complaints) = (crate::files::memory::disk(), Vec::new());
        disk.write("settings.toml".as_ref(), bytes).unwrap();
        let kept = TomlFile::open(disk, "settings.toml".into(), &mut complaints);
        (kept, complaints.iter().map(ToString::to_string).collect())
    }

    fn stored(file: &TomlFile<Settings>) -> String {
        String::from_utf8(file.disk.read(&file.path, FILE_BYTES).unwrap()).unwrap()
    }

    #[test]
    fn a_damaged_file_is_reported_with_its_line_and_never_written_over() {
        for (text, cause) in [
            ("zoom = 1\nminimap = maybe\n", "line 2"),
            ("\n\noutline-thickness = 9\n", "line 3: 9 is not from 0 to 8"),
            ("outline-colour = \"red\"\n", "line 1: write six hex digits"),
            ("[keys]\nexplore = \"Banana\"\n", "line 2"),
        ] {
            let (mut kept, complaint) = open(text.as_bytes());
            assert!(
                complaint.contains("settings.toml") && complaint.contains(cause),
                "{complaint}"
            );
            assert!(kept.change(|settings| settings.zoom = -1).is_err());
            assert_eq!((kept.value.zoom, stored(&kept)), (-1, text.into()));
        }
    }

    #[test]
    fn a_change_keeps_what_a_later_release_or_another_window_wrote_and_saves_no_flag() {
        let (mut kept, _) = open(b"");
        kept.disk.write(&kept.path, b"volume = 3\nzoom = 1\n").unwrap();
        kept.value.reduced_motion = true;
        kept.change(|settings| settings.minimap = false).unwrap();
        let text = stored(&kept);
        for line in ["volume = 3", "zoom = 1", "minimap = false", "reduced-motion = false"] {
            assert!(text.contains(line), "{text}");
        }
    }

    #[test]
    fn a_file_saved_by_notepad_reads_the_same() {
        let text = "\u{feff}name = \"Zoë\"\r\n";
        let wide = |unit: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(unit).collect();
        for bytes in [text.as_bytes().to_vec(), wide(u16::to_le_bytes), wide(u16::to_be_bytes)] {
            assert_eq!(open(&bytes).0.value.name.as_deref(), Some("Zoë"));
        }
    }
}
