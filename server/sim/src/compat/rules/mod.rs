//! A host's rules file, which tunes the numbers of `classic`. `rules.toml` alone says what keys there
//! are. It is frozen, so no rules can gain a monster or an item.

mod advice;
mod keys;
#[cfg(test)]
mod tests;

use std::sync::{Arc, LazyLock};

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use toml::{Table, Value};

use crate::content::conflicts::Conflict;
use crate::content::pack::{Fault, Pack};
use crate::loader::PackError;
use crate::loader::source::{Source, dotted, is_within};

/// The numbers that a dungeon of `classic` plays by.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rules(Arc<Pack>);

/// Why a host's rules were refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct RulesError {
    line: usize,
    cause: String,
}

/// Every key, in the order in which format 1 has them, with its default.
static MODEL: LazyLock<Table> =
    LazyLock::new(|| Source::parse(Rules::BUILT_IN).expect("a test reads the built-in rules").0);

impl Rules {
    /// The commented TOML that has every key at its default.
    pub const BUILT_IN: &str = include_str!("../../../rules.toml");

    /// The default rules, with each key that the TOML `text` sets put in place.
    pub fn with_overrides(text: &str) -> Result<Self, RulesError> {
        Self::default().overridden(text)
    }

    /// `classic`, with these numbers.
    pub fn pack(&self) -> Arc<Pack> {
        Arc::clone(&self.0)
    }

    pub(crate) fn overridden(&self, text: &str) -> Result<Self, RulesError> {
        let parsed = Source::parse(text);
        let (table, source) =
            parsed.map_err(|PackError { line, cause }| RulesError { line, cause })?;
        self.tuned(&table, &source)
    }

    /// The rules that make this pack, if any do.
    pub(super) fn of(pack: &Arc<Pack>) -> Option<Self> {
        let classic = Self::default();
        if *pack == classic.0 {
            return Some(classic);
        }
        let numbers = numbers_of(&pack.document, "", &MODEL)?;
        classic.tuned(&numbers, &Source::default()).ok().filter(|rules| rules.0 == *pack)
    }

    pub(super) fn with_sight(&self, sight: i32) -> Self {
        if sight == self.0.content.sight {
            return self.clone();
        }
        self.overridden(&format!("sight = {sight}")).expect("a dungeon has checked its sight")
    }

    fn tuned(&self, table: &Table, source: &Source) -> Result<Self, RulesError> {
        let mut settings = Vec::new();
        flatten(table, "", &MODEL, source, &mut settings)?;
        settings.retain(|(key, value)| keys::get(&self.0.document, key) != Some(value));
        if settings.is_empty() {
            return Ok(self.clone());
        }
        let mut document = Value::Table(self.0.document.clone());
        settings.iter().for_each(|(key, value)| keys::set(&mut document, key, value));
        let Value::Table(document) = document else { unreachable!("only its values were set") };
        let pack = Pack::from_document(document);
        pack.map(|pack| Self(Arc::new(pack))).map_err(|fault| blame(fault, &settings, source))
    }
}

/// One value that a host has set, under its dotted key.
type Setting<'a> = (String, &'a Value);

fn flatten<'a>(
    table: &'a Table,
    section: &str,
    allowed: &Table,
    source: &Source,
    settings: &mut Vec<Setting<'a>>,
) -> Result<(), RulesError> {
    for (name, value) in table {
        let key = dotted(section, name);
        let refuse = |cause| Err(RulesError { line: source.line_of(&key), cause });
        match (allowed.get(name), value) {
            (None, _) => {
                let typed = source.spelling_of(&key).unwrap_or(name);
                return refuse(advice::unknown_key(typed, section, allowed, &MODEL));
            }
            (Some(Value::Table(allowed)), Value::Table(table)) => {
                flatten(table, &key, allowed, source, settings)?;
            }
            (Some(Value::Integer(_)), Value::Integer(_)) => settings.push((key, value)),
            (Some(Value::Array(_)), Value::Array(list)) if list.iter().all(Value::is_integer) => {
                settings.push((key, value));
            }
            (Some(model), _) => return refuse(advice::wrong_kind(&key, model)),
        }
    }
    Ok(())
}

/// Says what is wrong with the pack in the keys of the rules file.
fn blame(fault: Fault, settings: &[Setting], source: &Source) -> RulesError {
    let last_setting = |blamed: &dyn Fn(&str) -> bool| {
        let keys = settings.iter().map(|(key, _)| key);
        let keys = keys.filter(|key| keys::in_pack(key).iter().any(|path| blamed(path)));
        keys.map(|key| (source.line_of(key), key.as_str())).max().unwrap_or((1, ""))
    };
    match fault {
        Fault::Value { key, cause } => {
            let (line, key) = last_setting(&|path| is_within(&key, path));
            RulesError { line, cause: format!("`{key}`: {cause}") }
        }
        Fault::Conflict(Conflict { keys, cause }) => {
            let (line, _) = last_setting(&|path| keys.iter().any(|key| is_within(path, key)));
            RulesError { line, cause }
        }
    }
}

/// The table `model` of a rules file, with a pack's numbers in it.
fn numbers_of(document: &Table, section: &str, model: &Table) -> Option<Table> {
    let number = |(name, model): (&String, &Value)| {
        let value = match (dotted(section, name), model) {
            (key, Value::Table(model)) => numbers_of(document, &key, model)?.into(),
            (key, _) => keys::get(document, &key)?.clone(),
        };
        Some((name.clone(), value))
    };
    model.iter().map(number).collect()
}

impl Default for Rules {
    fn default() -> Self {
        Self(Pack::classic())
    }
}

impl Serialize for Rules {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        numbers_of(&self.0.document, "", &MODEL).expect("it is classic").serialize(to)
    }
}

impl<'de> Deserialize<'de> for Rules {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let tuned = Self::default().tuned(&Table::deserialize(from)?, &Source::default());
        tuned.map_err(|error| D::Error::custom(error.cause))
    }
}
