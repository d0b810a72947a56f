//! What is measured. A shared machine's speed varies, so each compares figures from one run.

mod postgres;
mod soak;

use crate::load::{Measured, Plan, RATE, Report};
use crate::table::Target::{AtLeast, AtMost};
use crate::table::{judged, row, title};
use crate::{Options, bare};

/// At the usual rate, long enough for each dungeon's checkpoint and replay after 500 actions.
const STORED_SECONDS: u32 = 60;
const SHORT_SECONDS: u32 = 20;
const DISK: &str = "Disk for 1,000 players, an hour";
/// What one byte for each action comes to.
const GIB_AN_HOUR: f64 = (1000 * RATE * 3600) as f64 / (1 << 30) as f64;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Scenario {
    /// CPU for each action and memory and disk for 1,000 players, beside a bare websocket server
    Cost,
    /// The same in the Warren, beside classic
    Warren,
    /// Rate and latency with 2,000 players, and their cost beside that of 200
    Crowd,
    /// CPU for each view, with 4 and with 32 heroes in a dungeon
    Party,
    /// Practice steps a second over 64 sockets
    Practice,
    /// Memory and database through half an hour of joining, playing and leaving
    Soak,
    /// The load that 1,000 players put on a PostgreSQL on this machine; it needs --database
    Postgres,
}

impl Scenario {
    pub fn run(self, options: &Options) -> anyhow::Result<()> {
        let plan = |players, seconds| Plan {
            players: options.players.unwrap_or(players),
            seconds: options.seconds.unwrap_or(seconds),
        };
        match self {
            Self::Cost => cost(options, plan(1000, STORED_SECONDS)),
            Self::Warren => warren(options, plan(1000, STORED_SECONDS)),
            Self::Crowd => crowd(options, plan(2000, STORED_SECONDS)),
            Self::Party => party(options, plan(256, SHORT_SECONDS)),
            Self::Practice => practice(options, plan(64, SHORT_SECONDS)),
            Self::Soak => soak::run(options, plan(200, 1800)),
            Self::Postgres => postgres::run(options, plan(1000, 180)),
        }
    }
}

fn cost(options: &Options, plan: Plan) -> anyhow::Result<()> {
    stored_title("cost", plan);
    let ours = Measured::stored(options, plan, &[])?;
    let bare = bare::measure(plan, ours.report.mean_view_bytes)?;
    row("Server CPU for each action", ours.micros_per_action(), "µs");
    row("Bare server CPU for each message", bare.micros_per_message, "µs");
    judged("Ratio", ours.micros_per_action() / bare.micros_per_message, "×", AtMost(3.0));
    judged("Server memory for each player", ours.server.kib_per_player, "KiB", AtMost(56.0));
    row("Bare server memory for each socket", bare.kib_per_socket, "KiB");
    if let Some(bytes) = ours.stored_bytes {
        judged(DISK, bytes * GIB_AN_HOUR, "GiB", AtMost(0.5));
    }
    row("Mean view", ours.report.mean_view_bytes as f64, "bytes");
    row("Dungeons begun in the window", ours.report.games as f64, "");
    service(&ours, plan);
    Ok(())
}

fn warren(options: &Options, plan: Plan) -> anyhow::Result<()> {
    stored_title("warren", plan);
    let ours = Measured::stored(options, plan, &["--pack", "warren"])?;
    let classic = Measured::stored(options, plan, &[])?;
    row("Server CPU for each action", ours.micros_per_action(), "µs");
    row("The same in classic", classic.micros_per_action(), "µs");
    judged("Ratio", ours.micros_per_action() / classic.micros_per_action(), "×", AtMost(1.5));
    row("Server memory for each player", ours.server.kib_per_player, "KiB");
    ours.stored_bytes.into_iter().for_each(|bytes| row(DISK, bytes * GIB_AN_HOUR, "GiB"));
    row("Mean view", ours.report.mean_view_bytes as f64, "bytes");
    row("Dungeons begun in the window", ours.report.games as f64, "");
    service(&ours, plan);
    Ok(())
}

fn crowd(options: &Options, many: Plan) -> anyhow::Result<()> {
    stored_title("crowd", many);
    let few = Plan { players: many.players.div_ceil(10), ..many };
    let (crowded, sparse) =
        (Measured::stored(options, many, &[])?, Measured::stored(options, few, &[])?);
    service(&crowded, many);
    for (plan, ours) in [(many, &crowded), (few, &sparse)] {
        let (players, bare) = (plan.players, bare::measure(plan, ours.report.mean_view_bytes)?);
        row(format!("Server CPU for each action at {players}"), ours.micros_per_action(), "µs");
        row(
            format!("Bare server CPU for each message at {players}"),
            bare.micros_per_message,
            "µs",
        );
    }
    let ratio = crowded.micros_per_action() / sparse.micros_per_action();
    let label = format!("Server at {}, against {}", many.players, few.players);
    judged(label, ratio, "×", AtMost(1.5));
    errors(format!("Errors at {}", few.players), &sparse.report);
    Ok(())
}

fn party(options: &Options, plan: Plan) -> anyhow::Result<()> {
    let plan = Plan { players: plan.players.next_multiple_of(32), ..plan };
    let Plan { players, seconds } = plan;
    title(format!("party: {players} stored players, up to {RATE} actions a second, {seconds} s"));
    let micros_per_view = |heroes| {
        let Measured { report, server, .. } =
            Measured::stored(options, plan, &["--party", heroes])?;
        let micros = server.cpu_micros / report.views;
        row(format!("Server CPU for each view, {heroes} heroes"), micros, "µs");
        row("  Views a second", report.views / f64::from(seconds), "");
        row("  Mean view", report.mean_view_bytes as f64, "bytes");
        errors("  Errors", &report);
        anyhow::Ok(micros)
    };
    let (small, large) = (micros_per_view("4")?, micros_per_view("32")?);
    judged("32 heroes, against 4", large / small, "×", AtMost(1.5));
    Ok(())
}

fn practice(options: &Options, plan: Plan) -> anyhow::Result<()> {
    title(format!("practice: {} sockets, unpaced, {} s", plan.players, plan.seconds));
    let ours = Measured::take(options, plan, &["--practice", "--rate", "0"])?;
    judged("Steps a second", ours.report.actions_per_second, "", AtLeast(30_000.0));
    let bare = bare::measure_unpaced(plan, ours.report.mean_view_bytes)?;
    row("Bare server messages a second", bare.messages_per_second, "");
    row("Server CPU for each step", ours.micros_per_action(), "µs");
    row("Generator CPU for each step", ours.generator_micros_per_action(), "µs");
    errors("Errors", &ours.report);
    Ok(())
}

fn stored_title(name: &str, Plan { players, seconds }: Plan) {
    title(format!("{name}: {players} stored players, {RATE} actions a second each, {seconds} s"));
}

/// How well the players were served.
fn service(ours: &Measured, plan: Plan) {
    let report = &ours.report;
    let share = 100.0 * report.actions_per_second / f64::from(plan.players * RATE);
    judged("Rate held", share, "%", AtLeast(99.0));
    row("Latency, p50", report.p50_ms, "ms");
    judged("Latency, p99", report.p99_ms, "ms", AtMost(25.0));
    row("Latency, longest", report.max_ms, "ms");
    row("Generator CPU for each action", ours.generator_micros_per_action(), "µs");
    errors("Errors", report);
}

fn errors(label: impl std::fmt::Display, report: &Report) {
    judged(label, report.errors as f64, "", AtMost(0.0));
}
