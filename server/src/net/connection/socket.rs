//! A websocket that one task reads and writes at the same time.
//!
//! `split` would do, but it allocates the socket and a waker apart from the task, and with thousands
//! of players each of those is a cache miss for every message.

use std::future::poll_fn;
use std::sync::Mutex;

use axum::Error;
use axum::extract::ws::{Message, WebSocket};
use futures_util::{SinkExt, StreamExt};

use crate::primitives::lock;

/// Never contended: the lock is held only within a poll.
pub(super) struct Socket(Mutex<WebSocket>);

impl Socket {
    pub fn new(socket: WebSocket) -> Self {
        Self(Mutex::new(socket))
    }

    pub async fn next(&self) -> Option<Result<Message, Error>> {
        poll_fn(|context| lock(&self.0).poll_next_unpin(context)).await
    }

    /// It may stay in a buffer until `flush` or `close`.
    pub async fn feed(&self, message: Message) -> Result<(), Error> {
        poll_fn(|context| lock(&self.0).poll_ready_unpin(context)).await?;
        lock(&self.0).start_send_unpin(message)
    }

    pub async fn flush(&self) -> Result<(), Error> {
        poll_fn(|context| lock(&self.0).poll_flush_unpin(context)).await
    }

    pub async fn close(&self) -> Result<(), Error> {
        poll_fn(|context| lock(&self.0).poll_close_unpin(context)).await
    }
}
