//! The messages on their way to one client. Adding one never waits, so no client holds up a dungeon.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard};

use axum::extract::ws::CloseFrame;
use deepwarren_protocol::{ErrorReply, ServerMessage, close};
use tokio::sync::Notify;

use crate::primitives::lock;

/// Two outboxes are equal if they are the same connection's.
#[derive(Clone)]
pub(crate) struct Outbox(Arc<Inner>);

struct Inner {
    queue: Mutex<Queue>,
    max_bytes: usize,
    filled: Notify,
    emptied: Notify,
}

#[derive(Default)]
struct Queue {
    texts: VecDeque<String>,
    bytes: usize,
    /// The size of the largest message so far.
    largest: usize,
    /// Once set, nothing more is added.
    closing: Option<CloseFrame>,
}

pub(crate) fn to_json(message: &ServerMessage) -> String {
    // Most views fit.
    let mut json = Vec::with_capacity(768);
    message.write_json(&mut json);
    String::from_utf8(json).expect("JSON is UTF-8")
}

impl PartialEq for Outbox {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Outbox {
    pub fn new(max_bytes: usize) -> Self {
        let (filled, emptied) = (Notify::new(), Notify::new());
        Self(Arc::new(Inner { queue: Mutex::default(), max_bytes, filled, emptied }))
    }

    /// A client that falls too far behind is closed. Skipping messages would leave acts unanswered.
    pub fn send(&self, message: &ServerMessage) {
        self.send_json(to_json(message));
    }

    pub fn send_json(&self, text: String) {
        let mut queue = self.queue();
        if queue.closing.is_some() {
            return;
        }
        queue.bytes += text.capacity();
        queue.largest = queue.largest.max(text.capacity());
        queue.texts.push_back(text);
        if queue.bytes > self.0.max_bytes {
            *queue = Queue::default();
            drop(queue);
            return self.close(close::POLICY, "you read too slowly, and fell too far behind");
        }
        drop(queue);
        self.0.filled.notify_one();
    }

    pub fn refuse(&self, error: ErrorReply) {
        self.send(&ServerMessage::Error(error));
    }

    /// Ends the connection once what waits has been sent. The first reason given stands.
    pub fn close(&self, code: u16, reason: &str) {
        self.queue().closing.get_or_insert_with(|| CloseFrame { code, reason: reason.into() });
        self.0.filled.notify_one();
    }

    /// Waits for something to send, and moves it into the empty `batch`. A close frame goes last.
    pub async fn take(&self, batch: &mut VecDeque<String>) -> Option<CloseFrame> {
        loop {
            {
                let mut queue = self.queue();
                if !queue.texts.is_empty() || queue.closing.is_some() {
                    std::mem::swap(&mut queue.texts, batch);
                    if std::mem::take(&mut queue.bytes) > self.0.max_bytes / 4 {
                        self.0.emptied.notify_one();
                    }
                    return queue.closing.clone();
                }
            }
            self.0.filled.notified().await;
        }
    }

    /// Waits while much is unsent, so that a bot which sends far ahead is slowed and not closed.
    pub async fn has_room(&self) {
        while self.queue().bytes > self.0.max_bytes / 4 {
            self.0.emptied.notified().await;
        }
    }

    /// How many answers can be owed with no risk that they overflow it when they all come.
    pub fn answers_that_fit(&self) -> usize {
        self.0.max_bytes / 8 / self.queue().largest.max(1)
    }

    pub fn is_closing(&self) -> bool {
        self.queue().closing.is_some()
    }

    fn queue(&self) -> MutexGuard<'_, Queue> {
        lock(&self.0.queue)
    }
}
