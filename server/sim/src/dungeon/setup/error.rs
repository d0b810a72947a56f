//! What can be wrong with a practice request.

use std::ops::RangeInclusive;

use deepwarren_protocol::Pos;

use crate::content::level_types::NoSuchFloor;
use crate::content::names::UnknownName;

/// Why a practice dungeon cannot be made as asked.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message says it")]
pub enum SetupError {
    #[error("{what} must be from {} to {}, and is {value}", allowed.start(), allowed.end())]
    OutOfRange { what: &'static str, value: i128, allowed: RangeInclusive<i128> },
    #[error("in `{0}`, {1}")]
    Name(&'static str, UnknownName),
    #[error(transparent)]
    Floor(#[from] NoSuchFloor),
    #[error("row {row} of `map` has {length} cells, and row 0 has {width}")]
    Ragged { row: i32, length: usize, width: usize },
    #[error("`map` has {glyph:?} at x {}, y {}, which is not in the legend", pos.x, pos.y)]
    Glyph { glyph: char, pos: Pos },
    #[error("`map` has no @ to show where heroes start")]
    NoStart,
    #[error("`monsters` needs a `map` to stand on")]
    MonstersWithoutMap,
    #[error("the {kind} at x {}, y {} {problem}", pos.x, pos.y)]
    Monster { kind: &'static str, pos: Pos, problem: &'static str },
    #[error("the crown must be won, so `items` cannot list it")]
    Crown,
    #[error("the {0} must be won, so `items` cannot list it")]
    Prize(&'static str),
    #[error("`{0}` needs a `map`")]
    NeedsMap(&'static str),
    #[error("`{0}` cannot be honoured: {1}")]
    Unsuited(&'static str, &'static str),
}

pub(super) fn within(
    what: &'static str,
    value: impl TryInto<i128>,
    allowed: RangeInclusive<i128>,
) -> Result<(), SetupError> {
    let value = value.try_into().unwrap_or(i128::MAX);
    if allowed.contains(&value) {
        Ok(())
    } else {
        Err(SetupError::OutOfRange { what, value, allowed })
    }
}
