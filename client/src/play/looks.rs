//! What each monster, item and missile looks like: its pack's sprite, or else a built-in drawing.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use deepwarren_art::{self as art, Sprite, SpriteId};
use deepwarren_sdk::protocol::{Catalog, Entries};

/// More than any pack that a server accepts can bring, and few enough for one texture.
const FRAMES: usize = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Picture {
    BuiltIn(SpriteId),
    /// An index into [`Looks::frames`].
    Pack(usize),
}

impl From<SpriteId> for Picture {
    fn from(id: SpriteId) -> Self {
        Self::BuiltIn(id)
    }
}

struct Look {
    drawing: String,
    /// Empty if the row has no sprite that can be decoded.
    frames: Range<usize>,
}

type Section = HashMap<String, Look>;

pub struct Looks {
    pub pack_hash: String,
    /// Every frame of the pack's own sprites.
    pub frames: Arc<[Sprite]>,
    monsters: Section,
    items: Section,
    missiles: Section,
}

impl Looks {
    pub fn new(catalog: &Catalog) -> Self {
        let mut frames = Vec::new();
        let mut decode = |entries: &Entries| -> Section {
            let looks = entries.iter().map(|(id, entry)| {
                let first = frames.len();
                let sprite = entry.sprite.as_deref().filter(|_| first < FRAMES);
                frames
                    .extend(sprite.and_then(|it| Sprite::from_base64(it).ok()).unwrap_or_default());
                (id.clone(), Look { drawing: entry.look.clone(), frames: first..frames.len() })
            });
            looks.collect()
        };
        let [monsters, items, missiles] =
            [&catalog.monsters, &catalog.items, &catalog.missiles].map(&mut decode);
        Self {
            pack_hash: catalog.pack_hash.clone(),
            frames: frames.into(),
            monsters,
            items,
            missiles,
        }
    }

    pub fn monster(&self, kind: &str, frame: u32) -> Picture {
        pick(&self.monsters, kind, frame, |drawing| art::creature(drawing, frame))
    }

    pub fn item(&self, kind: &str, frame: u32) -> Picture {
        pick(&self.items, kind, frame, art::item)
    }

    /// One that is not among the pack's missiles is a thrown item.
    pub fn missile(&self, kind: &str, frame: u32) -> Picture {
        let section = if self.missiles.contains_key(kind) { &self.missiles } else { &self.items };
        pick(section, kind, frame, |drawing| {
            if art::ICONS.contains(&drawing) { art::icon(drawing) } else { art::item(drawing) }
        })
    }
}

fn pick(section: &Section, kind: &str, frame: u32, draw: impl Fn(&str) -> SpriteId) -> Picture {
    match section.get(kind) {
        Some(Look { frames, .. }) if !frames.is_empty() => {
            Picture::Pack(frames.start + frame as usize % frames.len())
        }
        look => draw(look.map_or(kind, |look| &look.drawing)).into(),
    }
}
