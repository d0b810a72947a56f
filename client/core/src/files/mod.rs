//! What the game keeps between one start and the next.

mod chronicle;
mod history;
#[cfg(test)]
mod memory;
mod palettes;
mod settings;
mod toml_file;

pub use chronicle::{Chronicle, PastRun, Tally};
pub use history::{History, MUTED, SavedRun};
pub use palettes::Palettes;
pub use settings::{Colour, Settings};
pub use toml_file::TomlFile;

/// The thickest outline, in pixels of the art.
pub const THICKEST_OUTLINE: i32 = Settings::THICKEST;

/// The `name` in a pack's TOML.
pub fn pack_name(toml: Vec<u8>) -> anyhow::Result<String> {
    #[derive(serde::Deserialize)]
    struct Header {
        name: String,
    }
    Ok(toml_file::parse::<Header>(toml)?.name)
}
