//! Tiles, and what can be seen and reached across them.

pub(crate) mod bits;
pub(crate) mod flood;
pub(crate) mod sight;
pub(crate) mod sound;
pub(crate) mod tile;
pub(crate) mod way;
