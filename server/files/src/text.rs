//! Reads a file that a host wrote, however its editor saved it.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::ensure;
use encoding_rs::UTF_8;

/// About three times the largest built-in pack, and far more than any paint program makes of a sprite.
const MOST_KIB: u64 = 256;

/// The text of a file of up to 256 KiB, in UTF-8 or with a byte-order mark.
pub fn read_text(file: &Path) -> anyhow::Result<String> {
    let bytes = read_bytes(file)?;
    // A byte-order mark switches this to UTF-16, which is what PowerShell's `>` writes. Every key is
    // ASCII, so bytes of some other code page are harmless in comments and refused elsewhere.
    let (text, ..) = UTF_8.decode(&bytes);
    ensure!(!text.contains('\0'), "it is not UTF-8 text: save it as UTF-8");
    Ok(text.into_owned())
}

pub(crate) fn read_bytes(file: &Path) -> anyhow::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(file)?.take(MOST_KIB * 1024 + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= MOST_KIB * 1024, "it is larger than {MOST_KIB} KiB");
    Ok(bytes)
}
