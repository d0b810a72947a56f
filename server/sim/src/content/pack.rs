//! A whole pack, made from one document that needs no other.

use std::fmt;
use std::sync::{Arc, OnceLock};

use deepwarren_protocol::Catalog;
use serde::de::DeserializeOwned;
use serde_path_to_error::Segment;
use toml::{Table, Value};

use super::conflicts::{self, Conflict, ensure};
use super::ids::Directory;
use super::labels::{LABELLED, Labels};
use super::mechanics::{Effect, Rule, Shape, Trigger};
use super::names::{Name, UnknownName};
use super::{Content, catalog, limits};

/// The keys at the top of a document that hold only words.
pub(crate) const TOP_LABELS: [&str; 8] =
    ["name", "about", "phrases", "rooms", "topics", "sounds", "rungs", "rung_of"];
/// Half of a BLAKE3 hash, which still nobody can match on purpose.
const HASH_CHARS: usize = 32;

/// All the content and numbers of one game. It never changes, so dungeons share it.
pub struct Pack {
    pub(crate) content: Content,
    pub(crate) directory: Directory,
    /// What a pack that extends it starts from.
    pub(crate) document: Table,
    /// Whether one round can change cells any number of steps from its group.
    pub(crate) reaches_far: bool,
    /// Made when one is first asked for.
    pub(crate) rungs: OnceLock<Vec<Arc<Pack>>>,
    stored: String,
    catalog: Arc<Catalog>,
}

/// Why a document is not a pack.
#[derive(Debug)]
pub(crate) enum Fault {
    /// One value cannot be read. Its key is dotted, with numbers for the places in lists.
    Value {
        key: String,
        cause: String,
    },
    Conflict(Conflict),
}

impl From<Conflict> for Fault {
    fn from(conflict: Conflict) -> Self {
        Self::Conflict(conflict)
    }
}

impl Pack {
    /// `stored` is the document as JSON. The caller must still check that its rooms fit.
    pub(crate) fn new(document: Table, stored: String) -> Result<Self, Fault> {
        let directory = directory_of(&document)?;
        let (mechanics, labels) = part_labels(document.clone());
        let labels: Labels = read(labels)?;
        let mut content: Content = directory.in_scope(|| read(mechanics))?;
        content.adopt_rules();
        conflicts::check(&content)?;

        let hash = blake3::hash(stored.as_bytes()).to_hex();
        let catalog = Arc::new(catalog::compile(&content, &labels, &hash[..HASH_CHARS]));
        let kib = serde_json::to_vec(&catalog).expect("it is plain data").len().div_ceil(1024);
        ensure(kib * 1024 <= limits::CATALOG_BYTES, LABELLED.map(|it| it.0), || {
            let most = limits::CATALOG_BYTES / 1024;
            format!("its words and sprites come to {kib} KiB, and the limit is {most}")
        })?;
        let reaches_far = content.rules().any(can_set_off_others)
            || content.noise.is_some()
            || content.light.is_some()
            || !content.traps.ids().is_empty()
            || content.rules().any(|rule| rule.on == Trigger::Search)
            || content.grounds.rows().any(|row| row.reactions().next().is_some());
        Ok(Self {
            content,
            directory,
            document,
            reaches_far,
            rungs: OnceLock::new(),
            stored,
            catalog,
        })
    }

    /// What players ask for it by.
    pub fn name(&self) -> &str {
        &self.catalog.pack
    }

    /// The hash of [`Pack::stored`], in hex, by which a saved dungeon names it.
    pub fn hash(&self) -> &str {
        &self.catalog.pack_hash
    }

    /// All of it, with what it extends and its sprites, as text that every later release can read.
    pub fn stored(&self) -> &str {
        &self.stored
    }

    /// Whether a hero can be of the class with that id.
    pub fn check_class(&self, class: &str) -> Result<(), UnknownName> {
        self.content.class_named(Some(class)).map(drop)
    }

    /// Its rule book.
    pub fn catalog(&self) -> &Arc<Catalog> {
        &self.catalog
    }
}

impl PartialEq for Pack {
    fn eq(&self, other: &Self) -> bool {
        self.hash() == other.hash()
    }
}

impl Eq for Pack {}

impl fmt::Debug for Pack {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Pack({} {})", self.name(), self.hash())
    }
}

fn can_set_off_others(rule: &Rule) -> bool {
    let spawns = rule.effects.iter().any(|effect| matches!(effect, Effect::Spawn(_)));
    let pushes = rule
        .effects
        .iter()
        .any(|effect| !effect.nested().is_empty() || matches!(effect, Effect::Push(_)));
    pushes || rule.on.is_reaction() && (spawns || !matches!(rule.shape, Shape::Own))
}

fn directory_of(document: &Table) -> Result<Directory, Fault> {
    let mut directory = Directory::default();
    for (section, _) in LABELLED {
        let rows = document.get(section).and_then(Value::as_table);
        for (id, nth) in rows.into_iter().flat_map(Table::keys).zip(0..) {
            let refuse = |cause| Fault::Value { key: format!("{section}.{id}"), cause };
            let name = Name::of_id(id).map_err(refuse)?;
            if name.0 != id {
                return Err(refuse("an id is in lower case".to_owned()));
            }
            if nth == limits::ROWS {
                return Err(refuse(format!("[{section}] can have {} rows", limits::ROWS)));
            }
            directory.add(section, name);
        }
    }
    Ok(directory)
}

/// The document without its words and looks, and then those alone.
fn part_labels(mut document: Table) -> (Table, Table) {
    let mut labels = take(&mut document, TOP_LABELS);
    if let Some(Value::Table(hero)) = document.get_mut("hero") {
        labels.insert("hero".to_owned(), take(hero, ["name", "about"]).into());
    }
    for (section, keys) in LABELLED {
        let Some(Value::Table(rows)) = document.get_mut(section) else { continue };
        let label = |(id, row): (&String, &mut Value)| {
            let row = row.as_table_mut()?;
            let label = take(row, ["name", "about"].iter().chain(keys).copied());
            // The sim fills in an item's numbers, as they are in each hero's hands.
            let about = label.get("about").filter(|_| section == "items");
            row.extend(about.map(|about| ("about".to_owned(), about.clone())));
            Some((id.clone(), label.into()))
        };
        labels.insert(
            section.to_owned(),
            rows.iter_mut().filter_map(label).collect::<Table>().into(),
        );
    }
    (document, labels)
}

fn take<'a>(table: &mut Table, keys: impl IntoIterator<Item = &'a str>) -> Table {
    keys.into_iter().filter_map(|key| table.remove_entry(key)).collect()
}

fn read<T: DeserializeOwned>(table: Table) -> Result<T, Fault> {
    serde_path_to_error::deserialize(Value::Table(table)).map_err(|error| {
        let step = |segment: &Segment| match segment {
            Segment::Seq { index } => index.to_string(),
            Segment::Map { key } | Segment::Enum { variant: key } => key.clone(),
            Segment::Unknown => "?".to_owned(),
        };
        let key = error.path().iter().map(step).collect::<Vec<_>>().join(".");
        Fault::Value { key, cause: error.inner().message().to_owned() }
    })
}
