//! The ids of a pack's rows, and the rows by id.
//!
//! An id is written as its name, in packs and checkpoints alike. Reading one looks it up in the
//! [`Directory`] that is in scope, so an id that exists always has its row.

use std::collections::{BTreeMap, BTreeSet};
use std::marker::PhantomData;
use std::sync::Mutex;
use std::{cmp, fmt, ops};

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::names::{self, Name, UnknownName, intern, nearest, quoted};

/// What one section of a pack holds.
pub(crate) trait Row {
    const SECTION: &'static str;
}

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Key {
    /// Its place in its section. Order feeds the dice.
    index: usize,
    name: &'static str,
}

pub(crate) struct Id<R>(&'static Key, PhantomData<fn() -> R>);

impl<R> Id<R> {
    pub fn name(self) -> &'static str {
        self.0.name
    }

    pub fn index(self) -> usize {
        self.0.index
    }
}

/// The ids in each section of one pack.
#[derive(Debug, Default)]
pub(crate) struct Directory(BTreeMap<&'static str, Vec<&'static Key>>);

scoped_tls::scoped_thread_local!(static DIRECTORY: Directory);

impl Directory {
    pub fn add(&mut self, section: &'static str, Name(name): Name) {
        static KEYS: Mutex<BTreeSet<&Key>> = Mutex::new(BTreeSet::new());
        let keys = self.0.entry(section).or_default();
        keys.push(intern(&KEYS, Box::new(Key { index: keys.len(), name })));
    }

    /// Ids can be deserialized only within `read`.
    pub fn in_scope<T>(&self, read: impl FnOnce() -> T) -> T {
        DIRECTORY.set(self, read)
    }

    fn id<R: Row>(&self, name: &str) -> Result<Id<R>, String> {
        let keys = self.0.get(R::SECTION).map_or(&[][..], Vec::as_slice);
        let key = keys.iter().find(|key| key.name.eq_ignore_ascii_case(name));
        key.map(|key| Id(key, PhantomData)).ok_or_else(|| {
            let meant = nearest(name, keys.iter().map(|key| key.name));
            let advice = meant.map(|meant| format!(": did you mean `{meant}`?"));
            format!("{}{}", missing(R::SECTION, name), advice.unwrap_or_default())
        })
    }
}

/// How the refusal of an id with no row starts.
pub(crate) fn missing(section: &str, name: &str) -> String {
    format!("there is no `{}` in [{section}]", quoted(name))
}

/// One section of a pack, in the pack's order.
#[derive(Debug)]
pub(crate) struct Rows<R> {
    ids: Vec<Id<R>>,
    rows: Vec<R>,
}

impl<R> Rows<R> {
    pub fn ids(&self) -> &[Id<R>] {
        &self.ids
    }

    pub fn rows(&self) -> impl Iterator<Item = &R> + Clone {
        self.rows.iter()
    }

    pub fn iter(&self) -> impl Iterator<Item = (Id<R>, &R)> + Clone {
        self.ids.iter().copied().zip(&self.rows)
    }

    pub(super) fn iter_mut(&mut self) -> impl Iterator<Item = (Id<R>, &mut R)> {
        self.ids.iter().copied().zip(&mut self.rows)
    }

    /// The id with that name, in any letter case.
    pub fn find(&self, name: &str) -> Result<Id<R>, UnknownName> {
        names::find(name, &self.ids, Id::name)
    }
}

impl<R> Default for Rows<R> {
    fn default() -> Self {
        Self { ids: Vec::new(), rows: Vec::new() }
    }
}

impl<R> ops::Index<Id<R>> for Rows<R> {
    type Output = R;

    fn index(&self, id: Id<R>) -> &R {
        &self.rows[id.index()]
    }
}

impl<'de, R: Row + Deserialize<'de>> Deserialize<'de> for Rows<R> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let (ids, rows) = BTreeMap::<Id<R>, R>::deserialize(from)?.into_iter().unzip();
        Ok(Self { ids, rows })
    }
}

impl<'de, R: Row> Deserialize<'de> for Id<R> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let name = String::deserialize(from)?;
        DIRECTORY.with(|directory| directory.id(&name)).map_err(D::Error::custom)
    }
}

impl<R> Serialize for Id<R> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(self.name())
    }
}

// Derived, these would each ask the same of `R`.
impl<R> Clone for Id<R> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<R> Copy for Id<R> {}

impl<R> PartialEq for Id<R> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl<R> Eq for Id<R> {}

impl<R> Ord for Id<R> {
    fn cmp(&self, other: &Self) -> cmp::Ordering {
        self.0.cmp(other.0)
    }
}

impl<R> PartialOrd for Id<R> {
    fn partial_cmp(&self, other: &Self) -> Option<cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl<R> fmt::Debug for Id<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
