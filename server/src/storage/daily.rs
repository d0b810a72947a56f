//! The daily dungeon: which day it is, and what each player's attempt is called.

use std::fmt;

use deepwarren_protocol::name_key;
use time::OffsetDateTime;

use super::{Time, now};

const DAY_SECONDS: Time = 24 * 3600;
const PREFIX: &str = "daily-";

/// A UTC day, counted from 1970.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Day(pub i64);

/// What everyone plays on one day.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Daily {
    pub seed: String,
    /// The hash of its pack.
    pub pack: String,
}

impl Day {
    pub fn today() -> Self {
        Self::of(now())
    }

    pub fn of(time: Time) -> Self {
        Self(time.div_euclid(DAY_SECONDS))
    }

    pub fn before(self) -> Self {
        Self(self.0 - 1)
    }

    pub fn is_over(self) -> bool {
        self < Self::today()
    }

    /// The one dungeon in which that player can attempt this day's. A name is held by one task at a
    /// time, so two attempts cannot start at once.
    pub fn dungeon_of(self, player: &str) -> String {
        let owner = blake3::hash(name_key(player).as_bytes()).to_hex();
        format!("{PREFIX}{self}-{}", &owner[..15])
    }

    /// Whether a dungeon's name has the form that is kept for attempts.
    pub fn reserves(dungeon: &str) -> bool {
        let key = name_key(dungeon);
        let parts = key.strip_prefix(PREFIX).unwrap_or_default().split('-');
        parts.map(str::len).eq([4, 2, 2, 15])
    }
}

impl fmt::Display for Day {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let start = OffsetDateTime::from_unix_timestamp(self.0.saturating_mul(DAY_SECONDS));
        start.unwrap_or(OffsetDateTime::UNIX_EPOCH).date().fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use deepwarren_protocol::limits::NAME_CHARS;

    use super::*;

    #[test]
    fn a_day_runs_from_midnight_utc_and_names_one_dungeon_for_each_player() {
        let midnight = 1_798_502_400;
        let [eve, day] = [midnight - 1, midnight].map(Day::of);
        assert_eq!([eve, day].map(|it| it.to_string()), ["2026-12-28", "2026-12-29"]);
        let name = day.dungeon_of("Ada");
        assert!(name == day.dungeon_of("ADA") && name != day.dungeon_of("Bo"));
        assert!(name.len() <= NAME_CHARS && Day::reserves(&name.to_uppercase()));
        assert!(!Day::reserves("daily-grind"));
    }
}
