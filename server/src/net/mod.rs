//! Sockets, who is behind them, their limits, and what their messages do.

mod auth;
pub(crate) mod ban;
mod connection;
mod connections;
pub(crate) mod listener;
mod parse;
pub(crate) mod peer;
mod quotas;
mod session;
pub(crate) mod text;

pub(crate) use auth::Authenticator;
pub(crate) use connection::Endpoint;
pub(crate) use connections::Connections;
pub(crate) use quotas::Quotas;
pub(crate) use session::SessionContext;
