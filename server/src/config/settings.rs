//! Everything that a host can set. This one table gives the flags, the environment variables, the
//! keys of the settings file, the defaults and their documentation.

use std::fmt;
use std::net::{IpAddr, SocketAddr};
use std::path::PathBuf;
use std::time::Duration;

use axum::http::Uri;
use clap::builder::{BoolishValueParser, RangedU64ValueParser};
use clap::{ArgAction, Args, Command, FromArgMatches};
use deepwarren_protocol::limits;
use ipnet::IpNet;

use crate::primitives::secret::{hash_secret, hash_token};

/// How a server runs. Start from [`Settings::default`], which keeps nothing on disk.
#[derive(Clone, PartialEq, Args)]
#[command(about = None, long_about = None)]
#[non_exhaustive]
pub struct Settings {
    /// The address and port to listen on. 0.0.0.0:7777 lets other machines in; port 0 picks a free one
    #[arg(long, value_name = "ADDR", default_value = "127.0.0.1:7777", value_parser = address)]
    pub listen: SocketAddr,
    /// The folder for names and saved games; by default, in the platform's data directory
    #[arg(long, value_name = "DIR")]
    pub data: Option<PathBuf>,
    /// A TOML file that overrides some numbers of the classic pack, for new dungeons
    #[arg(long, value_name = "FILE")]
    pub rules: Option<PathBuf>,
    /// One more pack to offer: a TOML file, or a folder with a pack.toml. Repeat it for several
    #[arg(long, value_name = "PATH")]
    pub pack: Vec<PathBuf>,
    /// How long a round in danger awaits the undecided, and a dropped connection its player
    #[arg(long = "round-seconds", value_name = "N", default_value = "10", value_parser = seconds)]
    pub round_time: Duration,
    /// The most heroes in one dungeon, up to 32
    #[arg(long, value_name = "N", default_value_t = 8, value_parser = count(1, limits::HEROES))]
    pub max_heroes: usize,
    /// Whether players and bots may start practice dungeons
    #[arg(long, value_name = "BOOL", default_value_t = true, action = ArgAction::Set)]
    #[arg(value_parser = BoolishValueParser::new(), hide_possible_values = true)]
    pub practice: bool,
    /// Whether the Join page of games on the local network lists this server, if they can reach it
    #[arg(long, value_name = "BOOL", default_value_t = true, action = ArgAction::Set)]
    #[arg(value_parser = BoolishValueParser::new(), hide_possible_values = true)]
    pub local_network: bool,
    /// How logs are written to standard error: text or json. RUST_LOG sets their level
    #[arg(long, value_name = "FORMAT", default_value = "text", value_parser = log_format)]
    pub(crate) log_format: LogFormat,

