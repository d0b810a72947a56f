//! Several real nodes on a real PostgreSQL, which each test has to itself.

mod copying;
mod crash_fixture;
mod cut_off;
mod database;
mod faults;
mod handover;
mod sharing;
mod upgrade;

use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::client::Client;
use crate::eventually;
use crate::process::{Home, Server, outcome};

/// On a crowded machine, no node must lose its dungeons unless a test means it to.
const STEADY: &str = "--lease-seconds 600";

struct Database {
    folder: TempDir,
    url: String,
}

impl Database {
    fn start() -> Self {
        Self::start_in(TempDir::new().unwrap(), &[])
    }

    fn start_in(folder: TempDir, settings: &[&str]) -> Self {
        let mut database = Self { folder, url: String::new() };
        // Without fsync it still loses nothing in a crash of its own, as opposed to the system's.
        let started = database.order("start", &[&["fsync=off"], settings].concat());
        database.url = started.unwrap().trim().to_owned() + "/postgres";
        database
    }

    fn order(&self, order: &str, values: &[&str]) -> Result<String, String> {
        let script = concat!(env!("CARGO_MANIFEST_DIR"), "/postgres");
        outcome(Command::new(script).arg(order).arg(self.folder.path()).args(values))
    }

    fn crash(&self) {
        self.order("stop", &["immediate"]).unwrap();
    }

    fn recover(&self) {
        self.order("start", &[]).unwrap();
    }

    fn sql(&self, sql: &str) -> String {
        self.order("sql", &[sql]).unwrap().trim().to_owned()
    }

    fn command(&self, home: &Home, flags: &str) -> Command {
        let mut command = home.command(flags);
        command.env_remove("DEEPWARREN_DATA").env("DEEPWARREN_DATABASE", &self.url);
        command
    }

    fn node(&self, flags: &str) -> Server {
        let home = Home::new();
        home.launch(&mut self.command(&home, flags))
    }

    /// With the built-in rules, and the flags that a crash fixture needs.
    fn plain_node(&self, home: &Home) -> Server {
        let mut command = home.plain_command(&format!("{STEADY} {}", crate::crash_fixture::FLAGS));
        home.launch(command.env("DEEPWARREN_DATABASE", &self.url))
    }

    /// They start together, and know of each other when this returns.
    fn nodes<const N: usize>(&self, flags: [&str; N]) -> [Server; N] {
        let nodes = std::thread::scope(|threads| {
            flags.map(|flags| threads.spawn(|| self.node(flags))).map(|it| it.join().unwrap())
        });
        nodes.iter().for_each(|node| await_nodes(node, N));
        nodes
    }

    fn admin(&self, order: &[&str]) -> Result<String, String> {
        outcome(self.command(&Home::new(), "admin").args(order))
    }
}

impl Drop for Database {
    fn drop(&mut self) {
        // It may be down already.
        let _ = self.order("stop", &["immediate"]);
    }
}

fn status(node: &Server) -> Value {
    node.get("/api/status").split_once("\r\n\r\n").unwrap().1.parse().unwrap()
}

fn await_nodes(node: &Server, count: usize) {
    eventually("the nodes met", || (status(node)["counts"]["nodes"] == count).then_some(()));
}

/// Asks until the answer is not `unavailable`, and returns that: a `view`, `redirect` or `error`.
fn ask_for(client: &mut Client, kind: &str, dungeon: &str) -> Value {
    eventually("the dungeon was available", || {
        client.request(kind, json!({"dungeon": dungeon}));
        let answer = client.find(|it| it["type"] == "view" || it["type"] == "redirect");
        (answer["code"] != "unavailable").then_some(answer)
    })
}

fn redirect_to(node: &Server) -> Value {
    json!({"type": "redirect", "url": node.url})
}
