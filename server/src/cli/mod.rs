//! The command line: hosting, and the commands beside it.

mod map;
mod rules;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

#[derive(Parser)]
#[command(name = "deepwarren-server", version, about)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Print or draw the floors that seeds give
    Map(map::MapArgs),
    /// Print the built-in rules, with their comments
    Rules,
}

/// Runs the program. It is public only for the binary's sake.
pub fn run_command_line() -> ExitCode {
    let result = match Cli::parse().command {
        Command::Map(args) => map::run(&args),
        Command::Rules => rules::run(),
    };
    if let Err(error) = result {
        eprintln!("error: {error:#}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}
