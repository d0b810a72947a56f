//! Deepwarren as a player meets it: input in, and things to draw and play out. A shell gives it a screen, a
//! network and somewhere to keep files.
//!
//! `input` turns a key into a command. `play` handles commands and messages. `app` puts menus and
//! `files` around that. `scene` turns it all into a list of things to draw, and `render` that into
//! quads. `sound` makes samples of what `play` has heard. [`Client`] is all that a shell needs of them.

#![cfg_attr(any(feature = "agent", feature = "harness"), allow(missing_docs))]

mod app;
mod client;
mod files;
mod input;
mod play;
mod render;
mod scene;
mod shell;
mod sound;

pub use app::{COMPANIONS, Launch, PackChoice, Request, daily};
pub use client::{Button, Choice, Client, Frame};
pub use files::{Colour, THICKEST_OUTLINE, pack_name};
pub use input::{PadButton, PadState, Press};
pub use keyboard_types::{Code as KeyCode, Modifiers};
pub use render::{Atlas, Quad};
pub use scene::{Document, Surface};
pub use shell::{Clipboard, Disk, Home, Link, LocalServer, NearbyHost, Network, Shell, short};
pub use sound::{Clip, SAMPLE_RATE, Sound};

/// The words, looks and routes of the game, for the training environments.
#[cfg(feature = "agent")]
#[doc(hidden)]
pub mod agent {
    pub use crate::play::narrate::Narrator;
    pub use crate::play::roster::Roster;
    pub use crate::play::{Looks, Picture, harm, props, route, threats, wares, words};
}

/// The insides, for scripts.
#[cfg(feature = "harness")]
#[doc(hidden)]
pub mod harness {
    pub use crate::app::{App, BrowseMode, Field, Page, Value};
    pub use crate::input::Command;
    pub use crate::play::{Play, Screen, Tone, harm};
    pub use crate::scene::Draw;
    pub use crate::sound::every_sound;
}
