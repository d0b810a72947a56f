//! The real server, on a free loopback port.

use crate::Options;
use crate::database::Database;
use crate::process::Process;

pub struct Server {
    // First, so that it has stopped before its folder goes.
    pub process: Process,
    pub url: String,
    pub database: Database,
}

impl Server {
    pub fn start(options: &Options) -> anyhow::Result<Self> {
        let database = match &options.database {
            Some(url) => Database::Postgres(url.clone()),
            None => Database::Sqlite(tempfile::tempdir()?),
        };
        let mut command = options.program("deepwarren-server")?;
        command.args(["--listen", "127.0.0.1:0", "--max-heroes", "32"]).env("RUST_LOG", "warn");
        // A dungeon stays in memory for a while after its players have vanished.
        command.args(["--max-dungeons", "100000"]);
        match &database {
            Database::Sqlite(folder) => command.arg("--data").arg(folder.path()),
            Database::Postgres(url) => command.args(["--database", url]),
        };
        let (process, url) = Process::serve(&mut command)?;
        Ok(Self { process, url, database })
    }
}
