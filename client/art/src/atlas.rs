//! Paints every sprite once, on first use, and numbers them.

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::figures::Figures;
use crate::terrain::Tileset;
use crate::{Sprite, SpriteId, Theme};

pub(crate) struct Atlas {
    sprites: Vec<Sprite>,
    pub figures: Figures,
    /// In the order of [`Theme::ALL`].
    pub tilesets: Vec<Tileset>,
}

pub(crate) static ATLAS: LazyLock<Atlas> = LazyLock::new(|| {
    let mut numbering = Numbering::default();
    let figures = Figures::paint(&mut numbering);
    let tilesets = Theme::ALL.iter().map(|&theme| Tileset::paint(theme, &mut numbering)).collect();
    Atlas { sprites: numbering.sprites, figures, tilesets }
});

/// Every sprite, indexed by [`SpriteId::index`]. There are a few thousand, most of them the edges
/// of walls and shores, so pack them in a square and not in a strip.
pub fn sprites() -> &'static [Sprite] {
    &ATLAS.sprites
}

/// Hands out ids. Equal sprites share one, which keeps the atlas small.
#[derive(Default)]
pub(crate) struct Numbering {
    sprites: Vec<Sprite>,
    ids: HashMap<Sprite, SpriteId>,
}

impl Numbering {
    pub fn add(&mut self, sprite: Sprite) -> SpriteId {
        *self.ids.entry(sprite).or_insert_with_key(|sprite| {
            let id = SpriteId(self.sprites.len().try_into().expect("the sprites fit a 16-bit id"));
            self.sprites.push(sprite.clone());
            id
        })
    }

    pub fn add_all(&mut self, sprites: impl IntoIterator<Item = Sprite>) -> Strip {
        Strip(sprites.into_iter().map(|sprite| self.add(sprite)).collect())
    }
}

/// The frames or variants of one drawing.
pub(crate) struct Strip(Vec<SpriteId>);

impl Strip {
    /// The nth, wrapping around.
    pub fn get(&self, n: u32) -> SpriteId {
        self.0[n as usize % self.0.len()]
    }

    pub fn list(&self) -> Vec<Option<SpriteId>> {
        self.0.iter().copied().map(Some).collect()
    }
}
