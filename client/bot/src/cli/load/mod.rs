//! `load`: a crowd of players on a schedule, and how soon the server answers them.

mod chart;
mod mind;
mod options;
mod party;
mod player;
mod schedule;
mod tally;

use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use anyhow::{Context, ensure};
use tokio::signal::ctrl_c;
use tokio::sync::Semaphore;
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep_until, timeout};

use super::INTERRUPTED;
pub use options::{EXAMPLES, Options};
use party::Party;
use tally::Tally;

/// Well within a listening socket's backlog.
const PARTIES_JOINING: usize = 32;
/// Beside one for each player: the runtime's, and second sockets during a redirect.
const SPARE_FILES: u64 = 128;
/// The time allowed for all to give up their runs.
const LEAVING_TIME: Duration = Duration::from_secs(60);

/// What all the players share.
struct Load {
    options: Options,
    /// What the schedules count from.
    epoch: Instant,
    tally: Mutex<Tally>,
    /// Held by each party that is connecting.
    joining: Semaphore,
    /// Gains a permit for each player that has joined.
    joined: Semaphore,
    /// Has no permits, and is closed to stop the load.
    running: Semaphore,
}

impl Load {
    fn tally(&self) -> MutexGuard<'_, Tally> {
        self.tally.lock().expect("counting does not panic")
    }

    fn is_stopped(&self) -> bool {
        self.running.is_closed()
    }

    async fn unless_stopped(&self, wait: impl Future<Output = ()>) {
        tokio::select! {
            biased;
            _ = self.running.acquire() => {}
            () = wait => {}
        }
    }

    async fn measure(&self) -> anyhow::Result<()> {
        let Options { players, seconds, .. } = self.options;
        drop(self.joined.acquire_many(players).await?);
        let start = Instant::now();
        self.tally().open(start..start + seconds);
        eprintln!("Measuring {players} players for {} s.", seconds.as_secs_f64());
        sleep_until(start + seconds).await;
        eprintln!("Leaving.");
        Ok(())
    }
}

pub async fn run(options: Options) -> anyhow::Result<ExitCode> {
    options.check()?;
    allow_sockets(options.players)?;
    let load = Arc::new(Load {
        options,
        epoch: Instant::now(),
        tally: Mutex::new(Tally::new()),
        joining: Semaphore::new(PARTIES_JOINING),
        joined: Semaphore::new(0),
        running: Semaphore::new(0),
    });
    let options = &load.options;
    let mut parties = JoinSet::new();
    for first in (0..options.players).step_by(options.party as usize) {
        let load = Arc::clone(&load);
        parties.spawn(async move { Party::new(&load, first).run().await });
    }
    let code = tokio::select! {
        _ = ctrl_c() => Ok(ExitCode::from(INTERRUPTED)),
        Some(failed) = parties.join_next() => failed?.map(|()| ExitCode::FAILURE),
        measured = load.measure() => measured.map(|()| ExitCode::SUCCESS),
    };
    load.tally().close(Instant::now());
    load.running.close();
    let all_left = async { while parties.join_next().await.is_some() {} };
    let have_left = tokio::select! {
        _ = ctrl_c() => false,
        left = timeout(LEAVING_TIME, all_left) => left.is_ok(),
    };
    if !have_left {
        load.tally().error(&format!("{} parties had not given up their runs", parties.len()));
    }
    let code = code?;
    if let Some(report) = load.tally().report(options.players) {
        let text = if options.json { serde_json::to_string(&report)? } else { report.to_string() };
        writeln!(io::stdout(), "{text}")?;
    }
    Ok(code)
}

fn allow_sockets(players: u32) -> anyhow::Result<()> {
    let needed = u64::from(players) + SPARE_FILES;
    // Twice over where that is allowed, since all may be redirected at once.
    let allowed = rlimit::increase_nofile_limit(2 * needed)
        .context("cannot raise the limit on open files")?;
    ensure!(
        allowed >= needed,
        "{players} players need {needed} open files, and `ulimit -Hn` allows {allowed}"
    );
    Ok(())
}
