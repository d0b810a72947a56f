//! A websocket that its task reads and writes at the same time, and that a dungeon can write to while
//! that task sleeps.

use std::collections::VecDeque;
use std::future::poll_fn;
use std::sync::Mutex;
use std::task::{Context, Poll, Waker};

use axum::Error;
use axum::extract::ws::{Message, WebSocket};
use futures_util::{SinkExt, StreamExt};

use crate::dungeons::outbox::Wire;
use crate::primitives::lock;

/// The lock is held only within a poll.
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

impl Wire for Socket {
    fn write_now(&self, texts: &mut VecDeque<String>) -> Option<bool> {
        let (mut socket, mut context) = (lock(&self.0), Context::from_waker(Waker::noop()));
        while !texts.is_empty() {
            let Poll::Ready(ready) = socket.poll_ready_unpin(&mut context) else {
                return Some(false);
            };
            ready.ok()?;
            socket.start_send_unpin(Message::text(texts.pop_front()?)).ok()?;
        }
        match socket.poll_flush_unpin(&mut context) {
            Poll::Ready(flushed) => flushed.ok().map(|()| true),
            Poll::Pending => Some(false),
        }
    }
}
