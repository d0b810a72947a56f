//! What a player can ask for, and the keys that ask for it.

mod bindings;
mod command;
mod keys;

pub use bindings::{Binding, Bindings, button, labelled, rebindable};
pub use command::{ABILITY_KEYS, BELT_KEYS, Command};
pub use keys::{Focus, Press, command_for};
