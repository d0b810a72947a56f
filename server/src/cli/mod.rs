//! The command line: hosting, and the commands beside it.

mod copy;
mod map;
mod pack;
mod serve;

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::admin::{self, Order};
use crate::config::{Settings, settings_file};
use crate::storage::DataFolder;

const EXAMPLES: &str = "\
Each setting is also a key of the --config file, and a variable such as DEEPWARREN_ROUND_SECONDS.

Examples:
  deepwarren-server                          Host for this machine
  deepwarren-server --listen 0.0.0.0:7777    Host for the network
  deepwarren-server --pack rats              Offer a mod too
  deepwarren-server config > server.toml     Start a settings file
  deepwarren-server admin list               See who is playing
  deepwarren-server map --seed 42            Print a floor
  deepwarren-server --database postgres://deepwarren@db/deepwarren
                                             Host as one node of a cluster";

const ADMIN_EXAMPLES: &str = "\
Examples:
  deepwarren-server admin list
  deepwarren-server admin ban Mallory --config server.toml
  deepwarren-server admin announce \"Restarting at noon\"";
const COPY_EXAMPLES: &str = "\
Example:
  deepwarren-server copy --data old --database postgres://deepwarren@db/deepwarren";
const PACK_EXAMPLES: &str = "\
Examples:
  deepwarren-server pack export classic mine
  deepwarren-server pack check mine
  deepwarren-server --pack mine";
const MAP_EXAMPLES: &str = "\
Examples:
  deepwarren-server map --seed friday --depth 3
  deepwarren-server map --seed 1 --count 12 --out sheet.png
  deepwarren-server map --rules ours.toml --check --count 1000";

/// Hosts Deepwarren, a co-op roguelike that stays turn-based
#[derive(Parser)]
#[command(name = "deepwarren-server", version, after_help = EXAMPLES)]
#[command(args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    config: Config,
    #[command(flatten)]
    settings: Settings,
}

#[derive(clap::Args)]
struct Config {
    /// A TOML file of settings
    #[arg(long, value_name = "FILE", env = "DEEPWARREN_CONFIG", hide_env = true)]
    config: Option<PathBuf>,
}

#[derive(Subcommand)]
enum Command {
    /// Give an order to a running server
    #[command(mut_arg("config", |arg| arg.global(true)), after_help = ADMIN_EXAMPLES)]
    Admin {
        #[command(flatten)]
        config: Config,
        /// The server's data folder
        #[arg(long, value_name = "DIR", global = true)]
        data: Option<PathBuf>,
        /// The cluster's database
        #[arg(long, value_name = "URL", global = true, conflicts_with = "data")]
        database: Option<String>,
        #[command(subcommand)]
        order: Order,
    },
    /// Copy a stopped server's data into an empty PostgreSQL database, for a cluster
    #[command(after_help = COPY_EXAMPLES)]
    Copy {
        /// The server's data folder; by default, the one in the platform's data directory
        #[arg(long, value_name = "DIR", env = "DEEPWARREN_DATA", hide_env = true)]
        data: Option<PathBuf>,
        /// The database, such as postgres://USER:PASSWORD@HOST/NAME
        #[arg(long, value_name = "URL", env = "DEEPWARREN_DATABASE", hide_env = true)]
        database: String,
    },
    /// Print a settings file, with every default explained
    Config,
    /// Print or draw the floors that seeds give
    #[command(after_help = MAP_EXAMPLES)]
    Map(map::MapArgs),
    /// Check a pack of your own, or write a built-in one out
    #[command(subcommand, after_help = PACK_EXAMPLES)]
    Pack(pack::PackCommand),
    /// Print the numbers of classic that --rules can change, with their comments
    Rules,
}

/// Runs the program. It is public only for the binary's sake.
pub fn run_command_line() -> ExitCode {
    if let Err(error) = run() {
        eprintln!("error: {error:#}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

fn run() -> anyhow::Result<()> {
    let cli = parse(settings_file::with_variables(Cli::command()));
    match cli.command {
        None => serve::run(settings(&cli.config)?),
        Some(Command::Admin { config, data, database, mut order }) => {
            if let Order::Backup { file } = &mut order {
                *file = std::path::absolute(&*file)?;
            }
            let (data, database) = match (data, database) {
                (None, None) => settings(&config).map(|it| (it.data, it.database))?,
                given => given,
            };
            let answer = match database {
                Some(url) => admin::send_to_cluster(&url, order),
                None => admin::send(&data.unwrap_or_default(), order),
            };
            print(&(answer? + "\n"))
        }
        Some(Command::Copy { data, database }) => {
            print(&copy::run(&data.map_or_else(DataFolder::usual_path, Ok)?, &database)?)
        }
        Some(Command::Config) => print(&settings_file::commented_default()),
        Some(Command::Map(args)) => map::run(&args),
        Some(Command::Pack(command)) => print(&pack::run(&command)?),
        Some(Command::Rules) => print(deepwarren_sim::Rules::BUILT_IN),
    }
}

fn parse(command: clap::Command) -> Cli {
    Cli::from_arg_matches(&command.get_matches()).unwrap_or_else(|error| error.exit())
}

/// Flags, then variables, then the file, then the defaults.
fn settings(config: &Config) -> anyhow::Result<Settings> {
    let mut command = settings_file::with_variables(Cli::command());
    if let Some(path) = &config.config {
        command = settings_file::with_file(command, path)?;
    }
    let mut settings = parse(command).settings;
    if settings.data.is_none() && settings.database.is_none() {
        settings.data = Some(DataFolder::usual_path()?);
    }
    Ok(settings)
}

/// A reader that has had enough, as `head` does, is no failure.
fn print(text: &str) -> anyhow::Result<()> {
    match std::io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}
