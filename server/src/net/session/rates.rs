//! How fast one connection may send.

use governor::{DefaultDirectRateLimiter, Quota, RateLimiter};

use crate::config::Settings;
use crate::net::quotas::at_least_one;

/// A client is closed once it has sent this many seconds' worth of messages over the rate.
const PATIENCE_SECONDS: usize = 5;

pub(super) enum Verdict {
    Allowed,
    TooFast,
    Flooding,
}

pub(super) struct Rates {
    messages: DefaultDirectRateLimiter,
    excess: DefaultDirectRateLimiter,
}

impl Rates {
    pub fn new(settings: &Settings) -> Self {
        let messages = settings.messages_per_second;
        let excess = Quota::per_minute(at_least_one(PATIENCE_SECONDS * messages));
        Self {
            messages: RateLimiter::direct(Quota::per_second(at_least_one(messages))),
            excess: RateLimiter::direct(excess),
        }
    }

    pub fn message(&self) -> Verdict {
        match self.messages.check() {
            Ok(()) => Verdict::Allowed,
            Err(_) if self.excess.check().is_ok() => Verdict::TooFast,
            Err(_) => Verdict::Flooding,
        }
    }
}
