//! The bots, against a real server.

mod cluster;
mod company;
mod games;
mod load;
mod node;
mod program;
mod stage;
mod tactics;
mod warren;
