//! Builds a server from the other folders, hands each part what it uses, and starts and stops it.

mod announce;
mod backend;
mod node;
mod server;
mod stop;
mod upkeep;
mod urls;
mod wiring;

pub use server::{Server, StartError, running_on, start};

#[cfg(test)]
mod tests;
