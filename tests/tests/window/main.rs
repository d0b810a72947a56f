//! The desktop game in a real window, on X servers of its own, drawn by Mesa's software Vulkan.
#![cfg(target_os = "linux")]

mod desktop;
mod failures;
mod game;
mod on_screen;
mod table;
