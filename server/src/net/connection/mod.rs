//! One client's websocket: it reads within the limits, writes within a deadline, and checks for life.

mod socket;
mod upgrade;

use std::collections::VecDeque;
use std::error::Error;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::time::Duration;

use axum::extract::ws::{Message, WebSocket};
use deepwarren_protocol::{ErrorCode, ErrorReply, close};
use tokio::time::{Instant, sleep, timeout, timeout_at};
use tokio_tungstenite::tungstenite;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use socket::Socket;

use super::peer::Peer;
use super::session::{Session, SessionContext};
use super::{Connections, Quotas};
use crate::cluster::Cluster;
use crate::config::Settings;
use crate::dungeons::outbox::Outbox;
use crate::primitives::Metrics;

const MISSED_PINGS: u32 = 3;
const NORMAL_CLOSE: u16 = 1000;
/// How long a closed socket is kept. Dropping one with unread input resets it, and that can destroy
/// the close frame before the client reads it.
const CLOSE_LINGER: Duration = Duration::from_millis(500);

/// What the `/ws` route needs to take a websocket and keep it within the limits.
pub(crate) struct Endpoint {
    pub settings: Arc<Settings>,
    pub quotas: Arc<Quotas>,
    pub connections: Arc<Connections>,
    /// The pages of its other nodes may connect too.
    pub cluster: Option<Arc<Cluster>>,
    pub metrics: Arc<Metrics>,
    pub sessions: SessionContext,
    pub tasks: TaskTracker,
    pub stopping: CancellationToken,
}

/// What the reader and the writer both know of the pings.
#[derive(Default)]
struct Heartbeat {
    unanswered: AtomicU32,
    /// False while the reader is busy, as with a long replay, and so could not read an answer.
    is_listening: AtomicBool,
}

impl Heartbeat {
    async fn listen<T>(&self, reading: impl Future<Output = T>) -> T {
        self.is_listening.store(true, Ordering::Relaxed);
        let read = reading.await;
        self.is_listening.store(false, Ordering::Relaxed);
        self.unanswered.store(0, Ordering::Relaxed);
        read
    }

    /// Counts a ping, and returns whether too many before it have had no answer.
    fn has_stopped(&self) -> bool {
        self.is_listening.load(Ordering::Relaxed)
            && self.unanswered.fetch_add(1, Ordering::Relaxed) >= MISSED_PINGS
    }
}

async fn serve(socket: WebSocket, endpoint: &Endpoint, peer: Peer) {
    let outbox = Outbox::new(endpoint.settings.outbox_bytes);
    let slot = endpoint.quotas.sockets.take(peer.counted_as());
    if let Err(why) = slot {
        endpoint.metrics.refusals.inc();
        outbox.refuse(ErrorReply::new(ErrorCode::ServerFull, why));
        outbox.close(close::FULL, why);
    }
    let guard = endpoint.connections.register(peer.address, outbox.clone());
    let mut session = Session::new(&endpoint.sessions, peer, outbox.clone(), guard);
    // After registering: a stop either finds this connection listed, or is seen here.
    if endpoint.stopping.is_cancelled() {
        outbox.close(close::STOPPING, "the server is stopping");
    }
    endpoint.metrics.connections.inc();
    let (socket, heartbeat) = (Arc::new(Socket::new(socket)), Heartbeat::default());
    outbox.attach(Arc::downgrade(&socket) as _);
    let reading = async {
        read(&socket, &mut session, endpoint, &heartbeat).await;
        outbox.close(NORMAL_CLOSE, "");
        std::future::pending().await
    };
    let closed_with = tokio::select! {
        biased;
        never = reading => never,
        code = write(&socket, &outbox, &endpoint.settings, &heartbeat) => code,
    };
    outbox.close(NORMAL_CLOSE, "");
    session.end().await;
    drop(slot);
    endpoint.metrics.connections.dec();
    if closed_with.is_some_and(|code| code != NORMAL_CLOSE) {
        let drain = async {
            while let Some(Ok(_)) = socket.next().await {}
            // Nothing more can be read after an oversized frame, so only time is left to give.
            if closed_with == Some(close::TOO_LARGE) {
                std::future::pending::<()>().await;
            }
        };
        let _ = timeout(CLOSE_LINGER, drain).await;
    }
}

