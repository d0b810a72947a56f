//! What a player can ask for, and the keys and buttons that ask for it.

mod bindings;
mod buttons;
mod command;
mod keys;
mod layout;
mod pad;

pub use bindings::{Binding, Bindings, MOST_KEYS, button, labelled, rebindable};
pub use buttons::{PadNames, command_for_button};
pub use command::{ABILITY_KEYS, BELT_KEYS, Command, PHRASES, SKIP, wrapped};
pub use keys::{Focus, PASTE_KEYS, Press, command_for};
pub use layout::KeyLayout;
pub use pad::{Gesture, Pad, PadButton, PadState};
