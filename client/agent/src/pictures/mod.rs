//! What a hero knows of its surroundings, for a person to look at.

mod paint;
mod sketch;

pub use paint::{PICTURE, paint};
pub use sketch::sketch;
