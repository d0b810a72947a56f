//! A time without a working socket: how long to wait between attempts, and when to give up.

use std::time::Duration;

use super::wire::Instant;

const FIRST_WAIT: Duration = Duration::from_millis(100);
const LONGEST_WAIT: Duration = Duration::from_secs(5);
/// Under a second with its random part: another node will have the dungeon within a few.
const LONGEST_WAIT_IN_CLUSTER: Duration = Duration::from_millis(650);
/// A socket with nothing to ask for has proved good once it has lasted this long.
const STEADY_TIME: Duration = Duration::from_secs(5);
/// Once a server answers again, its players are back within this time: two of their longest waits.
const PLAYERS_RETURN: Duration = Duration::from_secs(15);
/// Redirects in a row that are followed at once. More than this is a loop.
const HOPS: u32 = 3;

/// It lasts until a socket proves good, so that one which breaks at once does not start it afresh.
pub(super) struct Outage {
    began: Instant,
    wait: Duration,
    hops: u32,
    /// When it is over, if the socket lasts.
    steady_at: Option<Instant>,
    /// When a spectator first found its dungeon without players.
    deserted_at: Option<Instant>,
}

impl Outage {
    pub fn begin() -> Self {
        Self {
            began: Instant::now(),
            wait: FIRST_WAIT,
            hops: 0,
            steady_at: None,
            deserted_at: None,
        }
    }

    pub fn age(&self) -> Duration {
        self.began.elapsed()
    }

    pub fn is_over(&self) -> bool {
        self.steady_at.is_some_and(|time| time <= Instant::now())
    }

    /// A socket that has a request to make proves good only by its answer.
    pub fn welcomed(&mut self, has_request: bool) {
        self.steady_at = (!has_request).then(|| Instant::now() + STEADY_TIME);
    }

    /// Counted from the first call, since the server may have been down for any time before it.
    pub fn players_may_return(&mut self) -> bool {
        self.deserted_at.get_or_insert_with(Instant::now).elapsed() < PLAYERS_RETURN
    }

    /// Returns whether one more redirect may be followed.
    pub fn hop(&mut self) -> bool {
        (self.hops, self.steady_at) = (self.hops + 1, None);
        self.hops <= HOPS
    }

    /// The time to wait after a failure.
    pub fn back_off(&mut self, is_cluster: bool) -> Duration {
        let longest = if is_cluster { LONGEST_WAIT_IN_CLUSTER } else { LONGEST_WAIT };
        let wait = self.wait.min(longest);
        (self.wait, self.hops, self.steady_at) = (2 * wait, 0, None);
        // Spread out, so that a restarted server is not met by every player at once.
        wait.mul_f64(rand::random_range(0.5..1.5))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_wait_in_a_cluster_is_longer_than_a_second() {
        let mut outage = Outage::begin();
        assert!((0..100).all(|_| outage.back_off(true) < Duration::from_secs(1)));
    }
}
