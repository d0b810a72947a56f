//! The `deepwarren-bot` program.

mod cli;

use std::process::ExitCode;

use clap::Parser;

/// Under `load`, the system's allocator would take 7 % of the time.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

// Bots mostly wait for the server, so one thread keeps up and leaves the other cores to it.
#[tokio::main(flavor = "current_thread")]
async fn main() -> ExitCode {
    cli::Cli::parse().run().await.unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::FAILURE
    })
}
