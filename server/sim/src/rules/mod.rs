//! Every number of the game, read from one commented TOML file that is compiled in.

mod conflicts;
mod heroes;
mod items;
mod levels;
mod misspelling;
mod monsters;
pub(crate) mod numbers;
mod overrides;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use conflicts::Conflict;
pub(crate) use heroes::{GrowthRules, HeroRules, ScoreRules};
pub(crate) use items::{ArmourRules, FireRules, ItemRules, Supplies};
pub(crate) use levels::{FloorRules, LevelRules, LevelTypes};
pub(crate) use monsters::{Bestiary, TacticRules, TribeRules};
use numbers::distance;

/// The numbers that one dungeon plays by.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rules {
    #[serde(deserialize_with = "distance")]
    pub(crate) sight: i32,
    pub(crate) hero: HeroRules,
    pub(crate) growth: GrowthRules,
    pub(crate) score: ScoreRules,
    pub(crate) tribe: TribeRules,
    pub(crate) monsters: Bestiary,
    pub(crate) tactics: TacticRules,
    pub(crate) items: ItemRules,
    pub(crate) supplies: Supplies,
    pub(crate) fire: FireRules,
    pub(crate) floors: FloorRules,
    pub(crate) levels: LevelTypes,
}

/// Why a host's rules were refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct RulesError {
    line: usize,
    cause: String,
}

impl Rules {
    /// The commented TOML that the default rules are read from.
    pub const BUILT_IN: &str = include_str!("../../rules.toml");

    /// The default rules, with each key that the TOML `text` sets put in place.
    pub fn with_overrides(text: &str) -> Result<Self, RulesError> {
        static TABLE: LazyLock<toml::Table> =
            LazyLock::new(|| Rules::BUILT_IN.parse().expect("a test reads the built-in rules"));
        // Text pasted from a web page has no-break spaces, which nobody can see to mend.
        let overrides = overrides::read(&text.replace('\u{a0}', " "), &TABLE)?;
        let (mut rules, mut table) = (Self::default(), toml::Value::Table(TABLE.clone()));
        // One at a time, so that a number out of range is known by its line.
        for one in &overrides {
            one.apply(&mut table);
            rules = Self::deserialize(table.clone()).map_err(|error| RulesError {
                line: one.line,
                cause: format!("`{}`: {}", one.key, error.message()),
            })?;
        }
        conflicts::check(&rules).map_err(|Conflict { keys, cause }| {
            let blamed = overrides.iter().filter(|one| keys.iter().any(|key| one.is_within(key)));
            RulesError { line: blamed.map(|one| one.line).max().unwrap_or(1), cause }
        })?;
        Ok(rules)
    }

    /// Whether a host's file could hold rules that were read back. Others might panic when the next
    /// floor is made.
    pub(crate) fn could_be_hosted(&self) -> bool {
        self.has_the_built_in_keys() && conflicts::check(self).is_ok()
    }

    /// Whether no table lacks a row or has one too many, which reading alone does not notice.
    pub(crate) fn has_the_built_in_keys(&self) -> bool {
        let mut levels = self.levels.values().zip(DEFAULT.levels.values());
        self.monsters.keys().eq(DEFAULT.monsters.keys())
            && self.supplies.keys().eq(DEFAULT.supplies.keys())
            && self.levels.keys().eq(DEFAULT.levels.keys())
            && levels.all(|(ours, built_in)| ours.rooms.keys().eq(built_in.rooms.keys()))
    }
}

static DEFAULT: LazyLock<Rules> =
    LazyLock::new(|| toml::from_str(Rules::BUILT_IN).expect("a test reads the built-in rules"));

impl Default for Rules {
    fn default() -> Self {
        DEFAULT.clone()
    }
}
