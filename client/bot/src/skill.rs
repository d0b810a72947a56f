//! The parts of the game that a tactician can be told to ignore, to measure what each is worth.

use std::fmt;
use std::str::FromStr;

/// One thing that a tactician or a companion plays by, in a pack with classes. It parses from its
/// name, and displays as it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Skill {
    /// Hooding its lamp, and reckoning with who is lit.
    Light,
    /// Keeping off loud ground, sparing sleepers its din, and ringing what rings.
    Noise,
    /// Surfaces, clouds, props and traps, and the supplies that lay ground.
    Ground,
    /// Its class's abilities.
    Abilities,
    /// Choosing where a card goes. Without it, cards are placed at random.
    Cards,
    /// Calling out, and planning with what its allies can do and have chosen.
    Teamwork,
}

/// A name that no skill has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no skill {0:?}; choose from {names}", names = Skill::names())]
pub struct UnknownSkill(String);

impl Skill {
    /// Every skill.
    pub const ALL: &[Self] =
        &[Self::Light, Self::Noise, Self::Ground, Self::Abilities, Self::Cards, Self::Teamwork];

    fn name(self) -> &'static str {
        match self {
            Self::Light => "light",
            Self::Noise => "noise",
            Self::Ground => "ground",
            Self::Abilities => "abilities",
            Self::Cards => "cards",
            Self::Teamwork => "teamwork",
        }
    }

    fn names() -> String {
        Self::ALL.iter().map(|skill| skill.name()).collect::<Vec<_>>().join(", ")
    }
}

impl FromStr for Skill {
    type Err = UnknownSkill;

    fn from_str(name: &str) -> Result<Self, UnknownSkill> {
        let known = Self::ALL.iter().find(|skill| skill.name() == name);
        known.copied().ok_or_else(|| UnknownSkill(name.to_owned()))
    }
}

impl fmt::Display for Skill {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
