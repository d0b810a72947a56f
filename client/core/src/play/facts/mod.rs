//! What follows from the game as it is known, and the words and looks for it. None of it knows of `Play`.

pub mod belt;
mod corners;
pub mod harm;
pub mod looks;
pub mod props;
pub mod roster;
pub mod route;
pub mod threats;
pub mod vitals;
pub mod wares;
pub mod words;