    /// A password that everyone must give
    #[arg(long, value_name = "TEXT", help_heading = "Who gets in")]
    pub password: Option<String>,
    /// A secret of 16 characters or more, which /metrics then needs as a bearer token
    #[arg(long, value_name = "TEXT", help_heading = "Who gets in")]
    pub metrics_token: Option<String>,
    /// A PEM certificate chain; with tls-key, the server speaks wss://
    #[arg(long, value_name = "FILE", help_heading = "Who gets in")]
    pub tls_cert: Option<PathBuf>,
    /// The PEM private key of that certificate
    #[arg(long, value_name = "FILE", help_heading = "Who gets in")]
    pub tls_key: Option<PathBuf>,
    /// The addresses or networks of reverse proxies, whose X-Forwarded-For is believed
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = network)]
    #[arg(help_heading = "Who gets in")]
    pub trusted_proxies: Vec<IpNet>,
    /// Web pages, beside the server's own, that may open a socket, such as https://example.org; or *
    #[arg(long, value_name = "LIST", value_delimiter = ',', help_heading = "Who gets in")]
    pub allowed_origins: Vec<String>,

    /// Whether every write waits for the disk, so that not even a power cut loses a move
    #[arg(long, value_name = "BOOL", default_value_t = false, action = ArgAction::Set)]
    #[arg(value_parser = BoolishValueParser::new(), hide_possible_values = true)]
    #[arg(help_heading = "Storage")]
    pub fsync: bool,
    /// Days after its last visit that a guest is forgotten, with dungeons that nobody else is in
    #[arg(long, value_name = "N", default_value_t = 7, value_parser = count(1, 36_500))]
    #[arg(help_heading = "Storage")]
    pub guest_days: usize,
    /// Days that a finished run is kept
    #[arg(long, value_name = "N", default_value_t = 30, value_parser = count(1, 36_500))]
    #[arg(help_heading = "Storage")]
    pub finished_run_days: usize,
    /// The size in MiB past which the oldest replays are dropped. Names and unfinished runs never are
    #[arg(long, value_name = "N", default_value_t = 10_240, value_parser = count(1, 1 << 30))]
    #[arg(help_heading = "Storage")]
    pub max_database_mib: usize,

    /// A PostgreSQL URL, in place of data: servers that share one act as one
    #[arg(long, value_name = "URL", hide_default_value = true, help_heading = "Clusters")]
    pub database: Option<String>,
    /// Where players reach this server, for the links that it prints and for redirects from other nodes; by default, the address that it listens on
    #[arg(long, value_name = "URL", value_parser = socket_url, help_heading = "Clusters")]
    pub advertise: Option<String>,
    /// How long this node may be silent before the others take its dungeons
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = count(2, 3600))]
    #[arg(help_heading = "Clusters")]
    pub lease_seconds: usize,

    /// Connections at once
    #[arg(long, value_name = "N", default_value_t = 10_000, value_parser = count(1, MOST))]
    #[arg(help_heading = "Limits")]
    pub max_connections: usize,
    /// Dungeons in memory at once
    #[arg(long, value_name = "N", default_value_t = 10_000, value_parser = count(1, MOST))]
    #[arg(help_heading = "Limits")]
    pub max_dungeons: usize,
    /// The largest message from a client
    #[arg(long, value_name = "N", default_value_t = limits::MESSAGE_BYTES)]
    #[arg(value_parser = count(1024, 1 << 20), help_heading = "Limits")]
    pub message_bytes: usize,
    /// Messages a second on one connection; play in practice dungeons is not counted
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = count(1, MOST))]
    #[arg(help_heading = "Limits")]
    pub messages_per_second: usize,
    /// The longest chat line
    #[arg(long, value_name = "N", default_value_t = limits::CHAT_CHARS)]
    #[arg(value_parser = count(1, 4000), help_heading = "Limits")]
    pub chat_chars: usize,
    /// New heroes an hour in one stored dungeon from one address, loopback included
    #[arg(long, value_name = "N", default_value_t = 120, value_parser = count(1, MOST))]
    #[arg(help_heading = "Limits")]
    pub heroes_per_hour: usize,
    /// Chat lines, pings, leads, watches and replays a minute for one name, of which a sixth may come at once
    #[arg(long, value_name = "N", default_value_t = 60, value_parser = count(1, MOST))]
    #[arg(help_heading = "Limits")]
    pub chats_per_minute: usize,
    /// Unsent bytes at which a client that does not keep up is closed
    #[arg(long, value_name = "N", default_value_t = 1 << 20)]
    #[arg(value_parser = count(1 << 18, 1 << 28), help_heading = "Limits")]
    pub outbox_bytes: usize,

    /// Connections at once from one address
    #[arg(long, value_name = "N", default_value_t = 64, value_parser = count(1, MOST))]
    #[arg(help_heading = BY_ADDRESS)]
    pub connections_per_address: usize,
    /// New names and guests an hour from one address
    #[arg(long, value_name = "N", default_value_t = 120, value_parser = count(1, MOST))]
    #[arg(help_heading = BY_ADDRESS)]
    pub names_per_hour: usize,
    /// New stored dungeons an hour from one address
    #[arg(long, value_name = "N", default_value_t = 120, value_parser = count(1, MOST))]
    #[arg(help_heading = BY_ADDRESS)]
    pub dungeons_per_hour: usize,
    /// Wrong passwords and keys a minute from one address; each is also answered a second late
    #[arg(long, value_name = "N", default_value_t = 6, value_parser = count(1, MOST))]
    #[arg(help_heading = BY_ADDRESS)]
    pub guesses_per_minute: usize,

    /// The time allowed for a TLS handshake, and again for HTTP headers
    #[arg(long = "header-seconds", value_name = "N", default_value = "10", value_parser = seconds)]
    #[arg(help_heading = "Deadlines")]
    pub header_time: Duration,
    /// The time allowed for hello
    #[arg(long = "hello-seconds", value_name = "N", default_value = "10", value_parser = seconds)]
    #[arg(help_heading = "Deadlines")]
    pub hello_time: Duration,
    /// The time allowed for a client to take what is sent to it
    #[arg(long = "write-seconds", value_name = "N", default_value = "20", value_parser = seconds)]
    #[arg(help_heading = "Deadlines")]
    pub write_time: Duration,
    /// The time between pings; a client that stays silent through three is closed
    #[arg(long = "heartbeat-seconds", value_name = "N", default_value = "15")]
    #[arg(value_parser = seconds, help_heading = "Deadlines")]
    pub heartbeat: Duration,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum LogFormat {
    Text,
    Json,
}

