//! The menus, the files and real servers on loopback, with no window.

mod classes;
mod menus;
mod names;
mod party;
mod rig;
