//! What each command does on the screen that is open, up to the action that it sends.

pub mod aim;
pub mod book;
mod choose;
mod commands;
pub mod inventory;
pub mod preview;
pub mod table;
pub mod warning;
