//! What a player can ask for, and the keys that ask for it.

mod command;
mod keys;

pub use command::{BELT, Command};
pub use keys::{Press, command_for};
