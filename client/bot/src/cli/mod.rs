//! The command line: one module for each subcommand.

mod load;
mod login;
mod play;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

const EXAMPLES: &str = "\
Examples:
  Watch a game:     deepwarren-bot play --show
  Help a friend:    deepwarren-bot play --server example.org --dungeon friday --strategy companion
  Load your server: deepwarren-bot load --players 100 --seconds 10

Each needs a running deepwarren-server. `deepwarren-bot help COMMAND` has more examples.";

/// What shells report for a program that Ctrl-C ended.
const INTERRUPTED: u8 = 130;

/// Bots that play Deepwarren through its public protocol.
#[derive(Debug, Parser)]
#[command(name = "deepwarren-bot", version, propagate_version = true, after_help = EXAMPLES)]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Play one game or many, and report how they ended
    #[command(after_help = play::EXAMPLES, display_name = "deepwarren-bot")]
    Play(play::Options),
    /// Put a crowd of players on a server, and measure how soon it answers
    #[command(after_help = load::EXAMPLES, display_name = "deepwarren-bot")]
    Load(load::Options),
}

impl Cli {
    pub async fn run(self) -> anyhow::Result<ExitCode> {
        match self.command {
            Command::Play(options) => play::run(&options).await,
            Command::Load(options) => load::run(options).await,
        }
    }
}
