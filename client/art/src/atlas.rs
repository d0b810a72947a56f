//! Paints every sprite once, on first use.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use crate::numbering::{Numbering, Strip};
use crate::sheet::Sheet;
use crate::terrain::tileset::Tileset;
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

pub(crate) struct Figures {
    pub heroes: Family,
    pub downed: Family,
    pub creatures: Family,
    pub items: Family,
    pub hazards: Family,
    pub icons: Family,
    pub grounds: Family,
    pub traps: Family,
    pub statuses: Family,
    pub abilities: Family,
    pub echoes: Family,
}

impl Figures {
    fn paint(numbering: &mut Numbering) -> Self {
        let mut family = |texts: &[&'static str]| {
            let sheet = Sheet::read(texts);
            Family(sheet.names().map(|name| (name, numbering.add_all(sheet.paint(name)))).collect())
        };
        Self {
            heroes: family(&[include_str!("../sprites/heroes.txt")]),
            downed: family(&[include_str!("../sprites/downed.txt")]),
            creatures: family(&[
                include_str!("../sprites/creatures.txt"),
                include_str!("../sprites/warren.txt"),
                include_str!("../sprites/doubles.txt"),
            ]),
            items: family(&[
                include_str!("../sprites/items.txt"),
                include_str!("../sprites/spoils.txt"),
            ]),
            hazards: family(&[include_str!("../sprites/hazards.txt")]),
            icons: family(&[include_str!("../sprites/icons.txt")]),
            grounds: family(&[
                include_str!("../sprites/coatings.txt"),
                include_str!("../sprites/props.txt"),
            ]),
            traps: family(&[include_str!("../sprites/traps.txt")]),
            statuses: family(&[include_str!("../sprites/statuses.txt")]),
            abilities: family(&[include_str!("../sprites/abilities.txt")]),
            echoes: family(&[include_str!("../sprites/echoes.txt")]),
        }
    }
}

/// The drawings that one lookup chooses from.
pub(crate) struct Family(BTreeMap<&'static str, Strip>);

impl Family {
    pub fn get(&self, name: &str, frame: u32) -> SpriteId {
        self.0.get(name).unwrap_or_else(|| &self.0["unknown"]).get(frame)
    }

    pub fn find(&self, name: &str, frame: u32) -> Option<SpriteId> {
        self.0.get(name).map(|strip| strip.get(frame))
    }
}
