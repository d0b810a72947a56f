//! The dialogs and menus, which cover the game or take its place.

pub mod book;
pub mod card;
pub mod cards;
pub mod classes;
pub mod hand;
pub mod help;
pub mod inventory;
pub mod memoir;
pub mod menu;
pub mod recap;
pub mod story;
pub mod title;
