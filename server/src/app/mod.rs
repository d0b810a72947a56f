//! Builds a server from the other folders, and starts and stops it.

pub(crate) mod server;
pub(crate) mod shared;
mod stop;
mod upkeep;

#[cfg(test)]
mod tests;
