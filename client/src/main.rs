//! The desktop game's command.

use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    match deepwarren::run(deepwarren::Options::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("deepwarren: {error:#}");
            ExitCode::FAILURE
        }
    }
}