const BY_ADDRESS: &str = "Limits by address, which spare direct loopback clients";
const MOST: usize = 10_000_000;

impl Settings {
    /// None if no password is needed.
    pub(crate) fn password_hash(&self) -> Option<blake3::Hash> {
        self.password.as_deref().filter(|it| !it.is_empty()).map(hash_secret)
    }

    /// None if `/metrics` is open to all.
    pub(crate) fn metrics_token_hash(&self) -> Option<blake3::Hash> {
        self.metrics_token.as_deref().filter(|it| !it.is_empty()).map(hash_token)
    }

    /// Guesses at the token have no rate, so it must be long. A flag's own parser would print it.
    pub(crate) fn check_metrics_token(&self) -> anyhow::Result<()> {
        let token = self.metrics_token.as_deref().unwrap_or_default();
        let is_sound = token.len() >= 16 && token.bytes().all(|byte| byte.is_ascii_graphic());
        let why = "metrics-token needs 16 or more ASCII characters, and no spaces";
        anyhow::ensure!(token.is_empty() || is_sound, why);
        Ok(())
    }
}

/// It shows little, since `password`, `metrics_token` and `database` are secrets.
impl fmt::Debug for Settings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut shown = f.debug_struct("Settings");
        shown.field("listen", &self.listen).field("data", &self.data).finish_non_exhaustive()
    }
}

impl Default for Settings {
    fn default() -> Self {
        let defaults = Self::augment_args(Command::new("defaults")).get_matches_from(["defaults"]);
        Self::from_arg_matches(&defaults).expect("every setting has a default")
    }
}

fn count(least: usize, most: usize) -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(least as u64..=most as u64)
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.05..=86_400.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("it must be a number of seconds from 0.05 to 86400")
}

fn log_format(text: &str) -> Result<LogFormat, &'static str> {
    match text.to_lowercase().as_str() {
        "text" => Ok(LogFormat::Text),
        "json" => Ok(LogFormat::Json),
        _ => Err("it must be text or json"),
    }
}

fn address(text: &str) -> Result<SocketAddr, &'static str> {
    let text = text.replacen("localhost", "127.0.0.1", 1);
    let bare = || text.parse().map(|ip| SocketAddr::new(ip, limits::DEFAULT_PORT));
    let parsed = text.parse().or_else(|_| bare());
    parsed.map_err(|_| "it must be an IP address and port, such as 0.0.0.0:7777 or [::]:7777")
}

/// Written as a browser writes an origin, so that the two can be compared.
fn socket_url(text: &str) -> Result<String, &'static str> {
    let why = "it must be a URL such as ws://10.0.0.2:7777/ws or wss://node2.example.org/ws";
    let uri: Uri = text.trim().parse().map_err(|_| why)?;
    let (scheme, usual_port) = match uri.scheme_str() {
        Some("ws" | "http") => ("ws", ":80"),
        Some("wss" | "https") => ("wss", ":443"),
        _ => return Err(why),
    };
    let host = uri.authority().filter(|it| !it.host().is_empty()).ok_or(why)?.as_str();
    let (host, path) = (host.trim_end_matches(usual_port), uri.path().trim_end_matches('/'));
    Ok(format!("{scheme}://{host}{}/ws", path.trim_end_matches("/ws")))
}

fn network(text: &str) -> Result<IpNet, &'static str> {
    let parsed = text.trim().parse().or_else(|_| text.trim().parse::<IpAddr>().map(IpNet::from));
    parsed.map_err(|_| "it must be an IP address, or a network such as 10.0.0.0/8")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_advertised_address_becomes_a_socket_url() {
        for (given, url) in [
            ("ws://10.0.0.2:7777", "ws://10.0.0.2:7777/ws"),
            ("wss://game.example:443/node2/ws", "wss://game.example/node2/ws"),
            ("https://game.example/node2/", "wss://game.example/node2/ws"),
        ] {
            assert_eq!(socket_url(given).unwrap(), url);
        }
        assert!(["node2", "ftp://node2", "ws://"].iter().all(|it| socket_url(it).is_err()));
    }
}
