//! The desktop game of Deepwarren, a co-op roguelike: a ggez shell around `deepwarren-core`.
//!
//! `files`, `net` and `clipboard` are what the core asks of a shell. `render` draws its frames,
//! `audio` plays its sounds, `gamepad` reads pads, and `window` is the loop that joins them.

mod audio;
mod clipboard;
mod files;
mod gamepad;
mod net;
mod options;
mod render;
#[cfg(test)]
mod tests;
mod window;

use deepwarren_core::{Client, Home, Shell};
use files::Folders;
use net::Waker;
pub use options::Options;
#[cfg(feature = "harness")]
pub use window::Harness;

/// Plays until the window is closed. An error says what went wrong and what to do about it.
pub fn run(options: Options) -> anyhow::Result<()> {
    let (folders, waker) = (Folders::for_this_user()?, Waker::default());
    let client = start(&options, &folders, &waker)?;
    window::run(client, folders, &waker, options.fullscreen)
}

/// On the title screen, or else welcomed to the game that `options` names.
fn start(options: &Options, folders: &Folders, waker: &Waker) -> anyhow::Result<Client> {
    let launch = options.launch()?;
    let (remote, local) = net::start(&folders.data, options.listen, waker)?;
    let (home, clipboard) = (Home::Computer(Box::new(local)), clipboard::Desktop::default());
    let mut client = Client::start(launch, Shell::new(home, remote, folders.clone(), clipboard))?;
    client.wait_for_welcome()?;
    Ok(client)
}
