//! One client's websocket: it reads within the limits, writes within a deadline, and keeps a pulse.

mod enter;
mod hello;
mod parse;
mod rates;
mod session;
mod watch;

use std::collections::VecDeque;
use std::error::Error;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use axum::extract::ws::{Message, WebSocket};
use deepwarren_protocol::{ErrorCode, ErrorReply, close};
use futures_util::stream::{SplitSink, SplitStream};
use futures_util::{SinkExt, StreamExt};
use tokio::time::{Instant, MissedTickBehavior, interval_at, timeout, timeout_at};
use tokio_tungstenite::tungstenite;

pub(crate) use hello::{address_target, name_target};
use session::Session;

use crate::outbox::Outbox;
use crate::peer::Peer;
use crate::shared::Shared;

const MISSED_PINGS: u32 = 3;
const NORMAL_CLOSE: u16 = 1000;
/// How long a closed socket is kept. Dropping one with unread input resets it, and that can destroy
/// the close frame before the client reads it.
const FAREWELL: Duration = Duration::from_millis(500);

pub(crate) async fn serve(socket: WebSocket, shared: Arc<Shared>, peer: Peer) {
    let outbox = Outbox::new(shared.settings.outbox_bytes);
    let slot = shared.quotas.sockets.take(peer.counted_as());
    if let Err(why) = slot {
        shared.metrics.refusals.inc();
        outbox.refuse(ErrorReply::new(ErrorCode::ServerFull, why));
        outbox.close(close::FULL, why);
    }
    let mut session = Session::new(&shared, peer, outbox.clone());
    // After enrolling: a stop either finds this connection on the roll, or is seen here.
    if shared.stopping.is_cancelled() {
        outbox.close(close::STOPPING, "the server is stopping");
    }
    shared.metrics.connections.inc();
    let (mut sink, mut stream) = socket.split();
    let unanswered_pings = AtomicU32::new(0);
    let reading = async {
        read(&mut stream, &mut session, &unanswered_pings).await;
        outbox.close(NORMAL_CLOSE, "");
        std::future::pending().await
    };
    let closed_with = tokio::select! {
        biased;
        never = reading => never,
        code = write(&mut sink, &outbox, &shared, &unanswered_pings) => code,
    };
    outbox.close(NORMAL_CLOSE, "");
    session.end().await;
    drop(slot);
    shared.metrics.connections.dec();
    if closed_with.is_some_and(|code| code != NORMAL_CLOSE) {
        let drain = async {
            while let Some(Ok(_)) = stream.next().await {}
            // Nothing more can be read after an oversized frame, so only time is left to give.
            if closed_with == Some(close::TOO_LARGE) {
                std::future::pending::<()>().await;
            }
        };
        let _ = timeout(FAREWELL, drain).await;
    }
}

async fn read(
    stream: &mut SplitStream<WebSocket>,
    session: &mut Session<'_>,
    unanswered_pings: &AtomicU32,
) {
    let (settings, outbox) = (&session.shared.settings, session.outbox.clone());
    let hello_by = Instant::now() + settings.hello_time;
    while !outbox.is_closing() {
        outbox.has_room().await;
        let next = if session.is_welcomed() {
            Ok(stream.next().await)
        } else {
            timeout_at(hello_by, stream.next()).await
        };
        // A client that never pauses would never meet the timeout above.
        let Some(next) = next.ok().filter(|_| session.is_welcomed() || Instant::now() < hello_by)
        else {
            return outbox.close(close::POLICY, "no hello came in time");
        };
        unanswered_pings.store(0, Ordering::Relaxed);
        match next {
            Some(Ok(Message::Text(text))) => session.receive(&text).await,
            Some(Ok(Message::Binary(_))) => session.receive_binary(),
            Some(Ok(Message::Ping(_) | Message::Pong(_))) => session.receive_control(),
            Some(Err(error)) if is_too_large(&error) => {
                let why = format!("a message can have at most {} bytes", settings.message_bytes);
                session.shared.metrics.refusals.inc();
                outbox.refuse(ErrorReply::new(ErrorCode::BadMessage, &why));
                return outbox.close(close::TOO_LARGE, &why);
            }
            Some(Ok(Message::Close(_)) | Err(_)) | None => return,
        }
        // Many messages can come from one read, and a busy bot must not keep its thread.
        tokio::task::coop::consume_budget().await;
    }
}

fn is_too_large(error: &axum::Error) -> bool {
    matches!(error.source().and_then(|it| it.downcast_ref()), Some(tungstenite::Error::Capacity(_)))
}

/// Returns the close code that was sent, if the client was still there to take it.
async fn write(
    sink: &mut SplitSink<WebSocket, Message>,
    outbox: &Outbox,
    shared: &Shared,
    unanswered_pings: &AtomicU32,
) -> Option<u16> {
    let settings = &shared.settings;
    let mut pulse = interval_at(Instant::now() + settings.heartbeat, settings.heartbeat);
    pulse.set_missed_tick_behavior(MissedTickBehavior::Delay);
    let mut batch = VecDeque::new();
    loop {
        let (ping, closing) = tokio::select! {
            biased;
            _ = pulse.tick() => (Some(Message::Ping(Default::default())), None),
            closing = outbox.take(&mut batch) => (None, closing),
        };
        if ping.is_some() && unanswered_pings.fetch_add(1, Ordering::Relaxed) >= MISSED_PINGS {
            outbox.close(close::POLICY, "you did not answer the heartbeat");
        }
        let code = closing.as_ref().map(|frame| frame.code);
        let sending = async {
            for message in batch.drain(..).map(Message::text).chain(ping) {
                sink.feed(message).await?;
            }
            match closing {
                // This also answers a close that the client began.
                Some(frame) if frame.code == NORMAL_CLOSE => sink.close().await,
                Some(frame) => sink.send(Message::Close(Some(frame))).await,
                None => sink.flush().await,
            }
        };
        timeout(settings.write_time, sending).await.ok()?.ok()?;
        if code.is_some() {
            return code;
        }
    }
}
