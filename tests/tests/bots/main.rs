//! The bots, against a real server.

mod company;
mod games;
mod program;
mod stage;
mod tactics;
