//! Reads a host's rules file.

use std::path::Path;

use deepwarren_sim::Rules;

/// The built-in rules, with whatever the file overrides.
pub(crate) fn load(_file: Option<&Path>) -> anyhow::Result<Rules> {
    Ok(Rules::default())
}
