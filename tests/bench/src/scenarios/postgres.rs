//! What a node's players cost its PostgreSQL, which must be on this machine.

use anyhow::Context;

use crate::Options;
use crate::database::psql;
use crate::load::{Generator, Plan, RATE};
use crate::process::family_cpu_micros;
use crate::server::Server;
use crate::table::row;

const KIB: f64 = 1024.0;

/// What the database has done so far.
struct Work {
    cpu_micros: f64,
    /// Those that wrote or locked something, and so waited for the disk.
    transactions: f64,
    wal_bytes: f64,
}

pub fn run(options: &Options, plan: Plan) -> anyhow::Result<()> {
    let url = options.database.as_deref().context("this scenario needs --database")?;
    super::stored_title("postgres", plan);
    let server = Server::start(options)?;
    let flags = ["--rate", &RATE.to_string(), "--ramp", &plan.ramp()];
    let mut generator = Generator::start(options, &server, plan, &flags)?;
    let (before, node_before) = (Work::of(url)?, server.process.usage()?);
    generator.await_line("Leaving")?;
    let (after, node_after) = (Work::of(url)?, server.process.usage()?);
    let (report, seconds) = (generator.report()?, f64::from(plan.seconds));
    let cpu_micros = after.cpu_micros - before.cpu_micros;
    row("Database CPU", cpu_micros / seconds / 1e6, "cores");
    row("  For each action", cpu_micros / report.actions, "µs");
    row("Commits a second", (after.transactions - before.transactions) / seconds, "");
    row("WAL a second", (after.wal_bytes - before.wal_bytes) / seconds / KIB, "KiB");
    let node_micros = node_after.cpu_micros - node_before.cpu_micros;
    row("Node CPU for each action", node_micros / report.actions, "µs");
    row("Actions a second", report.actions_per_second, "");
    row("Latency, p50", report.p50_ms, "ms");
    row("Latency, p99", report.p99_ms, "ms");
    super::errors("Errors", &report);
    Ok(())
}

impl Work {
    fn of(url: &str) -> anyhow::Result<Self> {
        let query = "SELECT pid, pg_current_xact_id(), pg_current_wal_lsn() - '0/0'
                     FROM pg_stat_activity WHERE backend_type = 'checkpointer'";
        let [checkpointer, transactions, wal_bytes] = psql(url, query)?;
        let cpu_micros = family_cpu_micros(checkpointer as u32)
            .context("the database's processes are not on this machine")?;
        Ok(Self { cpu_micros, transactions, wal_bytes })
    }
}
