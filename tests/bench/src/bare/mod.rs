//! What the sockets alone cost: a tuned websocket server with no game.

mod clients;
mod server;

use std::process::Command;
use std::time::Duration;

use crate::load::{Cost, Plan, RATE};
use crate::process::Process;
pub use server::serve;

/// As in the real server. It is zeroed before each read, so the default of 128 KiB is slow.
const READ_BUFFER_BYTES: usize = 1024;
/// It has no checkpoints to wait for, so a longer window would tell no more.
const LONGEST_SECONDS: u32 = 20;

pub struct Bare {
    pub micros_per_message: f64,
    pub messages_per_second: f64,
    pub kib_per_socket: f64,
}

/// Drives a bare server as `plan` drives the real one. Each answer has so many `bytes`.
pub fn measure(plan: Plan, bytes: usize) -> anyhow::Result<Bare> {
    measure_at(Duration::from_secs(1) / RATE, plan, bytes)
}

/// With each socket sending as fast as its answers come.
pub fn measure_unpaced(plan: Plan, bytes: usize) -> anyhow::Result<Bare> {
    measure_at(Duration::ZERO, plan, bytes)
}

fn measure_at(period: Duration, plan: Plan, bytes: usize) -> anyhow::Result<Bare> {
    let mut command = Command::new(std::env::current_exe()?);
    let (server, url) = Process::serve(command.args(["--bare", &bytes.to_string()]))?;
    let idle = server.usage()?;
    let plan = Plan { seconds: plan.seconds.min(LONGEST_SECONDS), ..plan };
    let (answers, [before, after]) = clients::drive(&url, plan, period, &server)?;
    let cost = Cost::between([idle, before, after], plan.players);
    Ok(Bare {
        micros_per_message: cost.cpu_micros / answers as f64,
        messages_per_second: answers as f64 / f64::from(plan.seconds),
        kib_per_socket: cost.kib_per_player,
    })
}
