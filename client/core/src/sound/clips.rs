//! Finds each sound's layers, in the pack or else in the game's own bank, and keeps what is made of them.

use std::collections::{BTreeMap, HashMap};
use std::fmt;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, LazyLock, OnceLock};

use deepwarren_sdk::protocol::{Catalog, Entries, SoundLayer};
use serde::Deserialize;

use super::synth::{self, Form};
use crate::play::Source;

/// With more than this many, or this many bytes, all are made again as they are needed.
const KEPT: usize = 256;
const KEPT_BYTES: usize = 32 << 20;

type Sounds = BTreeMap<String, Vec<SoundLayer>>;

#[derive(Deserialize)]
pub struct Bank {
    pub cues: Sounds,
    pub monsters: Sounds,
    pub levels: Sounds,
}

pub static BANK: LazyLock<Bank> =
    LazyLock::new(|| toml::from_str(include_str!("bank.toml")).expect("a test reads it"));

/// One channel of sound at [`SAMPLE_RATE`](super::SAMPLE_RATE). It is cheap to clone.
#[derive(Clone)]
pub struct Clip(Arc<Recipe>);

struct Recipe {
    id: u32,
    layers: Vec<SoundLayer>,
    form: Form,
    samples: OnceLock<Vec<f32>>,
}

impl Clip {
    pub(crate) fn new(layers: &[SoundLayer], form: Form) -> Self {
        static MADE: AtomicU32 = AtomicU32::new(0);
        let layers = layers.iter().take(SoundLayer::MOST).cloned().collect();
        let id = MADE.fetch_add(1, Ordering::Relaxed);
        Self(Arc::new(Recipe { id, layers, form, samples: OnceLock::new() }))
    }

    /// No other clip has it.
    pub fn id(&self) -> u32 {
        self.0.id
    }

    /// Each is between -1 and 1. The first call makes them, which for music takes a moment.
    pub fn samples(&self) -> &[f32] {
        self.0.samples.get_or_init(|| synth::render(&self.0.layers, self.0.form))
    }
}

impl PartialEq for Clip {
    fn eq(&self, other: &Self) -> bool {
        self.id() == other.id()
    }
}

impl fmt::Debug for Clip {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Clip({})", self.id())
    }
}

#[derive(Default)]
pub struct Clips {
    pack_hash: String,
    kept: HashMap<(Source, Form), Clip>,
}

impl Clips {
    pub fn get(&mut self, source: &Source, form: Form, catalog: Option<&Catalog>) -> Option<Clip> {
        let (key, hash) = ((source.clone(), form), catalog.map_or("", |it| &it.pack_hash));
        if let Some(clip) = self.kept.get(&key).filter(|_| hash == self.pack_hash) {
            return Some(clip.clone());
        }
        let made = self.kept.values().filter_map(|clip| clip.0.samples.get());
        let bytes: usize = made.map(|samples| size_of_val(&samples[..])).sum();
        if hash != self.pack_hash || self.kept.len() == KEPT || bytes > KEPT_BYTES {
            (self.pack_hash, self.kept) = (hash.to_owned(), HashMap::new());
        }
        let clip = Clip::new(layers(source, catalog.unwrap_or(&Catalog::default()))?, form);
        Some(self.kept.entry(key).or_insert(clip).clone())
    }
}

pub fn layers<'a>(source: &Source, catalog: &'a Catalog) -> Option<&'a [SoundLayer]> {
    let cue = |name: &str| catalog.sounds.get(name).or(BANK.cues.get(name));
    let own =
        |rows: &'a Entries, id: &str| rows.get(id).map(|it| &it.sound).filter(|it| !it.is_empty());
    let layers = match source {
        Source::Cue(name) => cue(name),
        Source::Voice(id) => own(&catalog.monsters, id).or_else(|| {
            let look = catalog.monsters.get(&**id).map_or("", |it| &it.look);
            let model = own(&catalog.monsters, look);
            model.or([look, id, "goblin"].into_iter().find_map(|it| BANK.monsters.get(it)))
        }),
        Source::Music(id) => catalog
            .monsters
            .get(&**id)
            .map(|it| &it.music)
            .filter(|it| !it.is_empty())
            .or(cue("boss")),
        Source::Ambience(id) => own(&catalog.levels, id).or(BANK.levels.get(&**id)),
        Source::Ground(id) => own(&catalog.grounds, id),
        Source::Ability(id) => own(&catalog.abilities, id).or(cue("ability")),
        Source::Item(id) => own(&catalog.items, id).or(cue("use")),
    };
    layers.map(Vec::as_slice)
}
