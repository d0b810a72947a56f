//! What each thing in a pack looks like: its pack's sprite, or else a built-in drawing.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use deepwarren_art::{self as art, Sprite, SpriteId};
use deepwarren_sdk::protocol::{ActorId, Catalog, Entries, Status};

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
    classes: Section,
    abilities: Section,
    statuses: Section,
    grounds: Section,
    traps: Section,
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
        let [classes, abilities, statuses, grounds, traps] = [
            &catalog.classes,
            &catalog.abilities,
            &catalog.statuses,
            &catalog.grounds,
            &catalog.traps,
        ]
        .map(&mut decode);
        Self {
            pack_hash: catalog.pack_hash.clone(),
            frames: frames.into(),
            monsters,
            items,
            missiles,
            classes,
            abilities,
            statuses,
            grounds,
            traps,
        }
    }

    /// As its class, or else by its number.
    pub fn hero(&self, id: ActorId, class: Option<&str>, status: Status, frame: u32) -> Picture {
        let variant =
            |drawing: &str| art::class_hero(drawing).map_or(id.0.wrapping_sub(1), |it| it as u32);
        let class = class.unwrap_or_default();
        match status {
            Status::Downed | Status::Fallen => {
                art::downed_hero(variant(drawing(&self.classes, class))).into()
            }
            _ => pick(&self.classes, class, frame, |drawing| art::hero(variant(drawing), frame)),
        }
    }

    pub fn ability(&self, id: &str) -> Picture {
        pick(&self.abilities, id, 0, |drawing| art::ability(drawing).unwrap_or(art::icon("crit")))
    }

    /// A badge at the top left of its cell.
    pub fn status(&self, id: &str) -> Picture {
        pick(&self.statuses, id, 0, |drawing| art::status(drawing).unwrap_or(art::icon("diamonds")))
    }

    pub fn ground(&self, id: &str, frame: u32) -> Option<Picture> {
        let built_in = || art::ground(drawing(&self.grounds, id), frame).map(Picture::from);
        own_frame(&self.grounds, id, frame).or_else(built_in)
    }

    pub fn trap(&self, id: &str) -> Picture {
        let unknown = || art::echo("trap").unwrap_or(art::hazard("unknown", 0));
        pick(&self.traps, id, 0, |drawing| art::trap(drawing).unwrap_or_else(unknown))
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
    own_frame(section, kind, frame).unwrap_or_else(|| draw(drawing(section, kind)).into())
}

fn own_frame(section: &Section, kind: &str, frame: u32) -> Option<Picture> {
    let Look { frames, .. } = section.get(kind).filter(|look| !look.frames.is_empty())?;
    Some(Picture::Pack(frames.start + frame as usize % frames.len()))
}

fn drawing<'a>(section: &'a Section, kind: &'a str) -> &'a str {
    section.get(kind).map(|look| &*look.drawing).filter(|it| !it.is_empty()).unwrap_or(kind)
}
