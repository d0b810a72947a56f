//! The real server, on a free loopback port.

use std::io::{Read, Write};
use std::net::TcpStream;

use anyhow::Context;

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

    /// What its finished runs take on disk, for each action that it has ever had. None in PostgreSQL.
    pub fn stored_bytes_per_action(&self) -> anyhow::Result<Option<f64>> {
        // Runs are placed on the leaderboards when somebody looks.
        self.get("/api/status")?;
        let metrics = self.get("/metrics")?;
        let line = metrics.lines().find_map(|it| it.strip_prefix("deepwarren_actions_total "));
        let actions: f64 = line.context("it counts no actions")?.parse()?;
        Ok(self.database.lasting_bytes()?.map(|bytes| bytes / actions))
    }

    fn get(&self, path: &str) -> anyhow::Result<String> {
        let address = self.url.split('/').nth(2).context("its URL has no host")?;
        let (mut socket, mut answer) = (TcpStream::connect(address)?, String::new());
        write!(socket, "GET {path} HTTP/1.0\r\nHost: {address}\r\n\r\n")?;
        socket.read_to_string(&mut answer)?;
        Ok(answer)
    }
}
