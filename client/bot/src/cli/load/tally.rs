//! Counts what happens within the measured window, and reports it.

use std::fmt;
use std::ops::Range;
use std::time::Duration;

use hdrhistogram::Histogram;
use serde::Serialize;
use tokio::time::Instant;

use super::schedule::Schedule;

/// Later errors are only counted.
const ERRORS_SHOWN: u64 = 5;
/// A longer wait counts as this long.
const LONGEST_MICROS: u64 = 3_600_000_000;

pub struct Tally {
    /// None until all have joined.
    window: Option<Range<Instant>>,
    latency: Histogram<u64>,
    counts: Counts,
    errors: u64,
}

#[derive(Clone, Default, Serialize)]
pub struct Counts {
    /// Answered, by a view or a rejection.
    actions: u64,
    /// Due, and still without an answer when the window closed.
    unanswered: u64,
    pub rejected: u64,
    pub views: u64,
    #[serde(skip)]
    pub view_bytes: u64,
    /// Dungeons begun.
    pub games: u64,
    pub deaths: u64,
    pub descents: u64,
    /// Players who left at the end of their stay.
    pub departures: u64,
    pub reconnects: u64,
}

#[derive(Serialize)]
pub struct Report {
    players: u32,
    seconds: f64,
    actions_per_second: f64,
    p50_ms: f64,
    p99_ms: f64,
    max_ms: f64,
    /// In the whole of the load, joining and leaving included.
    errors: u64,
    mean_view_bytes: u64,
    #[serde(flatten)]
    counts: Counts,
}

impl Tally {
    pub fn new() -> Self {
        let latency = Histogram::new_with_max(LONGEST_MICROS, 3).expect("the bounds are valid");
        Self { window: None, latency, counts: Counts::default(), errors: 0 }
    }

    pub fn open(&mut self, window: Range<Instant>) {
        self.window = Some(window);
    }

    /// Ends the window, if it has not ended by itself.
    pub fn close(&mut self, now: Instant) {
        if let Some(window) = &mut self.window {
            window.end = window.end.min(now);
        }
    }

    pub fn count(&mut self, now: Instant, count: impl FnOnce(&mut Counts)) {
        if self.window.as_ref().is_some_and(|window| window.contains(&now)) {
            count(&mut self.counts);
        }
    }

    /// The action that was due has its answer, and the schedule moves on.
    pub fn answered(&mut self, schedule: &mut Schedule, now: Instant) {
        match self.window.clone() {
            None => schedule.advance(now),
            // A backlog from the time of joining is not the window's.
            Some(window) if schedule.due() < window.start => schedule.skip_to(now),
            Some(window) if now >= window.end => {
                self.settle(schedule);
                schedule.advance(now);
            }
            Some(_) => {
                self.counts.actions += 1;
                self.record(now - schedule.due());
                schedule.advance(now);
            }
        }
    }

    /// Counts the actions that were overdue as the window closed, each as late as it was then, so
    /// that a stall which outlasts the window shows too.
    pub fn settle(&mut self, schedule: &mut Schedule) {
        let Some(window) = self.window.clone() else { return };
        schedule.skip_to(window.start);
        while schedule.due() < window.end {
            self.counts.unanswered += 1;
            self.record(window.end - schedule.due());
            schedule.advance(window.end);
        }
    }

    pub fn error(&mut self, error: &dyn fmt::Display) {
        self.errors += 1;
        if self.errors <= ERRORS_SHOWN {
            eprintln!("warning: {error:#}");
        }
    }

    /// None if the window never opened.
    pub fn report(&self, players: u32) -> Option<Report> {
        let window = self.window.as_ref()?;
        let seconds = (window.end - window.start).as_secs_f64();
        let ms = |quantile| self.latency.value_at_quantile(quantile) as f64 / 1000.0;
        Some(Report {
            players,
            seconds,
            actions_per_second: (self.counts.actions as f64 / seconds * 10.0).round() / 10.0,
            p50_ms: ms(0.5),
            p99_ms: ms(0.99),
            max_ms: ms(1.0),
            errors: self.errors,
            mean_view_bytes: self.counts.view_bytes / self.counts.views.max(1),
            counts: self.counts.clone(),
        })
    }

    fn record(&mut self, latency: Duration) {
        self.latency.saturating_record(latency.as_micros() as u64);
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { players, seconds, actions_per_second, p50_ms, p99_ms, max_ms, .. } = self;
        let Counts { actions, unanswered, rejected, views, games, deaths, .. } = self.counts;
        let Counts { descents, departures, reconnects, .. } = self.counts;
        writeln!(f, "Players   {players} for {seconds:.1} s; {departures} left")?;
        write!(f, "Actions   {actions}, {actions_per_second:.0} a second; ")?;
        writeln!(f, "{rejected} rejected, {unanswered} unanswered")?;
        writeln!(f, "Latency   p50 {p50_ms:.2} ms, p99 {p99_ms:.2} ms, longest {max_ms:.2} ms")?;
        writeln!(f, "Views     {views}, of {} bytes on average", self.mean_view_bytes)?;
        writeln!(f, "Games     {games} begun, {deaths} deaths, {descents} descents")?;
        write!(f, "Errors    {}; {reconnects} reconnections", self.errors)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PERIOD: Duration = Duration::from_millis(100);

    fn one_second() -> (Instant, Tally, Schedule) {
        let (start, mut tally) = (Instant::now(), Tally::new());
        tally.open(start..start + 10 * PERIOD);
        (start, tally, Schedule::new(start, Some(PERIOD), 0, 1))
    }

    #[test]
    fn every_action_that_a_stall_held_up_is_late() {
        let (start, mut tally, mut schedule) = one_second();
        for _ in 0..9 {
            tally.answered(&mut schedule, start + 9 * PERIOD);
        }
        let report = tally.report(1).unwrap();
        assert_eq!((report.counts.actions, report.p50_ms.round()), (9, 500.0));
    }

    #[test]
    fn a_stall_that_outlasts_the_window_shows_in_the_latency() {
        let (start, mut tally, mut schedule) = one_second();
        tally.answered(&mut schedule, start);
        tally.answered(&mut schedule, start + 50 * PERIOD);
        tally.settle(&mut schedule);
        let report = tally.report(1).unwrap();
        assert_eq!((report.counts.actions, report.counts.unanswered), (1, 9));
        assert_eq!(report.max_ms.round(), 900.0);
    }
}
