//! The command line: one module for each subcommand.

mod login;
mod play;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Bots that play Deepwarren through its public protocol.
#[derive(Debug, Parser)]
#[command(name = "deepwarren-bot", version, propagate_version = true, after_help = play::EXAMPLES)]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Play one game or many, and report how they ended
    #[command(after_help = play::EXAMPLES, display_name = "deepwarren-bot")]
    Play(play::Options),
}

impl Cli {
    pub async fn run(self) -> anyhow::Result<ExitCode> {
        match self.command {
            Command::Play(options) => play::run(&options).await,
        }
    }
}
