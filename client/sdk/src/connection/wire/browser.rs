//! A websocket and a clock, in a browser.

use std::collections::VecDeque;
use std::future::poll_fn;
use std::pin::pin;
use std::time::Duration;

use deepwarren_protocol::ClientMessage;
use futures_util::future::{Either, select};
use futures_util::{SinkExt, StreamExt};
use gloo_net::websocket::futures::WebSocket;
use gloo_net::websocket::{Message, WebSocketError};
pub(super) use web_time::Instant;

use super::socket::Frame;
use crate::Address;

pub(super) type Text = String;
pub(super) type Task<T> = futures_util::future::LocalBoxFuture<'static, T>;

pub(super) async fn sleep(time: Duration) {
    gloo_timers::future::sleep(time).await;
}

pub(super) async fn timeout_at<T>(deadline: Instant, task: impl Future<Output = T>) -> Option<T> {
    match select(pin!(task), pin!(sleep(deadline.saturating_duration_since(Instant::now())))).await
    {
        Either::Left((outcome, _)) => Some(outcome),
        Either::Right(_) => None,
    }
}

pub(super) struct Wire {
    /// Dropping it closes it.
    stream: WebSocket,
    unsent: VecDeque<String>,
}

impl Wire {
    /// Somebody is looking at the page, and would take a frozen game for a live one.
    pub const QUIET_SECONDS: u64 = 4;
    pub const PONG_SECONDS: u64 = 6;

    /// A failure to connect shows at the first read.
    pub async fn connect(address: &Address) -> Result<Self, String> {
        let stream = WebSocket::open(&address.to_string()).map_err(|cause| cause.to_string())?;
        Ok(Self { stream, unsent: VecDeque::new() })
    }

    pub fn queue(&mut self, text: String) {
        self.unsent.push_back(text);
    }

    /// A page can send no ping. An older node of a cluster is asked something else.
    pub fn queue_ping(&mut self, has_heartbeat: bool) {
        let question = if has_heartbeat { ClientMessage::Heartbeat } else { ClientMessage::List };
        self.queue(serde_json::to_string(&question).expect("it is plain data"));
    }

    /// None if it has failed.
    pub async fn flush(&mut self) -> Option<()> {
        while !self.unsent.is_empty() {
            poll_fn(|waker| self.stream.poll_ready_unpin(waker)).await.ok()?;
            self.stream.start_send_unpin(Message::Text(self.unsent.pop_front()?)).ok()?;
        }
        Some(())
    }

    pub fn forget_unsent(&mut self) {
        self.unsent.clear();
    }

    pub async fn next(&mut self) -> Frame {
        match self.stream.next().await {
            Some(Ok(Message::Text(text))) => Frame::Text(text),
            Some(Err(WebSocketError::ConnectionClose(end))) if !end.reason.is_empty() => {
                Frame::Closed(end.code, end.reason)
            }
            // A browser tells a page nothing of the cause.
            Some(Err(_)) | None => Frame::Closed(0, "it was cut off".into()),
            Some(Ok(_)) => Frame::Other,
        }
    }

    pub async fn close(&mut self) {
        self.flush().await;
    }
}
