//! Sockets, who is behind them, their limits, and what their messages do.

pub(crate) mod ban;
pub(crate) mod connection;
pub(crate) mod connections;
pub(crate) mod listener;
pub(crate) mod peer;
pub(crate) mod quotas;
pub(crate) mod text;
