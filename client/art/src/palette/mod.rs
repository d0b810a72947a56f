//! Palettes: the built-in ones, artists' files, and the nearest-colour rule that a shader must match.

mod picture;
mod text;

use std::sync::LazyLock;

use crate::Rgb;

const BUILT_IN: [(&str, &str); 5] = [
    ("grey", include_str!("../../palettes/grey.hex")),
    ("sepia", include_str!("../../palettes/sepia.hex")),
    ("gameboy", include_str!("../../palettes/gameboy.hex")),
    ("contrast", include_str!("../../palettes/contrast.hex")),
    ("colourblind", include_str!("../../palettes/colourblind.hex")),
];

/// A named list of 1 to 256 colours.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Palette {
    name: String,
    colours: Vec<Rgb>,
}

/// Why some text or list is not a palette. Lines count from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PaletteError {
    /// A line is neither a colour, a comment nor blank.
    #[error(
        "line {line}: {text:?} is not a colour; write six hex digits, such as 8bac0f, one colour a line"
    )]
    BadColour {
        /// The line at fault.
        line: usize,
        /// The start of that line.
        text: String,
    },
    /// There are more than [`Palette::MAX_COLOURS`].
    #[error("line {line}: a palette holds at most {} colours", Palette::MAX_COLOURS)]
    TooMany {
        /// The line of the first colour too many.
        line: usize,
    },
    /// There is no colour at all.
    #[error("there are no colours; write six hex digits, such as 8bac0f, one colour a line")]
    Empty,
    /// A line of a GIMP or JASC palette is not a colour.
    #[error("line {line}: {text:?} is not a colour; write red, green and blue from 0 to 255")]
    BadChannels {
        /// The line at fault.
        line: usize,
        /// The start of that line.
        text: String,
    },
    /// A JASC palette's header is wrong, or its file has been cut short.
    #[error("line {line}: this must be the number of colours, and the file has {found}")]
    WrongCount {
        /// The line of the count.
        line: usize,
        /// How many colours follow.
        found: usize,
    },
    /// A PNG is damaged, too large or has too many colours.
    #[error("the picture is not a palette: {0}")]
    Picture(String),
    /// It is neither text nor a PNG.
    #[error("it is not a hex, GIMP, JASC or Paint.NET palette, or a PNG")]
    NotText,
    /// It is larger than [`Palette::MAX_FILE_BYTES`].
    #[error("it is larger than {} KiB", Palette::MAX_FILE_BYTES / 1024)]
    TooLarge,
}

impl Palette {
    /// The most colours that a palette holds.
    pub const MAX_COLOURS: usize = 256;
    /// The largest palette file: room for the most colours, each with a long comment.
    pub const MAX_FILE_BYTES: usize = 256 * 1024;

    /// `grey` (with deep red), `sepia`, `gameboy`, `contrast` and `colourblind`.
    pub fn built_in() -> &'static [Palette] {
        static PALETTES: LazyLock<[Palette; BUILT_IN.len()]> = LazyLock::new(|| {
            BUILT_IN.map(|(name, text)| {
                Palette::parse(name, text).expect("a built-in palette is well formed")
            })
        });
        &*PALETTES
    }

    /// The built-in palette of that name, in any letter case.
    pub fn named(name: &str) -> Option<&'static Palette> {
        Self::built_in().iter().find(|palette| palette.name.eq_ignore_ascii_case(name))
    }

    /// Reads `rrggbb` colours, one a line, each with or without a leading `#`; or the text of a
    /// GIMP, JASC or Paint.NET palette.
    ///
    /// A byte-order mark, line endings, blank lines and letter case change nothing. A comment
    /// starts with `;`, `//` or `#`, on its own line or after a colour. A word that follows a
    /// `#` and looks like a mistyped colour is an error, lest a colour be dropped in silence.
    pub fn parse(name: &str, text: &str) -> Result<Self, PaletteError> {
        let lines = text::colours(text)?;
        if let Some(&(line, _)) = lines.get(Self::MAX_COLOURS) {
            return Err(PaletteError::TooMany { line });
        }
        Self::new(name, lines.into_iter().map(|(_, colour)| colour).collect())
            .ok_or(PaletteError::Empty)
    }

    /// Reads a palette file of at most [`Self::MAX_FILE_BYTES`], whatever its name ends in: hex, GIMP,
    /// JASC or Paint.NET text, or a PNG, whose opaque colours count in reading order.
    pub fn read(name: &str, bytes: &[u8]) -> Result<Self, PaletteError> {
        if bytes.len() > Self::MAX_FILE_BYTES {
            return Err(PaletteError::TooLarge);
        }
        if bytes.starts_with(b"\x89PNG") {
            return Self::new(name, picture::colours(bytes)?).ok_or(PaletteError::Empty);
        }
        // A byte-order mark switches this to UTF-16, which Notepad offers.
        let (text, ..) = encoding_rs::UTF_8.decode(bytes);
        if text.contains('\0') { Err(PaletteError::NotText) } else { Self::parse(name, &text) }
    }

    /// A palette of these colours, unless there are none or more than [`Self::MAX_COLOURS`].
    pub fn new(name: &str, colours: Vec<Rgb>) -> Option<Self> {
        (1..=Self::MAX_COLOURS)
            .contains(&colours.len())
            .then(|| Self { name: name.to_owned(), colours })
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its colours, in the order given.
    pub fn colours(&self) -> &[Rgb] {
        &self.colours
    }

    /// The colour at the least squared distance in sRGB bytes. The first wins a tie.
    pub fn nearest(&self, rgb: Rgb) -> Rgb {
        let distance = |colour: &Rgb| {
            (0..3).map(|c| u32::from(colour[c].abs_diff(rgb[c])).pow(2)).sum::<u32>()
        };
        self.colours.iter().copied().min_by_key(distance).expect("a palette is never empty")
    }
}
