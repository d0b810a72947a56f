//! The palettes on offer: the built-in ones, a folder's, and files that are named or dropped.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Context, bail};
use deepwarren_art::Palette;

use crate::input::wrapped;
use crate::shell::Disk;

/// No more are read from the folder, and a file beyond them takes the last one's place.
const PALETTES: usize = 128;
const EXTENSIONS: [&str; 5] = ["hex", "gpl", "pal", "txt", "png"];

pub struct Palettes {
    pub folder: PathBuf,
    disk: Rc<dyn Disk>,
    /// Each with the name or path that finds it again.
    all: Vec<(String, Palette)>,
    current: Option<usize>,
}

impl Palettes {
    /// Starts with none in use. Each bad file in the folder is a complaint.
    pub fn open(disk: Rc<dyn Disk>, complaints: &mut Vec<anyhow::Error>) -> Self {
        let folder = disk.config().join("palettes");
        let is_palette = |path: &PathBuf| {
            path.extension()
                .is_some_and(|it| EXTENSIONS.iter().any(|known| it.eq_ignore_ascii_case(known)))
        };
        let mut files: Vec<_> = disk.list(&folder).filter(is_palette).take(PALETTES).collect();
        files.sort();
        let all = Palette::built_in().iter().map(|it| (it.name().to_owned(), it.clone())).collect();
        let mut palettes = Self { folder, disk, all, current: None };
        complaints.extend(files.iter().filter_map(|file| palettes.load(file).err()));
        palettes.current = None;
        palettes
    }

    /// Takes up a palette by its name, `off`, or a file.
    pub fn choose(&mut self, choice: &Path) -> anyhow::Result<()> {
        let is = |name: &str| choice.as_os_str().eq_ignore_ascii_case(name);
        match self.all.iter().position(|(_, palette)| is(palette.name())) {
            None if !is("off") => return self.load(choice),
            found => self.current = found,
        }
        Ok(())
    }

    pub fn current(&self) -> Option<&Palette> {
        self.current.map(|index| &self.all[index].1)
    }

    /// What [`Self::choose`] needs to come back to the current one.
    pub fn choice(&self) -> &str {
        self.current.map_or("off", |index| &self.all[index].0)
    }

    /// Moves along the palettes, with off between the last and the first.
    pub fn shift(&mut self, step: i32) {
        let count = self.all.len();
        let next = wrapped(self.current.unwrap_or(count), step, count + 1);
        self.current = (next < count).then_some(next);
    }

    fn load(&mut self, path: &Path) -> anyhow::Result<()> {
        let palette = read(&*self.disk, path)
            .with_context(|| format!("cannot use the palette {}", path.display()))?;
        let source = self.disk.absolute(path)?.to_string_lossy().into_owned();
        self.all.retain(|(known, _)| *known != source);
        self.all.truncate(Palette::built_in().len() + PALETTES);
        self.current = Some(self.all.len());
        self.all.push((source, palette));
        Ok(())
    }
}

fn read(disk: &dyn Disk, path: &Path) -> anyhow::Result<Palette> {
    let bytes = match disk.read(path, Palette::MAX_FILE_BYTES) {
        Err(error) if error.kind() == ErrorKind::NotFound => {
            let names: Vec<_> = Palette::built_in().iter().map(Palette::name).collect();
            bail!("there is no such file, and the built-in palettes are {}", names.join(", "));
        }
        bytes => bytes?,
    };
    Ok(Palette::read(&path.file_stem().unwrap_or_default().to_string_lossy(), &bytes)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_cycle_holds_the_folders_palettes_and_off_and_a_bad_file_is_named_with_its_line() {
        let (disk, mut complaints) = (crate::files::memory::disk(), Vec::new());
        for (file, text) in [
            ("dusk.GPL", "GIMP Palette\n1 2 3 night\n"),
            ("typo.hex", "000000\nfffffg\n"),
            ("notes.md", "not a palette"),
        ] {
            disk.write(&disk.config().join("palettes").join(file), text.as_bytes()).unwrap();
        }
        let mut palettes = Palettes::open(disk, &mut complaints);
        let [complaint] = &complaints[..] else { panic!("{complaints:?}") };
        assert!(format!("{complaint:#}").contains("typo.hex: line 2"), "{complaint:#}");
        palettes.choose(Path::new("Dusk")).unwrap();
        let names = [(); 3].map(|()| {
            let name = palettes.current().map_or("off", Palette::name).to_owned();
            palettes.shift(1);
            name
        });
        assert_eq!(names, ["dusk", "off", "grey"]);
    }
}