async fn read(
    socket: &Socket,
    session: &mut Session<'_>,
    endpoint: &Endpoint,
    heartbeat: &Heartbeat,
) {
    let (settings, outbox) = (&endpoint.settings, session.outbox.clone());
    let hello_by = Instant::now() + settings.hello_time;
    while !outbox.is_closing() {
        outbox.wait_for_room().await;
        let next = if session.is_welcomed() {
            Ok(heartbeat.listen(socket.next()).await)
        } else {
            timeout_at(hello_by, heartbeat.listen(socket.next())).await
        };
        // A client that never pauses would never meet the timeout above.
        let Some(next) = next.ok().filter(|_| session.is_welcomed() || Instant::now() < hello_by)
        else {
            return outbox.close(close::POLICY, "no hello came in time");
        };
        match next {
            Some(Ok(Message::Text(text))) => session.receive(&text).await,
            Some(Ok(Message::Binary(_))) => session.receive_binary(),
            Some(Ok(Message::Ping(_) | Message::Pong(_))) => session.receive_control(),
            Some(Err(error)) => return refuse_frame(&error, &outbox, endpoint),
            Some(Ok(Message::Close(_))) | None => return,
        }
        // Many messages can come from one read, and a busy bot must not keep its thread.
        tokio::task::coop::consume_budget().await;
    }
}

/// Says what was wrong with a frame, unless it is the socket that failed.
fn refuse_frame(error: &axum::Error, outbox: &Outbox, endpoint: &Endpoint) {
    use tungstenite::Error::{Capacity, Protocol, Utf8};
    use tungstenite::error::ProtocolError::ResetWithoutClosingHandshake;

    let limit = endpoint.settings.message_bytes;
    let (code, why) = match error.source().and_then(|it| it.downcast_ref()) {
        Some(Capacity(_)) => {
            (close::TOO_LARGE, format!("a message can have at most {limit} bytes"))
        }
        Some(Utf8(_)) => (close::POLICY, "a text frame must be UTF-8".to_owned()),
        Some(Protocol(cause)) if *cause != ResetWithoutClosingHandshake => {
            (close::POLICY, "that is not a websocket frame".to_owned())
        }
        _ => return,
    };
    endpoint.metrics.refusals.inc();
    outbox.refuse(ErrorReply::new(ErrorCode::BadMessage, &why));
    outbox.close(code, &why);
}

/// Returns the close code that was sent, if the client was still there to take it.
async fn write(
    socket: &Socket,
    outbox: &Outbox,
    settings: &Settings,
    heartbeat: &Heartbeat,
) -> Option<u16> {
    let mut ping_due = std::pin::pin!(sleep(settings.heartbeat));
    let mut batch = VecDeque::new();
    loop {
        let (ping, closing) = tokio::select! {
            biased;
            () = &mut ping_due => {
                outbox.claim_wire();
                ping_due.as_mut().reset(Instant::now() + settings.heartbeat);
                (Some(Message::Ping(Default::default())), None)
            }
            closing = outbox.take(&mut batch) => (None, closing),
        };
        if ping.is_some() && heartbeat.has_stopped() {
            outbox.close(close::POLICY, "you did not answer the heartbeat");
        }
        let code = closing.as_ref().map(|frame| frame.code);
        let sending = async {
            for message in batch.drain(..).map(Message::text).chain(ping) {
                socket.feed(message).await?;
            }
            match closing {
                // This also answers a close that the client began.
                Some(frame) if frame.code == NORMAL_CLOSE => socket.close().await,
                Some(frame) => {
                    socket.feed(Message::Close(Some(frame))).await?;
                    socket.flush().await
                }
                None => socket.flush().await,
            }
        };
        timeout(settings.write_time, sending).await.ok()?.ok()?;
        if code.is_some() {
            return code;
        }
    }
}
