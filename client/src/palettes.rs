//! The palettes that a key cycles through, and reading the one that `--palette` names.

use std::fs::File;
use std::io::{ErrorKind, Read};
use std::path::Path;

use anyhow::{Context, bail};
use deepwarren_art::Palette;

/// Room for the most colours that a palette holds, each with a long comment.
const FILE_BYTES: u64 = 256 * 1024;

pub struct Palettes {
    all: Vec<Palette>,
    /// One past the last means off.
    current: usize,
}

impl Palettes {
    /// The built-in palettes, and the one in a file if `choice` is not one of their names.
    pub fn starting_with(choice: Option<&Path>) -> anyhow::Result<Self> {
        let mut all = Palette::built_in().to_vec();
        let is = |name: &str| choice.is_some_and(|it| it.as_os_str().eq_ignore_ascii_case(name));
        let current = all.iter().position(|palette| is(palette.name())).unwrap_or(all.len());
        if let Some(path) = choice.filter(|_| current == all.len() && !is("off")) {
            let context = || format!("cannot use the palette {}", path.display());
            all.push(read(path).with_context(context)?);
        }
        Ok(Self { all, current })
    }

    pub fn current(&self) -> Option<&Palette> {
        self.all.get(self.current)
    }

    pub fn advance(&mut self) {
        self.current = (self.current + 1) % (self.all.len() + 1);
    }
}

fn read(path: &Path) -> anyhow::Result<Palette> {
    let file = match File::open(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => {
            let names: Vec<_> = Palette::built_in().iter().map(Palette::name).collect();
            bail!("there is no such file, and the built-in palettes are {}", names.join(", "));
        }
        file => file?,
    };
    let mut bytes = Vec::new();
    if file.take(FILE_BYTES + 1).read_to_end(&mut bytes)? as u64 > FILE_BYTES {
        bail!("it is larger than {} KiB; a palette is a short text file", FILE_BYTES / 1024);
    }
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    Ok(Palette::parse(&name, &decode(&bytes))?)
}

/// Notepad and PowerShell may save UTF-16. Colours are ASCII, so bad UTF-8 only mars a comment.
fn decode(bytes: &[u8]) -> String {
    let unit = match bytes {
        [0xff, 0xfe, ..] => u16::from_le_bytes,
        [0xfe, 0xff, ..] => u16::from_be_bytes,
        _ => return String::from_utf8_lossy(bytes).into_owned(),
    };
    String::from_utf16_lossy(&bytes.as_chunks().0.iter().copied().map(unit).collect::<Vec<_>>())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_cycle_goes_through_every_palette_and_off() {
        let mut palettes = Palettes::starting_with(Some(Path::new("Sepia"))).unwrap();
        let names = [(); 5].map(|()| {
            let name = palettes.current().map_or("off", Palette::name).to_owned();
            palettes.advance();
            name
        });
        assert_eq!(names, ["sepia", "gameboy", "off", "grey", "sepia"]);
    }

    #[test]
    fn utf_16_of_either_byte_order_reads_as_the_same_text() {
        let text = "\u{feff}8bac0f\r\n";
        for bytes in [u16::to_le_bytes, u16::to_be_bytes] {
            assert_eq!(decode(&text.encode_utf16().flat_map(bytes).collect::<Vec<_>>()), text);
        }
    }
}
