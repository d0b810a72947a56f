//! The game as a learning agent meets it: observations, actions, rewards, tasks, words and pictures.
//!
//! All of it is made from the messages that a hero is sent. This crate cannot name the sim, so
//! nothing hidden can reach an agent, whether its dungeon is in the same process or on a server.

mod actions;
mod episode;
mod knowledge;
mod language;
mod observation;
mod pictures;

pub use actions::{ACTIONS, Play, action_names};
pub use episode::{Achievement, Ending, Episode, Goal, Hero, Rewards, Task, Terms};
pub use knowledge::Book;
pub use language::{Order, rules_prompt};
pub use observation::{Cells, Element, Key};
pub use pictures::PICTURE;
