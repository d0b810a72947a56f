//! Reads a host's rules file.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, anyhow, ensure};
use deepwarren_sim::Rules;
use encoding_rs::UTF_8;

/// Many times the built-in file, comments and all.
const MOST_KIB: u64 = 256;

/// The built-in rules, with whatever the file overrides.
pub(crate) fn load(file: Option<&Path>) -> anyhow::Result<Rules> {
    let Some(file) = file else { return Ok(Rules::default()) };
    let name = file.display();
    let text = read_text(file).with_context(|| format!("cannot read the rules file {name}"))?;
    Rules::with_overrides(&text).map_err(|error| anyhow!("{name}, {error}"))
}

fn read_text(file: &Path) -> anyhow::Result<String> {
    let mut bytes = Vec::new();
    File::open(file)?.take(MOST_KIB * 1024 + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= MOST_KIB * 1024, "it is larger than {MOST_KIB} KiB");
    // A byte-order mark switches this to UTF-16, which is what PowerShell's `>` writes. Every key is
    // ASCII, so bytes of some other code page are harmless in comments and refused elsewhere.
    let (text, ..) = UTF_8.decode(&bytes);
    ensure!(!text.contains('\0'), "it is not UTF-8 text: save it as UTF-8");
    Ok(text.into_owned())
}
