//! Reads the files that hosts and modders write, for the server and for the training environments.

mod pack;
mod text;

pub use pack::{PACK_FILE, read_pack};
pub use text::read_text;
