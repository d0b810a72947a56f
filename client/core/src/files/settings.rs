//! What the player has chosen. The file only grows: every entry is optional, and unknown ones are kept.

use std::fmt;
use std::str::FromStr;

use deepwarren_art::{ENEMY_OUTLINE, Palette, Rgb};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};

use crate::input::Bindings;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct Settings {
    pub name: Option<String>,
    /// A palette's name, a file, or `off`.
    pub palette: String,
    pub outline_colour: Colour,
    /// In pixels of the art.
    #[serde(deserialize_with = "within::<_, 0, { Settings::THICKEST }>")]
    pub outline_thickness: i32,
    pub own_outline: bool,
    pub reduced_motion: bool,
    pub minimap: bool,
    pub tips: bool,
    /// Whether Join looks for hosts on the local network, and a hosted game is announced there.
    pub local_network: bool,
    /// Below zero everything shrinks; above it the floor grows.
    #[serde(deserialize_with = "within::<_, { -Settings::ZOOM }, { Settings::ZOOM }>")]
    pub zoom: i32,
    /// Whether the camera closes in on a fight that fits.
    pub close_up: bool,
    pub muted: bool,
    /// Each in percent.
    #[serde(deserialize_with = "within::<_, 0, 100>")]
    pub effects_volume: i32,
    #[serde(deserialize_with = "within::<_, 0, 100>")]
    pub ambience_volume: i32,
    #[serde(deserialize_with = "within::<_, 0, 100>")]
    pub music_volume: i32,
    pub keys: Bindings,
    #[serde(flatten)]
    newer: toml::Table,
}

impl Settings {
    /// Half a cell. The shader's work grows with the square of the thickness.
    pub const THICKEST: i32 = 8;
    pub const ZOOM: i32 = 2;
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            name: None,
            palette: "off".into(),
            outline_colour: Colour(ENEMY_OUTLINE),
            outline_thickness: 1,
            own_outline: false,
            reduced_motion: false,
            minimap: true,
            tips: true,
            local_network: true,
            zoom: 0,
            close_up: true,
            muted: false,
            effects_volume: 90,
            ambience_volume: 70,
            music_volume: 70,
            keys: Bindings::default(),
            newer: toml::Table::new(),
        }
    }
}

fn within<'de, D: Deserializer<'de>, const LEAST: i32, const MOST: i32>(
    from: D,
) -> Result<i32, D::Error> {
    match i32::deserialize(from)? {
        number if (LEAST..=MOST).contains(&number) => Ok(number),
        number => Err(D::Error::custom(format!("{number} is not from {LEAST} to {MOST}"))),
    }
}

/// Written as six hex digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Colour(pub Rgb);

impl Colour {
    /// Those that the menu offers.
    pub const NAMED: [(&str, Self); 6] = [
        ("red", Self(ENEMY_OUTLINE)),
        ("orange", Self([255, 160, 32])),
        ("yellow", Self([255, 240, 64])),
        ("cyan", Self([64, 240, 255])),
        ("magenta", Self([255, 80, 255])),
        ("white", Self([255; 3])),
    ];
}

impl FromStr for Colour {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match Palette::parse("", text).as_ref().map(Palette::colours) {
            Ok(&[colour]) => Ok(Self(colour)),
            _ => Err("write six hex digits, such as ff5240"),
        }
    }
}

impl TryFrom<String> for Colour {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

impl From<Colour> for String {
    fn from(colour: Colour) -> Self {
        colour.to_string()
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|byte| write!(f, "{byte:02x}"))
    }
}
