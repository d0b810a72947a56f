//! Measures the real server under the real load generator, beside a bare websocket server.

mod bare;
mod database;
mod load;
mod process;
mod scenarios;
mod server;
mod table;

use std::path::PathBuf;
use std::process::{Command, ExitCode};

use anyhow::{Context, ensure};
use clap::{Parser, value_parser};

use scenarios::Scenario;

/// The real server's allocator, so that the bare one is tuned no less.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Enough for both ends of the largest crowd.
const OPEN_FILES: u64 = 65_536;

/// Measures the server under `deepwarren-bot load`, on loopback. It reads /proc, so it needs Linux.
#[derive(Parser)]
#[command(name = "deepwarren-bench", version)]
struct Options {
    /// What to measure
    #[arg(value_name = "SCENARIO", default_values = ["cost", "warren", "crowd", "party", "practice"])]
    scenarios: Vec<Scenario>,
    /// The length of each measured window [default: 60; 20 for party and practice; 180 for
    /// postgres; 1800 for soak]
    #[arg(long, value_name = "S", value_parser = value_parser!(u32).range(1..=86_400))]
    seconds: Option<u32>,
    /// The number of players, in place of the scenario's own
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=8000))]
    players: Option<u32>,
    /// The folder with deepwarren-server and deepwarren-bot [default: this program's own]
    #[arg(long, value_name = "DIR")]
    programs: Option<PathBuf>,
    /// Run the server on this PostgreSQL database, in place of a temporary data folder
    #[arg(long, value_name = "URL")]
    database: Option<String>,
    /// Be the bare server, and answer with messages of this size
    #[arg(long, value_name = "BYTES", hide = true)]
    bare: Option<usize>,
}

impl Options {
    fn program(&self, name: &str) -> anyhow::Result<Command> {
        let path = match &self.programs {
            Some(folder) => folder.join(name),
            None => std::env::current_exe()?.with_file_name(name),
        };
        ensure!(path.is_file(), "there is no {}; tests/bench/run builds it", path.display());
        let mut command = Command::new(path);
        // Settings meant for another server must not reach this one.
        for (name, _) in std::env::vars_os() {
            if name.to_string_lossy().starts_with("DEEPWARREN_") {
                command.env_remove(name);
            }
        }
        Ok(command)
    }

    fn run(&self) -> anyhow::Result<()> {
        rlimit::increase_nofile_limit(OPEN_FILES).context("cannot raise the limit on files")?;
        if let Some(bytes) = self.bare {
            return bare::serve(bytes);
        }
        outlive_ctrl_c()?;
        self.scenarios.iter().try_for_each(|scenario| scenario.run(self))
    }
}

/// Ctrl-C reaches the programs too. Their end fails the scenario, which then removes its folder.
fn outlive_ctrl_c() -> anyhow::Result<()> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_io().build()?;
    // The first poll installs a handler, and that is never taken away.
    runtime.block_on(async { futures_util::FutureExt::now_or_never(tokio::signal::ctrl_c()) });
    Ok(())
}

fn main() -> ExitCode {
    match Options::parse().run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
