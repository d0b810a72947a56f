//! The tests that need an X server. `tests/run` skips them by this module's name where it has none.

mod adapter;
mod fullscreen;
mod gamepad;
mod menus;
mod outlines;
mod palettes;
mod party;
mod playing;
mod sound;
mod warren;
