//! Turns a draw list into what any GPU can take: one texture, and quads that show parts of it.

mod atlas;
mod quads;

pub use atlas::{Atlas, Cell, paint};
pub use quads::{Quad, of as quads};
