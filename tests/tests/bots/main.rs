//! The bots, against a real server.

mod company;
mod games;
mod load;
mod program;
mod stage;
mod tactics;
