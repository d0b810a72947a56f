//! A pack's sounds. The sim only checks them, and passes them on.

use std::collections::BTreeMap;

use deepwarren_protocol::{CUES, SoundLayer};
use serde::de::Error;
use serde::{Deserialize, Deserializer};
use toml::{Table, Value};

use super::names::quoted;

const KEYS: [&str; 14] = [
    "wave", "hz", "to", "ms", "volume", "delay", "attack", "hold", "ring", "narrow", "wobble",
    "flutter", "notes", "beat",
];

#[derive(Clone, Debug, Default)]
pub(crate) struct Sound(pub Vec<SoundLayer>);

impl<'de> Deserialize<'de> for Sound {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let layers = Vec::<Layer>::deserialize(from)?;
        if layers.len() > SoundLayer::MOST {
            return Err(D::Error::custom(format!(
                "a sound has at most {} layers",
                SoundLayer::MOST
            )));
        }
        Ok(Self(layers.into_iter().map(|it| it.0).collect()))
    }
}

/// On the wire an unknown key is skipped, and in a pack it is a slip.
#[derive(Deserialize)]
#[serde(try_from = "Table")]
struct Layer(SoundLayer);

impl TryFrom<Table> for Layer {
    type Error = String;

    fn try_from(mut keys: Table) -> Result<Self, String> {
        if let Some(key) = keys.keys().find(|key| !KEYS.contains(&key.as_str())) {
            return Err(format!("a layer has no `{}`; it takes {}", quoted(key), KEYS.join(", ")));
        }
        if let Some(Value::String(wave)) = keys.get_mut("wave") {
            wave.make_ascii_lowercase();
        }
        let layer: SoundLayer = keys.try_into().map_err(|it| it.message().to_owned())?;
        layer.score().map(|_| Self(layer))
    }
}

pub(super) fn cues<'de, D: Deserializer<'de>>(
    from: D,
) -> Result<BTreeMap<String, Sound>, D::Error> {
    let sounds = BTreeMap::<String, Sound>::deserialize(from)?;
    match sounds.keys().find(|name| !CUES.contains(&name.as_str())) {
        Some(name) => Err(D::Error::custom(format!(
            "`{}` is none of the game's sounds: {}",
            quoted(name),
            CUES.join(", ")
        ))),
        None => Ok(sounds),
    }
}
