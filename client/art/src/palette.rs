//! Palettes: the built-in ones, hex files, and the nearest-colour rule that a shader must match.

use std::sync::LazyLock;

use crate::Rgb;

/// How much of a bad line an error repeats.
const QUOTED_CHARS: usize = 40;

const BUILT_IN: [(&str, &str); 3] = [
    ("grey", include_str!("../palettes/grey.hex")),
    ("sepia", include_str!("../palettes/sepia.hex")),
    ("gameboy", include_str!("../palettes/gameboy.hex")),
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
}

impl Palette {
    /// The most colours that a palette holds.
    pub const MAX_COLOURS: usize = 256;

    /// `grey` (with deep red), `sepia` and `gameboy`.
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

    /// Reads `rrggbb` colours, one a line, each with or without a leading `#`.
    ///
    /// A byte-order mark, line endings, blank lines and letter case change nothing. A comment
    /// starts with `;`, `//` or `#`, on its own line or after a colour. A word that follows a
    /// `#` and looks like a mistyped colour is an error, lest a colour be dropped in silence.
    pub fn parse(name: &str, text: &str) -> Result<Self, PaletteError> {
        let text = text.replace("\r\n", "\n");
        let mut colours = Vec::new();
        for (line, text) in (1..).zip(text.split(['\n', '\r'])) {
            let text = text.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
            if is_remark(text) {
                continue;
            }
            let bad = || PaletteError::BadColour {
                line,
                text: text.chars().take(QUOTED_CHARS).collect(),
            };
            colours.push(colour(text).ok_or_else(bad)?);
            if colours.len() > Self::MAX_COLOURS {
                return Err(PaletteError::TooMany { line });
            }
        }
        Self::new(name, colours).ok_or(PaletteError::Empty)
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

/// Whether the text is blank or a comment.
fn is_remark(text: &str) -> bool {
    let Some(rest) = text.strip_prefix('#') else {
        return text.is_empty() || text.starts_with(';') || text.starts_with("//");
    };
    let rest = rest.trim_start_matches('#');
    let word = rest.split(|c: char| !c.is_alphanumeric()).next().unwrap_or_default();
    let digits = word.chars().filter(char::is_ascii_hexdigit).count();
    let others = word.chars().count() - digits;
    let mistyped = (digits >= 3 && others == 0) || (digits >= 4 && others <= 2);
    let spaced = rest.trim().len() == 6 && starts_with_colour(rest.trim());
    !mistyped && !spaced
}

fn colour(text: &str) -> Option<Rgb> {
    let (digits, rest) = text.strip_prefix('#').unwrap_or(text).split_at_checked(6)?;
    // A second colour after `;` is a list, not a comment.
    let listed = rest
        .trim_start()
        .strip_prefix(';')
        .is_some_and(|next| starts_with_colour(next.trim_start()));
    if !digits.bytes().all(|b| b.is_ascii_hexdigit()) || !is_remark(rest.trim_start()) || listed {
        return None;
    }
    let [_, r, g, b] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    Some([r, g, b])
}

fn starts_with_colour(text: &str) -> bool {
    text.trim_start_matches('#').bytes().take_while(u8::is_ascii_hexdigit).count() == 6
}
