//! The look of each level type: its sheet of tiles and its light.

use crate::Rgb;

/// How a level type looks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Theme {
    /// Dressed stone, torches and banners.
    #[default]
    Normal,
    /// Wet, blue-green cisterns.
    Flooded,
    /// Masonry under moss and roots.
    Overgrown,
    /// Rough natural caves.
    Found,
    /// Cracked, dusty halls with cobwebs and bones.
    Abandoned,
    /// Grass, trees, lakes and ruins in daylight.
    Overworld,
}

impl Theme {
    /// Every theme.
    pub const ALL: &'static [Self] = &[
        Self::Normal,
        Self::Flooded,
        Self::Overgrown,
        Self::Found,
        Self::Abandoned,
        Self::Overworld,
    ];

    /// The theme of a level type, in any letter case. An unknown type looks [`Normal`](Self::Normal).
    pub fn for_level(name: &str) -> Self {
        Self::ALL
            .iter()
            .copied()
            .find(|theme| theme.name().eq_ignore_ascii_case(name))
            .unwrap_or_default()
    }

    /// The name of its level type.
    pub fn name(self) -> &'static str {
        match self {
            Self::Normal => "normal",
            Self::Flooded => "flooded",
            Self::Overgrown => "overgrown",
            Self::Found => "found",
            Self::Abandoned => "abandoned",
            Self::Overworld => "overworld",
        }
    }

    /// Whether the sky lights it, so that light should not fall off with distance from a hero.
    pub fn is_daylight(self) -> bool {
        self == Self::Overworld
    }

    /// The tint of its light, to multiply visible tiles by. The tiles carry most of the mood
    /// themselves, so a renderer may ignore it.
    pub fn light(self) -> Rgb {
        match self {
            Self::Normal => [255, 246, 230],
            Self::Flooded => [236, 252, 255],
            Self::Overgrown => [246, 255, 232],
            Self::Found => [255, 242, 226],
            Self::Abandoned => [250, 246, 244],
            Self::Overworld => [255, 255, 255],
        }
    }

    /// Whether its walls are living rock, with rounded and uneven edges.
    pub(crate) fn is_rough(self) -> bool {
        self == Self::Found
    }

    /// The inks and tiles that it lays over the shared terrain sheet.
    pub(crate) fn sheet(self) -> &'static str {
        match self {
            Self::Normal => include_str!("../sprites/themes/normal.txt"),
            Self::Flooded => include_str!("../sprites/themes/flooded.txt"),
            Self::Overgrown => include_str!("../sprites/themes/overgrown.txt"),
            Self::Found => include_str!("../sprites/themes/found.txt"),
            Self::Abandoned => include_str!("../sprites/themes/abandoned.txt"),
            Self::Overworld => include_str!("../sprites/themes/overworld.txt"),
        }
    }
}
