//! When one player's actions are due.

use std::time::Duration;

use tokio::time::Instant;

/// A late answer does not move it, so the actions that a stall held up all count as late.
#[derive(Clone, Copy)]
pub struct Schedule {
    due: Instant,
    /// None when each action is due as soon as the last is answered.
    period: Option<Duration>,
}

impl Schedule {
    /// For the `nth` of `players`, whose turns are spread evenly over the period.
    pub fn new(epoch: Instant, period: Option<Duration>, nth: u32, players: u32) -> Self {
        Self { due: epoch + period.unwrap_or_default() * nth / players, period }
    }

    pub fn due(&self) -> Instant {
        self.due
    }

    pub fn advance(&mut self, now: Instant) {
        self.due = self.period.map_or(now, |period| self.due + period);
    }

    /// Forgets the actions that were due before `time`, and keeps its place in the period.
    pub fn skip_to(&mut self, time: Instant) {
        if self.due < time {
            self.due = self.period.map_or(time, |period| {
                self.due + period * (time - self.due).div_duration_f64(period).ceil() as u32
            });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PERIOD: Duration = Duration::from_millis(100);

    #[test]
    fn a_late_answer_leaves_the_next_action_due_when_it_was() {
        let epoch = Instant::now();
        let mut schedule = Schedule::new(epoch, Some(PERIOD), 1, 4);
        schedule.advance(epoch + 10 * PERIOD);
        assert_eq!(schedule.due() - epoch, Duration::from_millis(125));
    }

    #[test]
    fn skipping_keeps_a_players_place_in_the_period() {
        let epoch = Instant::now();
        let mut schedule = Schedule::new(epoch, Some(PERIOD), 3, 4);
        schedule.skip_to(epoch + 10 * PERIOD);
        assert_eq!(schedule.due() - epoch, Duration::from_millis(1075));
    }
}
