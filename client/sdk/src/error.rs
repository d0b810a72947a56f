//! Why a connection failed.

use std::io;

use deepwarren_protocol::ErrorReply;

use crate::address::without_login;
use crate::{Address, printable};

/// Why a connection failed. Its text is safe to print.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Nothing at that address answered as a Deepwarren server.
    #[error("cannot reach a server at {}: {cause}", without_login(&.address.to_string()))]
    Unreachable {
        /// Where it was sought.
        address: Address,
        /// What happened instead.
        cause: String,
    },
    /// The server answered `hello` with an error.
    #[error("the server refused: {}", printable(&.0.message))]
    Refused(ErrorReply),
    /// The connection is over, for this reason.
    #[error("the connection was lost: {0}")]
    Lost(String),
    /// The server sent something that is not this protocol.
    #[error("the server sent a message that cannot be read: {0}")]
    Unreadable(String),
    /// A token could not be read from its file or kept in it.
    #[error("cannot keep the token for this name: {0}")]
    Token(#[from] io::Error),
}
