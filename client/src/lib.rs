//! The desktop game of Deepwarren, a co-op roguelike.
//!
//! `input` turns a key into a command. `play` obeys commands and hears the server, with no I/O.
//! `scene` turns that state into a list of things to draw, with no GPU. `render` draws the list,
//! `net` carries the messages, and `window` is the loop that joins them.

mod input;
mod net;
mod options;
mod palettes;
mod play;
mod render;
mod scene;
mod window;

pub use options::Options;

/// Plays until the window is closed. An error says what went wrong and what to do about it.
pub fn run(options: Options) -> anyhow::Result<()> {
    let palettes = palettes::Palettes::starting_with(options.palette.as_deref())?;
    let link = net::Link::open(options.server.as_ref(), options.name.as_deref())?;
    window::run(&options, palettes, link)
}
