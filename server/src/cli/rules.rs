//! The `rules` command: prints the built-in rules, as a start for a host's own.

use std::io::{self, Write};

use deepwarren_sim::Rules;

pub(crate) fn run() -> anyhow::Result<()> {
    match io::stdout().write_all(Rules::BUILT_IN.as_bytes()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}
