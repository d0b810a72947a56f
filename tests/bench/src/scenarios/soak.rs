//! Whether memory levels off, and the database grows only by the runs that it keeps.

use std::thread::sleep;
use std::time::{Duration, Instant};

use crate::Options;
use crate::database::Contents;
use crate::load::{Generator, Plan, RATE};
use crate::server::Server;
use crate::table::Target::AtMost;
use crate::table::{judged, row, title};

/// A minute apart in a soak of the default length.
const SAMPLES: u32 = 30;
const MIB: f64 = 1024.0 * 1024.0;

struct Sample {
    resident_mib: f64,
    stored: Contents,
}

pub fn run(options: &Options, plan: Plan) -> anyhow::Result<()> {
    let Plan { players, seconds } = plan;
    let interval = Duration::from_secs(seconds.into()) / SAMPLES;
    let stay = interval.max(Duration::from_secs(1)).as_secs_f64().to_string();
    title(format!("soak: {players} stored players who each stay about {stay} s, {seconds} s"));
    let server = Server::start(options)?;
    let flags = ["--rate", &RATE.to_string(), "--stay", &stay];
    let generator = Generator::start(options, &server, plan, &flags)?;
    let start = Instant::now();
    println!("   Seconds  Resident MiB  Open files  Database MiB  Runs kept");
    let mut samples = Vec::new();
    for nth in 0..=SAMPLES {
        // The last comes a little early, before the players leave.
        let at = (interval * nth).min(interval * SAMPLES - interval / 20);
        wait_until(start + at, &server)?;
        let resident_mib = server.process.usage()?.resident_kib / 1024.0;
        let (files, stored) = (server.process.open_files()?, server.database.contents()?);
        let (at, database_mib, runs) = (at.as_secs_f64(), stored.bytes / MIB, stored.runs);
        println!("{at:>10.1}{resident_mib:>14.1}{files:>12}{database_mib:>14.1}{runs:>11}");
        samples.push(Sample { resident_mib, stored });
    }
    let report = generator.report()?;
    let [first, middle, last] = [0, SAMPLES / 2, SAMPLES].map(|nth| &samples[nth as usize]);
    let growth = last.resident_mib - middle.resident_mib;
    row("Memory growth in the second half", growth, "MiB");
    judged("  As a share", 100.0 * growth / middle.resident_mib, "%", AtMost(5.0));
    for (half, from, to) in [("first", first, middle), ("second", middle, last)] {
        let bytes = (to.stored.bytes - from.stored.bytes) / (to.stored.runs - from.stored.runs);
        row(format!("Database growth for each run, {half} half"), bytes.round(), "bytes");
    }
    row("Database size for each run kept", (last.stored.bytes / last.stored.runs).round(), "bytes");
    row("Latency, p99", report.p99_ms, "ms");
    super::errors("Errors", &report);
    Ok(())
}

/// It fails within a second of the server's end.
fn wait_until(time: Instant, server: &Server) -> anyhow::Result<()> {
    while let Some(left) = time.checked_duration_since(Instant::now()) {
        sleep(left.min(Duration::from_secs(1)));
        server.process.usage()?;
    }
    Ok(())
}
