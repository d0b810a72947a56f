//! Reads packs: a host's TOML, the built-in ones, and those that were stored.

pub(crate) mod advice;
mod extend;
mod rungs;
pub(crate) mod source;
#[cfg(test)]
mod tests;

use std::sync::{Arc, LazyLock};

use toml::Table;

use crate::content::conflicts::ensure;
use crate::content::pack::{Fault, Pack};
use crate::mapgen::level::rooms_that_fit;
use source::Source;

/// Why a pack was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct PackError {
    pub(crate) line: usize,
    pub(crate) cause: String,
}

/// A pack's pictures, which the sim carries and never looks at. `section` is that of the row.
pub trait PackArt {
    /// The sprite in the file that a row names, as a PNG in base64; or why there is none.
    fn sprite(&self, path: &str) -> Result<String, String>;

    /// Whether a row's `look` names a built-in drawing; or why not.
    fn check_look(&self, section: &str, look: &str) -> Result<(), String>;
}

/// For a pack that brings no pictures.
pub(crate) struct NoArt;

impl PackArt for NoArt {
    fn sprite(&self, _: &str) -> Result<String, String> {
        Err("this pack has no folder to keep sprites in".to_owned())
    }

    fn check_look(&self, _: &str, _: &str) -> Result<(), String> {
        Ok(())
    }
}

impl Pack {
    /// The name and the commented TOML of each pack that is compiled in.
    pub const BUILT_IN: &[(&str, &str)] = &[
        ("classic", include_str!("../../packs/classic.toml")),
        ("warren", include_str!("../../packs/warren.toml")),
    ];

    /// The first release's game, which never changes.
    pub fn classic() -> Arc<Self> {
        static CLASSIC: LazyLock<Arc<Pack>> = LazyLock::new(|| {
            Arc::new(Pack::read(Pack::BUILT_IN[0].1, &[], &NoArt).expect("a test reads it"))
        });
        Arc::clone(&CLASSIC)
    }

    /// The game of light, noise and ground.
    pub fn warren() -> Arc<Self> {
        static WARREN: LazyLock<Arc<Pack>> = LazyLock::new(|| {
            let pack = Pack::read_base(Pack::BUILT_IN[1].1, &[Pack::classic()], &NoArt);
            Arc::new(pack.unwrap_or_else(|fault| panic!("a test reads it: {fault}")).0)
        });
        Arc::clone(&WARREN)
    }

    /// The pack in some TOML, which may extend one of `bases`.
    pub fn read(text: &str, bases: &[Arc<Self>], art: &dyn PackArt) -> Result<Self, PackError> {
        let (pack, source) = Self::read_base(text, bases, art)?;
        let rungs = pack.make_rungs().map_err(|fault| advice::explain(fault, &source))?;
        pack.rungs.get_or_init(|| rungs);
        Ok(pack)
    }

    /// Its rungs are not checked, which would take as long again for each.
    fn read_base(
        text: &str,
        bases: &[Arc<Self>],
        art: &dyn PackArt,
    ) -> Result<(Self, Source), PackError> {
        let (table, source) = Source::parse(text)?;
        let extended =
            extend::resolve(table, bases, art).map_err(|it| advice::explain(it, &source));
        let (document, removed) = extended?;
        let pack = Self::from_document(document).map_err(|fault| {
            advice::explain_removal(&fault, &removed, &source)
                .unwrap_or_else(|| advice::explain(fault, &source))
        })?;
        Ok((pack, source))
    }

    /// The pack that gave this as [`Pack::stored`].
    pub fn from_stored(stored: &str) -> Result<Self, PackError> {
        let unreadable = |cause: serde_json::Error| PackError { line: 1, cause: cause.to_string() };
        let document = serde_json::from_str(stored).map_err(unreadable)?;
        Self::checked(document, stored.to_owned())
            .map_err(|it| advice::explain(it, &Source::default()))
    }

    pub(crate) fn from_document(document: Table) -> Result<Self, Fault> {
        let stored = serde_json::to_string(&document).expect("it is plain data");
        Self::checked(document, stored)
    }

    fn checked(document: Table, stored: String) -> Result<Self, Fault> {
        let pack = Self::new(document, stored)?;
        let floors = &pack.content.floors;
        let (width, height, fit) = (floors.width, floors.height, rooms_that_fit(floors));
        ensure(floors.rooms.min <= fit, ["floors"], || {
            if fit < 3 {
                return format!(
                    "a floor of {width} by {height} is too small for rooms of these sizes"
                );
            }
            format!(
                "a floor of {width} by {height} has space for about {fit} rooms of these sizes, and \
                 `floors.rooms.min` is {}",
                floors.rooms.min
            )
        })?;
        Ok(pack)
    }
}
