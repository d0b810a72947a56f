//! Gives sprites their ids as they are painted.

use std::collections::HashMap;

use crate::{Sprite, SpriteId};

/// Hands out ids. Equal sprites share one, which keeps the atlas small.
#[derive(Default)]
pub(crate) struct Numbering {
    pub sprites: Vec<Sprite>,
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
