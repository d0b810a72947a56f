//! What stays around and over the floor during a game.

pub mod abilities;
pub mod actor_lists;
pub mod banner;
pub mod boss;
pub mod chart;
pub mod describe;
pub mod hints;
pub mod log;
pub mod panel;
