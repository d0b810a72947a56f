//! The flags of `load`.

use std::time::Duration;

use anyhow::ensure;
use clap::value_parser;
use deepwarren_sdk::Address;
use deepwarren_sdk::protocol::limits;

pub const EXAMPLES: &str = "\
Examples:
  A crowd:          deepwarren-bot load --players 2000 --rate 10 --seconds 60
  Training speed:   deepwarren-bot load --practice --players 64 --rate 0
  Coming and going: deepwarren-bot load --players 200 --party 4 --stay 30 --seconds 1800";

/// One address has fewer ports than this.
const MOST_PLAYERS: i64 = 60_000;
const MOST_SECONDS: f64 = 7.0 * 86_400.0;

#[derive(Debug, clap::Args)]
pub struct Options {
    /// The server: host, host:port, ws://… or its web page. Repeat it to spread the players over a
    /// cluster's nodes; each follows its dungeon's redirects
    #[arg(long = "server", value_name = "ADDRESS", default_value = "127.0.0.1:7777")]
    servers: Vec<Address>,
    /// The server's password, if it has one
    #[arg(long, env = "DEEPWARREN_PASSWORD", hide_env_values = true)]
    pub password: Option<String>,
    /// How many play at once
    #[arg(long, value_name = "N", default_value_t = 100)]
    #[arg(value_parser = value_parser!(u32).range(1..=MOST_PLAYERS))]
    pub players: u32,
    /// Actions a second for each player; 0 is as fast as answers come
    #[arg(long, value_name = "PER_SECOND", default_value = "10", value_parser = rate)]
    rate: f64,
    /// How long to measure, once all have joined
    #[arg(long, value_name = "S", default_value = "10", value_parser = seconds)]
    pub seconds: Duration,
    /// Play unpaced, unranked and unsaved
    #[arg(long)]
    pub practice: bool,
    /// The pack to play [default: classic]
    #[arg(long, value_name = "NAME")]
    pub pack: Option<String>,
    /// How many players share each dungeon
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = value_parser!(u32).range(1..=limits::HEROES as i64))]
    pub party: u32,
    /// Each party leaves after about this long, and a new one joins. Half of them just vanish
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub stay: Option<Duration>,
    /// Spread the first joins over this long, so that the dungeons are not all of one age
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub ramp: Option<Duration>,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
}

impl Options {
    /// Refuses flags that conflict only for some values.
    pub fn check(&self) -> anyhow::Result<()> {
        let Self { players, party, .. } = self;
        ensure!(
            players % party == 0,
            "--players {players} does not divide into parties of {party}"
        );
        Ok(())
    }

    /// The time between one player's actions; none if it does not wait.
    pub fn period(&self) -> Option<Duration> {
        (self.rate > 0.0).then(|| Duration::from_secs_f64(1.0 / self.rate))
    }

    /// Where the `nth` player connects.
    pub fn server(&self, nth: u32) -> &Address {
        // A practice dungeon is known only to the node that made it.
        let turn = if self.practice { nth / self.party } else { nth };
        &self.servers[turn as usize % self.servers.len()]
    }
}

fn rate(text: &str) -> Result<f64, &'static str> {
    let rate = text.parse().ok().filter(|rate| *rate == 0.0 || (0.001..=1000.0).contains(rate));
    rate.ok_or("it must be 0, or a number from 0.001 to 1000")
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.01..=MOST_SECONDS).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("it must be a number of seconds from 0.01 to 604800")
}
