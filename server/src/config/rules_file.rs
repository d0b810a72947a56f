//! Reads a host's rules file.

use std::path::Path;

use anyhow::{Context, anyhow};
use deepwarren_files::read_text;
use deepwarren_sim::Rules;

/// The built-in rules, with whatever the file overrides.
pub(crate) fn load(file: Option<&Path>) -> anyhow::Result<Rules> {
    let Some(file) = file else { return Ok(Rules::default()) };
    let name = file.display();
    let text = read_text(file).with_context(|| format!("cannot read the rules file {name}"))?;
    Rules::with_overrides(&text).map_err(|error| anyhow!("{name}, {error}"))
}
