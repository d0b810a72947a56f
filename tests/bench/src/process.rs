//! A child process, and what /proc says that it uses.

use std::fs;
use std::io::{BufRead, BufReader};
use std::ops::Range;
use std::process::{Child, Command, Stdio};

use anyhow::{Context, bail};

/// /proc counts CPU time in hundredths of a second on every kernel.
const MICROS_PER_TICK: f64 = 10_000.0;
/// Fields of a process's `stat`.
const PARENT: Range<usize> = 1..2;
const OWN_TICKS: Range<usize> = 11..13;
const REAPED_TICKS: Range<usize> = 13..15;

/// It is killed when dropped.
pub struct Process(pub Child);

/// What a process has used so far, with all its threads.
#[derive(Clone, Copy)]
pub struct Usage {
    pub cpu_micros: f64,
    pub resident_kib: f64,
}

impl Process {
    pub fn start(command: &mut Command) -> anyhow::Result<Self> {
        let child = command.stdin(Stdio::null()).stdout(Stdio::piped()).spawn();
        Ok(Self(child.with_context(|| format!("cannot start {:?}", command.get_program()))?))
    }

    /// Starts a server, and waits for the URL that it prints.
    pub fn serve(command: &mut Command) -> anyhow::Result<(Self, String)> {
        let mut server = Self::start(command)?;
        let output = server.0.stdout.as_mut().context("the server has no output")?;
        for line in BufReader::new(output).lines() {
            if let Some(url) = line?.split_whitespace().find(|word| word.starts_with("ws://")) {
                return Ok((server, url.to_owned()));
            }
        }
        bail!("{:?} stopped before it was ready", command.get_program())
    }

    pub fn usage(&self) -> anyhow::Result<Usage> {
        let read = |file| fs::read_to_string(format!("/proc/{}/{file}", self.0.id()));
        Usage::parse(&read("stat")?, &read("status")?).context("a program has stopped")
    }

    pub fn open_files(&self) -> anyhow::Result<usize> {
        Ok(fs::read_dir(format!("/proc/{}/fd", self.0.id()))?.count())
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // It may have ended already, which is just as good.
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

/// The CPU time of that process's parent and all its children, the living and the dead.
pub fn family_cpu_micros(member: u32) -> Option<f64> {
    let stat = |id: &str| fs::read_to_string(format!("/proc/{id}/stat")).ok();
    let parent = sum_of(&stat(&member.to_string())?, PARENT)?;
    let own = stat(&parent.to_string())?;
    let all = fs::read_dir("/proc").ok()?.filter_map(|it| stat(it.ok()?.file_name().to_str()?));
    let living = all.filter(|it| sum_of(it, PARENT) == Some(parent));
    let ticks: f64 = living.filter_map(|it| sum_of(&it, OWN_TICKS)).sum();
    Some((ticks + sum_of(&own, OWN_TICKS)? + sum_of(&own, REAPED_TICKS)?) * MICROS_PER_TICK)
}

/// The program's name comes first, in brackets, and may hold spaces. Fields count from after it.
fn sum_of(stat: &str, fields: Range<usize>) -> Option<f64> {
    let all: Vec<_> = stat.rsplit_once(')')?.1.split_whitespace().collect();
    all.get(fields)?.iter().map(|it| it.parse::<f64>().ok()).sum()
}

impl Usage {
    fn parse(stat: &str, status: &str) -> Option<Self> {
        let ticks = sum_of(stat, OWN_TICKS)?;
        let resident = status.split_once("VmRSS:")?.1.split_whitespace().next()?;
        Some(Self { cpu_micros: ticks * MICROS_PER_TICK, resident_kib: resident.parse().ok()? })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cpu_time_is_user_and_system_time_together() {
        let stat = "7 (a (b) c) S 1 7 7 0 -1 4194304 90 0 0 0 150 25 999 999 20 0 3 0 5 6 7";
        let usage = Usage::parse(stat, "VmHWM:\t 900 kB\nVmRSS:\t 640 kB\n").unwrap();
        assert_eq!((usage.cpu_micros, usage.resident_kib), (1_750_000.0, 640.0));
    }
}
