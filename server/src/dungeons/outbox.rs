//! The messages on their way to one client. Adding one never waits, so no client holds up a dungeon.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, Weak};

use axum::extract::ws::CloseFrame;
use deepwarren_protocol::{ErrorReply, ServerMessage, close};
use tokio::sync::Notify;

use crate::game::outgoing::to_json;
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

/// The socket behind an outbox.
pub(crate) trait Wire: Send + Sync {
    /// Takes as many as it can without waiting. Returns whether all are gone, or none if it has failed.
    fn write_now(&self, texts: &mut VecDeque<String>) -> Option<bool>;
}

#[derive(Default)]
struct Queue {
    texts: VecDeque<String>,
    bytes: usize,
    /// Once set, nothing more is added.
    closing: Option<CloseFrame>,
    wire: Option<Weak<dyn Wire>>,
    writer: Writer,
}

/// Whether the connection's task is writing.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Writer {
    #[default]
    Busy,
    Idle,
    /// It must finish what another began to write.
    Needed,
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

    pub fn send(&self, message: &ServerMessage) {
        self.send_json(to_json(message));
    }

    pub fn send_json(&self, text: String) {
        self.add(text);
        self.0.filled.notify_one();
    }

    /// Like `send_json`, but it may stay until `flush`. A client that falls too far behind is
    /// closed, since skipping messages would leave acts unanswered.
    pub fn add(&self, text: String) {
        let mut queue = self.queue();
        if queue.closing.is_some() {
            return;
        }
        queue.bytes += text.capacity();
        queue.texts.push_back(text);
        if queue.bytes > self.0.max_bytes {
            *queue = Queue::default();
            drop(queue);
            self.close(close::POLICY, "you read too slowly, and fell too far behind");
        }
    }

    /// Writes to the socket here and now if it can, which saves waking the connection's task.
    pub fn flush(&self) {
        let mut queue = self.queue();
        let is_free = queue.writer == Writer::Idle && queue.closing.is_none();
        if let Some(wire) = queue.wire.as_ref().filter(|_| is_free).and_then(Weak::upgrade) {
            match wire.write_now(&mut queue.texts) {
                Some(true) => return self.note_emptied(&mut queue),
                Some(false) => queue.writer = Writer::Needed,
                None => {
                    drop(queue);
                    return self.close(close::POLICY, "a message could not be written");
                }
            }
        }
        self.0.filled.notify_one();
    }

    pub fn attach(&self, wire: Weak<dyn Wire>) {
        self.queue().wire = Some(wire);
    }

    /// Keeps `flush` off the socket until `take` next waits.
    pub fn claim_wire(&self) {
        self.queue().writer = Writer::Busy;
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
                let is_needed =
                    std::mem::replace(&mut queue.writer, Writer::Busy) == Writer::Needed;
                if is_needed || !queue.texts.is_empty() || queue.closing.is_some() {
                    std::mem::swap(&mut queue.texts, batch);
                    self.note_emptied(&mut queue);
                    return queue.closing.clone();
                }
                queue.writer = Writer::Idle;
            }
            self.0.filled.notified().await;
        }
    }

    /// Waits while much is unsent, so that a bot which sends far ahead is slowed and not closed.
    pub async fn wait_for_room(&self) {
        while self.queue().bytes > self.0.max_bytes / 4 {
            self.0.emptied.notified().await;
        }
    }

    pub fn is_closing(&self) -> bool {
        self.queue().closing.is_some()
    }

    fn note_emptied(&self, queue: &mut Queue) {
        if std::mem::take(&mut queue.bytes) > self.0.max_bytes / 4 {
            self.0.emptied.notify_one();
        }
    }

    fn queue(&self) -> MutexGuard<'_, Queue> {
        lock(&self.0.queue)
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;

    /// Takes one message at a time, and is then full.
    #[derive(Default)]
    struct Narrow(Mutex<Vec<String>>);

    impl Wire for Narrow {
        fn write_now(&self, texts: &mut VecDeque<String>) -> Option<bool> {
            lock(&self.0).extend(texts.pop_front());
            Some(false)
        }
    }

    #[test]
    fn what_the_socket_does_not_take_at_once_is_left_in_order_to_the_connection() {
        let (outbox, wire, mut batch) =
            (Outbox::new(999), Arc::<Narrow>::default(), VecDeque::new());
        outbox.attach(Arc::downgrade(&wire) as _);
        let send = |text: &str| {
            outbox.add(text.to_owned());
            outbox.flush();
        };
        assert!(outbox.take(&mut batch).now_or_never().is_none());
        send("a");
        assert!(outbox.take(&mut batch).now_or_never().is_some(), "it has yet to be flushed");
        ["b", "c"].into_iter().for_each(send);
        assert!(outbox.take(&mut batch).now_or_never().is_some());
        assert_eq!((lock(&wire.0).concat(), Vec::from(batch).concat()), ("a".into(), "bc".into()));
    }
}
