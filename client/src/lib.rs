//! The desktop game of Deepwarren, a co-op roguelike.
//!
//! `input` turns a key into a command. `play` handles commands and messages, with no I/O.
//! `app` puts menus, `files` and `net` around that. `scene` turns it all into a list of things to
//! draw, with no GPU. `render` draws the list, and `window` is the loop that joins them.

mod app;
mod files;
mod input;
mod net;
mod options;
mod play;
mod render;
mod scene;
mod window;

pub use options::Options;
#[cfg(feature = "harness")]
pub use window::Harness;

/// Plays until the window is closed. An error says what went wrong and what to do about it.
pub fn run(options: Options) -> anyhow::Result<()> {
    let app = app::App::start(&options, files::Folders::for_this_user()?)?;
    window::run(app, options.fullscreen)
}
