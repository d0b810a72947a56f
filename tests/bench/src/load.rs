//! Runs `deepwarren-bot load`, and measures a server over the generator's own window.

use std::io::{BufRead, BufReader, Lines};
use std::process::{ChildStderr, Stdio};

use anyhow::{Context, bail, ensure};
use serde::Deserialize;

use crate::Options;
use crate::process::{Process, Usage};
use crate::server::Server;

/// Actions a second for each player, in stored dungeons.
pub const RATE: u32 = 10;

#[derive(Clone, Copy)]
pub struct Plan {
    pub players: u32,
    pub seconds: u32,
}

/// What the generator prints.
#[derive(Deserialize)]
pub struct Report {
    pub actions: f64,
    pub actions_per_second: f64,
    pub p50_ms: f64,
    pub p99_ms: f64,
    pub max_ms: f64,
    pub errors: u64,
    pub views: f64,
    pub mean_view_bytes: usize,
    pub games: u64,
}

/// What a server used to answer some messages.
pub struct Cost {
    pub cpu_micros: f64,
    pub kib_per_player: f64,
}

pub struct Measured {
    pub report: Report,
    pub server: Cost,
    pub generator_micros: f64,
    /// For each action, once all have left.
    pub stored_bytes: Option<f64>,
}

pub struct Generator {
    process: Process,
    log: Lines<BufReader<ChildStderr>>,
}

impl Plan {
    /// The seconds over which they join. It is gradual, as with a real crowd, so that their
    /// checkpoints do not all fall in one second.
    pub fn ramp(self) -> String {
        (f64::from(self.seconds) / 3.0).to_string()
    }
}

impl Cost {
    /// From a server's usage while idle, and as the window opened and closed.
    pub fn between([idle, before, after]: [Usage; 3], players: u32) -> Self {
        Self {
            cpu_micros: after.cpu_micros - before.cpu_micros,
            kib_per_player: (after.resident_kib - idle.resident_kib) / f64::from(players),
        }
    }
}

impl Measured {
    /// On a server of its own.
    pub fn take(options: &Options, plan: Plan, flags: &[&str]) -> anyhow::Result<Self> {
        let server = Server::start(options)?;
        let idle = server.process.usage()?;
        let mut generator = Generator::start(options, &server, plan, flags)?;
        let (before, own_before) = (server.process.usage()?, generator.process.usage()?);
        generator.await_line("Leaving")?;
        let (after, own_after) = (server.process.usage()?, generator.process.usage()?);
        Ok(Self {
            report: generator.report()?,
            server: Cost::between([idle, before, after], plan.players),
            generator_micros: own_after.cpu_micros - own_before.cpu_micros,
            stored_bytes: server.stored_bytes_per_action()?,
        })
    }

    /// In stored dungeons at the usual rate.
    pub fn stored(options: &Options, plan: Plan, flags: &[&str]) -> anyhow::Result<Self> {
        let (rate, ramp) = (RATE.to_string(), plan.ramp());
        Self::take(options, plan, &[&["--rate", &rate, "--ramp", &ramp], flags].concat())
    }

    pub fn micros_per_action(&self) -> f64 {
        self.server.cpu_micros / self.report.actions
    }

    pub fn generator_micros_per_action(&self) -> f64 {
        self.generator_micros / self.report.actions
    }
}

impl Generator {
    /// Returns as its window opens.
    pub fn start(
        options: &Options,
        server: &Server,
        plan: Plan,
        flags: &[&str],
    ) -> anyhow::Result<Self> {
        let mut command = options.program("deepwarren-bot")?;
        command.args(["load", "--json", "--server", &server.url]).args(flags);
        command.args(["--players", &plan.players.to_string()]);
        command.args(["--seconds", &plan.seconds.to_string()]);
        let mut process = Process::start(command.stderr(Stdio::piped()))?;
        let log = BufReader::new(process.0.stderr.take().context("it has no log")?).lines();
        let mut generator = Self { process, log };
        generator.await_line("Measuring")?;
        Ok(generator)
    }

    pub fn report(mut self) -> anyhow::Result<Report> {
        for line in self.log.map_while(Result::ok).filter(|line| !line.starts_with("Leaving")) {
            eprintln!("{line}");
        }
        let report = serde_json::from_reader(self.process.0.stdout.take().context("no output")?);
        ensure!(self.process.0.wait()?.success(), "the load generator failed");
        report.context("cannot read the load generator's report")
    }

    /// Other lines are its warnings, and are passed on.
    pub fn await_line(&mut self, start: &str) -> anyhow::Result<()> {
        for line in &mut self.log {
            match line? {
                line if line.starts_with(start) => return Ok(()),
                line => eprintln!("{line}"),
            }
        }
        bail!("the load generator stopped early")
    }
}
