//! The ways in which a bot can play, by name.

use std::fmt;
use std::str::FromStr;

/// How a bot plays. It parses from its name, and displays as it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Strategy {
    /// Explores, attacks what it meets and descends.
    Bump,
    /// Plays to win, with position, items and cards.
    Tactician,
    /// A tactician that follows a person and leaves the pace to them.
    Companion,
    /// Drinks, steps off marks and uses an ability when it can, but plans nothing.
    Novice,
}

/// A name that no strategy has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no strategy {0:?}; choose from {names}", names = Strategy::names())]
pub struct UnknownStrategy(String);

impl Strategy {
    /// Every strategy.
    pub const ALL: &[Self] = &[Self::Bump, Self::Tactician, Self::Companion, Self::Novice];

    fn name(self) -> &'static str {
        match self {
            Self::Bump => "bump",
            Self::Tactician => "tactician",
            Self::Companion => "companion",
            Self::Novice => "novice",
        }
    }

    fn names() -> String {
        Self::ALL.iter().map(|strategy| strategy.name()).collect::<Vec<_>>().join(", ")
    }
}

impl FromStr for Strategy {
    type Err = UnknownStrategy;

    fn from_str(name: &str) -> Result<Self, UnknownStrategy> {
        let known = Self::ALL.iter().find(|strategy| strategy.name() == name);
        known.copied().ok_or_else(|| UnknownStrategy(name.to_owned()))
    }
}

impl fmt::Display for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
