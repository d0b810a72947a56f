//! The authoritative server of Deepwarren, a co-op roguelike.

mod cli;
mod rules_file;

#[doc(hidden)]
pub use cli::run_command_line;
