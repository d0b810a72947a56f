//! Reads a pack's TOML, and the sprites that it names.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, anyhow, ensure};
use deepwarren_art::{ABILITIES, CLASSES, CREATURES, GROUNDS, ITEMS, STATUSES, Sprite, TRAPS};
use deepwarren_sim::{Pack, PackArt};

use crate::text::{read_bytes, read_text};

/// What a pack's folder calls its TOML.
pub const PACK_FILE: &str = "pack.toml";
/// The pack in a TOML file, or in a folder with a [`PACK_FILE`]. It may extend one of `bases`.
pub fn read_pack(path: &Path, bases: &[Arc<Pack>]) -> anyhow::Result<Pack> {
    let file = if path.is_dir() { path.join(PACK_FILE) } else { path.to_owned() };
    let name = file.display();
    let text = read_text(&file).with_context(|| format!("cannot read the pack {name}"))?;
    let folder = Folder(file.with_file_name(".").canonicalize()?);
    Pack::read(&text, bases, &folder).map_err(|error| anyhow!("{name}, {error}"))
}

/// The folder of a pack's TOML.
struct Folder(PathBuf);

impl Folder {
    fn read_sprite(&self, path: &str) -> anyhow::Result<String> {
        let file = self.0.join(path.replace('\\', "/")).canonicalize()?;
        // Players get the picture, so a pack from a stranger must not reach the host's own files.
        ensure!(file.starts_with(&self.0), "it is outside the pack's folder");
        ensure!(file.is_file(), "it is not a file");
        // Written afresh, so that only its pixels are stored and sent.
        Ok(Sprite::to_base64(&Sprite::read_png(&read_bytes(&file)?)?))
    }
}

impl PackArt for Folder {
    fn sprite(&self, path: &str) -> Result<String, String> {
        self.read_sprite(path).map_err(|cause| cause.to_string())
    }

    fn check_look(&self, section: &str, look: &str) -> Result<(), String> {
        let drawings = match section {
            "monsters" => CREATURES.to_vec(),
            "classes" => CLASSES.to_vec(),
            "abilities" => ABILITIES.to_vec(),
            "statuses" => STATUSES.to_vec(),
            "grounds" => GROUNDS.to_vec(),
            "traps" => TRAPS.to_vec(),
            "missiles" => [ITEMS, &["arrow"]].concat(),
            _ => ITEMS.to_vec(),
        };
        let why = || format!("it must be one of the built-in drawings: {}", drawings.join(", "));
        drawings.contains(&look).then_some(()).ok_or_else(why)
    }
}
