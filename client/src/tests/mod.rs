//! The menus, the files and real servers on loopback, with no window.

mod afterwards;
mod classes;
mod exploring;
mod gamepad;
mod marks;
mod menus;
mod names;
mod party;
mod rig;
mod sounds;
