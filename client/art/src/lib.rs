//! The sprites and palettes of Deepwarren, as plain data.
//!
//! Every picture is a [`SIZE`]-pixel square in [`sprites`], so a renderer packs one atlas and then
//! deals only in [`SpriteId`]s. Kinds are named by the strings and glyphs of the protocol, and an
//! unknown one gets a stand-in, so an old client can draw a newer server's game. [`ground`],
//! [`trap`], [`status`], [`ability`] and [`echo`] give `None` instead, and leave the stand-in to
//! the caller. Frame and variant numbers wrap.
//!
//! ```
//! use deepwarren_art::{Sprite, Theme, creature, terrain};
//!
//! let rows = ["###", "#.#", "###"];
//! let glyph_at = |x: i32, y: i32| rows.get(y as usize)?.chars().nth(x as usize);
//! let mut stack = terrain(Theme::for_level("flooded"), 1, 1, 0, glyph_at);
//! stack.push(creature("goblin", 0));
//! assert_eq!(Sprite::flatten(&stack).pixel(8, 8)[3], 255);
//! ```

mod atlas;
mod figures;
mod numbering;
mod palette;
mod picture;
mod sheet;
mod sprite;
mod terrain;
mod theme;
mod tone;

pub use atlas::sprites;
pub use figures::{
    ABILITIES, CLASSES, CLOUDS, CREATURES, ECHOES, GROUNDS, HAZARDS, HEROES, ICONS, ITEMS, PROPS,
    STATUSES, TRAPS, ability, class_hero, creature, downed_hero, echo, ground, hazard, hero, icon,
    item, status, trap,
};
pub use palette::{Palette, PaletteError};
pub use picture::SpriteError;
pub use sprite::{Bounds, Rgb, Rgba, SIZE, Sprite, SpriteId};
pub use terrain::{terrain, terrain_parts};
pub use theme::Theme;
pub use tone::{ENEMY_OUTLINE, LUMA, REMEMBERED_SATURATION, REMEMBERED_TINT, UNKNOWN, remembered};
