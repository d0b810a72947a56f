//! Runs the programs in a scratch folder, with nothing of this user's environment.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::Arc;

use tempfile::TempDir;

use crate::{PATIENCE, eventually};

/// Heroes who idle through a test must outlive it, and nothing may fall due by itself.
const CALM: [(&str, &str); 4] = [
    ("DEEPWARREN_RULES", "sturdy.toml"),
    ("DEEPWARREN_HEADER_SECONDS", "600"),
    ("DEEPWARREN_HELLO_SECONDS", "600"),
    ("DEEPWARREN_HEARTBEAT_SECONDS", "600"),
];

/// A scratch folder: the programs' home and working directory.
#[derive(Clone)]
pub struct Home(Arc<TempDir>);

impl Home {
    pub fn new() -> Self {
        let home = Self(Arc::new(TempDir::new().unwrap()));
        home.write("sturdy.toml", "[hero]\nhealth = 1000\ndefense = 1000\n");
        home
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    pub fn program(&self, name: &str) -> Command {
        let tests = std::env::current_exe().unwrap();
        let program = tests.ancestors().nth(2).unwrap().join(name);
        assert!(program.exists(), "{name} is not built: run these tests with tests/run");
        let mut command = Command::new(program);
        command.current_dir(self.0.path()).env_clear().stdin(Stdio::null());
        command.env("HOME", self.0.path()).env("XDG_DATA_HOME", self.path("share"));
        command
    }

    /// The server program with its own defaults, on a free port.
    pub fn plain_command(&self, flags: &str) -> Command {
        let mut command = self.program("deepwarren-server");
        command.env("DEEPWARREN_LISTEN", "127.0.0.1:0").args(flags.split_whitespace());
        command
    }

    /// Like `plain_command`, with the data in `data` and calmer defaults.
    pub fn command(&self, flags: &str) -> Command {
        let mut command = self.plain_command(flags);
        command.env("DEEPWARREN_DATA", "data").envs(CALM);
        command
    }

    pub fn serve(&self, flags: &str) -> Server {
        self.launch(&mut self.command(flags))
    }

    pub fn launch(&self, command: &mut Command) -> Server {
        let log = self.path("log");
        let command = command.stdout(Stdio::piped()).stderr(File::create(&log).unwrap());
        let mut child = Running(command.spawn().unwrap());
        let mut line = String::new();
        BufReader::new(child.0.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        let url = line.split_whitespace().find(|word| word.ends_with("/ws"));
        let url = url.unwrap_or_else(|| panic!("no URL: {}", fs::read_to_string(log).unwrap()));
        let address = url.split('/').nth(2).unwrap().parse().unwrap();
        Server { child, url: url.to_owned(), address, home: self.clone() }
    }

    pub fn database(&self) -> rusqlite::Connection {
        rusqlite::Connection::open(self.path("data/deepwarren.db")).unwrap()
    }
}

/// What a program prints if it succeeds, or else what it complains of.
pub fn outcome(command: &mut Command) -> Result<String, String> {
    let mut child = Running(command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap());
    let status = eventually("the program ended", || child.0.try_wait().unwrap());
    assert!(matches!(status.code(), Some(0..=2)), "it crashed: {status}");
    if status.success() {
        Ok(std::io::read_to_string(child.0.stdout.take().unwrap()).unwrap())
    } else {
        Err(std::io::read_to_string(child.0.stderr.take().unwrap()).unwrap())
    }
}

/// Dropping it is `kill -9`.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub struct Server {
    child: Running,
    pub url: String,
    pub address: SocketAddr,
    pub home: Home,
}

impl Server {
    pub fn start(flags: &str) -> Self {
        Home::new().serve(flags)
    }

    pub fn id(&self) -> u32 {
        self.child.0.id()
    }

    pub fn signal(&self, name: &str) {
        let signal = format!("kill -{name} {}", self.id());
        assert!(Command::new("sh").args(["-c", &signal]).status().unwrap().success());
    }

    /// Sends SIGTERM, and expects a clean exit.
    pub fn stop(mut self) -> Home {
        self.signal("TERM");
        let status = eventually("the server stopped", || self.child.0.try_wait().unwrap());
        assert!(status.success(), "{status}: {}", self.log());
        self.home
    }

    pub fn kill(self) -> Home {
        self.home
    }

    pub fn log(&self) -> String {
        fs::read_to_string(self.home.path("log")).unwrap()
    }

    pub fn admin(&self, order: &[&str]) -> Result<String, String> {
        outcome(self.home.command("admin").args(order))
    }

    pub fn socket(&self) -> TcpStream {
        let socket = TcpStream::connect(self.address).unwrap();
        socket.set_nodelay(true).unwrap();
        socket.set_read_timeout(Some(PATIENCE)).unwrap();
        socket.set_write_timeout(Some(PATIENCE)).unwrap();
        socket
    }

    /// The whole response, from its status line.
    pub fn get(&self, path: &str) -> String {
        self.get_with(path, "")
    }

    /// Each of `headers` ends its own line.
    pub fn get_with(&self, path: &str, headers: &str) -> String {
        let (mut socket, mut response) = (self.socket(), String::new());
        let request =
            format!("GET {path} HTTP/1.1\r\nHost: localhost\r\n{headers}Connection: close\r\n\r\n");
        socket.write_all(request.as_bytes()).unwrap();
        socket.read_to_string(&mut response).unwrap();
        response
    }

    pub fn metric(&self, name: &str) -> u64 {
        let (all, name) = (self.get("/metrics"), format!("deepwarren_{name} "));
        let value = all.lines().find_map(|line| line.strip_prefix(&name));
        value.unwrap_or_else(|| panic!("no {name} in {all}")).parse().unwrap()
    }

    #[track_caller]
    pub fn await_metric(&self, name: &str, value: u64) {
        eventually(&format!("{name} was {value}"), || (self.metric(name) == value).then_some(()));
    }
}
