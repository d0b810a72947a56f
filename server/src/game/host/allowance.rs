//! How much of the others' time and attention one seat may take.
//!
//! It belongs to the seat and not to a connection or a name, since both of those are free.

use std::time::{Duration, Instant};

/// In tenths of the round's time: how long a choice may take at no cost, what is forgiven each round,
/// and how much can be owed.
const GRACE: u32 = 3;
const FORGIVEN: u32 = 1;
const RESERVE: u32 = 20;

#[derive(Clone, Copy, Debug)]
pub(super) struct Allowance {
    /// How long it has lately kept others waiting, beyond the grace.
    debt: Duration,
    /// When all of its chat will have been paid for.
    quiet_at: Instant,
}

impl Allowance {
    pub fn new(now: Instant) -> Self {
        Self { debt: Duration::ZERO, quiet_at: now }
    }

    /// How long a round waits for this seat.
    pub fn time(&self, round_time: Duration) -> Duration {
        let tenth = round_time / 10;
        (tenth * GRACE + (tenth * RESERVE).saturating_sub(self.debt)).min(round_time)
    }

    /// Counts a round in which the others waited so long for it.
    pub fn charge(&mut self, waited: Duration, round_time: Duration) {
        let tenth = round_time / 10;
        let debt = (self.debt + waited.saturating_sub(tenth * GRACE)).min(tenth * RESERVE);
        self.debt = debt.saturating_sub(tenth * FORGIVEN);
    }

    /// Spends one line, if it may. A sixth of a minute's may come at once.
    pub fn spend_chat(&mut self, per_minute: u32, now: Instant) -> bool {
        let cost = Duration::from_secs(60) / per_minute;
        let quiet_at = self.quiet_at.max(now) + cost;
        let is_allowed = quiet_at <= now + cost * (per_minute / 6).max(1);
        if is_allowed {
            self.quiet_at = quiet_at;
        }
        is_allowed
    }
}
