//! What a player can ask for, and the keys that ask for it.

mod bindings;
mod clipboard;
mod command;
mod keys;

pub use bindings::{BINDINGS, Binding, Bindings};
pub use clipboard::paste;
pub use command::{BELT, Command};
pub use keys::{Focus, Press, command_for};
