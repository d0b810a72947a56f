//! A pack's words and looks. Players are shown them, and play never depends on them.

use std::collections::BTreeMap;

use deepwarren_protocol::limits::is_unprintable;
use indexmap::IndexMap;
use serde::de::Error;
use serde::{Deserialize, Deserializer};

use super::level_types::{LevelType, RoomType};
use super::limits::{NAME_CHARS, TEXT_CHARS};
use super::names::Name;
use super::numbers::short_list;
use super::sounds::{self, Sound};

/// The sections whose rows have labels, each with the keys that it takes beside `name` and `about`.
pub(crate) const LABELLED: [(&str, &[&str]); 14] = [
    ("classes", &["sense", "look"]),
    ("abilities", &["look", "sound"]),
    ("cards", &[]),
    ("monsters", &["article", "plural", "look", "sprite", "boss", "sound", "music"]),
    ("bands", &[]),
    ("marks", &["warning", "landing"]),
    ("missiles", &["article", "look", "sprite", "points"]),
    ("items", &["article", "plural", "look", "sprite", "sound"]),
    ("statuses", &["look"]),
    ("grounds", &["article", "look", "sound"]),
    ("traps", &["look"]),
    ("places", &[]),
    ("levels", &["sound"]),
    ("rooms", &[]),
];

#[derive(Debug, Deserialize)]
pub(crate) struct Labels {
    #[serde(deserialize_with = "Name::read_id")]
    pub name: Name,
    #[serde(default)]
    pub about: Text<TEXT_CHARS>,
    #[serde(default)]
    pub phrases: Phrases,
    #[serde(default)]
    pub hero: Label,
    #[serde(default)]
    pub levels: BTreeMap<LevelType, Label>,
    #[serde(default)]
    pub rooms: BTreeMap<RoomType, Label>,
    #[serde(default)]
    pub topics: IndexMap<String, Label>,
    #[serde(default)]
    pub classes: ById,
    #[serde(default)]
    pub abilities: ById,
    #[serde(default)]
    pub cards: ById,
    #[serde(default)]
    pub monsters: ById,
    #[serde(default)]
    pub marks: ById,
    #[serde(default)]
    pub missiles: ById,
    #[serde(default)]
    pub items: ById,
    #[serde(default)]
    pub statuses: ById,
    #[serde(default)]
    pub grounds: ById,
    #[serde(default)]
    pub traps: ById,
    #[serde(default)]
    pub places: ById,
    #[serde(default, deserialize_with = "sounds::cues")]
    pub sounds: BTreeMap<String, Sound>,
    #[serde(default)]
    pub rungs: IndexMap<String, RungRow>,
    /// Only the loader sets it.
    pub rung_of: Option<Name>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct RungRow {
    pub name: Option<Text<NAME_CHARS>>,
    #[serde(default)]
    pub about: Text<TEXT_CHARS>,
    /// The loader lays it over the rung below.
    #[serde(rename = "change")]
    _change: toml::Table,
}

pub(crate) type ById = BTreeMap<String, Label>;

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Label {
    pub name: Option<Text<NAME_CHARS>>,
    pub about: Text<TEXT_CHARS>,
    pub article: Option<Text<NAME_CHARS>>,
    pub plural: Option<Text<NAME_CHARS>>,
    pub look: Option<Name>,
    /// A PNG, in base64.
    pub sprite: Option<String>,
    pub warning: Text<TEXT_CHARS>,
    pub landing: Text<TEXT_CHARS>,
    pub points: bool,
    pub boss: bool,
    pub sense: Text<TEXT_CHARS>,
    pub sound: Sound,
    pub music: Sound,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Phrases {
    pub goal: Text<TEXT_CHARS>,
    pub victory: Text<TEXT_CHARS>,
    pub won: Text<NAME_CHARS>,
    pub alarm: Text<TEXT_CHARS>,
    pub summoned: Text<TEXT_CHARS>,
    pub enraged: Text<TEXT_CHARS>,
    #[serde(deserialize_with = "short_list")]
    pub prologue: Vec<Text<TEXT_CHARS>>,
    #[serde(deserialize_with = "short_list")]
    pub epilogue: Vec<Text<TEXT_CHARS>>,
}

/// One line that cannot steer a terminal.
#[derive(Clone, Debug, Default)]
pub(crate) struct Text<const CHARS: usize>(pub String);

impl<'de, const CHARS: usize> Deserialize<'de> for Text<CHARS> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let text = String::deserialize(from)?;
        let cause = match (text.chars().find(|&c| is_unprintable(c)), text.chars().count()) {
            _ if text.contains(char::REPLACEMENT_CHARACTER) => {
                "it holds a character that cannot be read: save the file as UTF-8".to_owned()
            }
            (Some(bad), _) => {
                format!("it must be one line of plain text, and holds U+{:04X}", u32::from(bad))
            }
            (None, chars) if chars > CHARS => {
                format!("it has {chars} characters, and the limit is {CHARS}")
            }
            (None, _) => return Ok(Self(text)),
        };
        Err(D::Error::custom(cause))
    }
}
