//! Names that live as long as the process, so that they are copied for nothing.

use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};

use super::limits;

/// The one lasting copy of a value. Only a host's packs bring new ones, so few are ever kept.
pub(super) fn intern<T: Ord + ?Sized + 'static>(
    kept: &Mutex<BTreeSet<&'static T>>,
    value: Box<T>,
) -> &'static T {
    let mut kept = kept.lock().unwrap_or_else(PoisonError::into_inner);
    let lasting = kept.get(&*value).copied().unwrap_or_else(|| Box::leak(value));
    kept.insert(lasting);
    lasting
}

/// An id, or several joined by dots.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub(crate) struct Name(pub &'static str);

impl Name {
    pub fn new(text: &str) -> Self {
        static NAMES: Mutex<BTreeSet<&str>> = Mutex::new(BTreeSet::new());
        Self(intern(&NAMES, text.into()))
    }

    /// One id, in any letter case.
    pub fn of_id(text: &str) -> Result<Self, String> {
        let id = text.to_ascii_lowercase();
        let is_plain = |c: char| c.is_ascii_alphanumeric() || c == '_' || c == '-';
        let is_id = id.starts_with(|c: char| c.is_ascii_lowercase()) && id.chars().all(is_plain);
        if is_id && id.len() <= limits::ID_CHARS {
            return Ok(Self::new(&id));
        }
        Err(format!(
            "`{}` is no id: one has up to {} of a to z, digits, _ and -, and starts with a letter",
            quoted(text),
            limits::ID_CHARS
        ))
    }

    /// For `deserialize_with`, where one id is wanted.
    pub fn read_id<'de, D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Self::of_id(&String::deserialize(from)?).map_err(D::Error::custom)
    }
}

impl<'de> Deserialize<'de> for Name {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let text = String::deserialize(from)?;
        text.splitn(3, '.')
            .try_for_each(|id| Self::of_id(id).map(drop))
            .map_err(D::Error::custom)?;
        Ok(Self::new(&text.to_ascii_lowercase()))
    }
}

/// Somebody's text, short enough not to bury a message and safe in a terminal.
pub(crate) fn quoted(text: &str) -> String {
    text.chars().take(limits::NAME_CHARS).flat_map(char::escape_debug).collect()
}

/// The one of `known` that `typed` is likely a misspelling of.
pub(crate) fn nearest<'a>(typed: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let edits = known.map(|known| (strsim::osa_distance(typed, known), known));
    edits.filter(|(edits, known)| *edits <= known.len().div_ceil(3)).min().map(|(_, known)| known)
}

/// A name that is none of those allowed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{name:?} is not one of {}", allowed.join(", "))]
pub struct UnknownName {
    name: String,
    allowed: Box<[&'static str]>,
}

/// The one of `all` with that name, in any letter case.
pub(crate) fn find<T: Copy>(
    name: &str,
    all: &[T],
    name_of: impl Fn(T) -> &'static str,
) -> Result<T, UnknownName> {
    let found = all.iter().copied().find(|&one| name_of(one).eq_ignore_ascii_case(name));
    found.ok_or_else(|| UnknownName {
        name: name.chars().take(limits::NAME_CHARS).collect(),
        allowed: all.iter().copied().map(name_of).collect(),
    })
}
