//! Sends as the load generator does: from one thread, with one message in flight on each socket,
//! and the sockets' turns spread evenly over the period.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use anyhow::{Context, bail};
use futures_util::{SinkExt, StreamExt};
use tokio::net::TcpStream;
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep, sleep_until};
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, connect_async_with_config};

use super::READ_BUFFER_BYTES;
use crate::load::Plan;
use crate::process::{Process, Usage};

const ACTION: &str = r#"{"type":"act","seq":123,"action":{"kind":"move","dir":"ne"}}"#;
const WARM_UP: Duration = Duration::from_millis(500);

/// Returns the answers that came in the window, and the server's usage at its two ends.
#[tokio::main(flavor = "current_thread")]
pub async fn drive(
    url: &str,
    plan: Plan,
    period: Duration,
    server: &Process,
) -> anyhow::Result<(u64, [Usage; 2])> {
    let config = WebSocketConfig::default().read_buffer_size(READ_BUFFER_BYTES);
    let mut sockets = Vec::new();
    for _ in 0..plan.players {
        sockets.push(connect_async_with_config(url, Some(config), true).await?.0);
    }
    let epoch = Instant::now();
    let (answers, mut clients) = (Arc::new(AtomicU64::new(0)), JoinSet::new());
    for (socket, nth) in sockets.into_iter().zip(0..) {
        let due = epoch + period * nth / plan.players;
        clients.spawn(converse(socket, due, period, Arc::clone(&answers)));
    }
    sleep(WARM_UP).await;
    answers.store(0, Ordering::Relaxed);
    let before = server.usage()?;
    tokio::select! {
        () = sleep(Duration::from_secs(plan.seconds.into())) => {}
        Some(failed) = clients.join_next() => bail!("the bare server failed: {:?}", failed?),
    }
    Ok((answers.load(Ordering::Relaxed), [before, server.usage()?]))
}

async fn converse(
    mut socket: WebSocketStream<MaybeTlsStream<TcpStream>>,
    mut due: Instant,
    period: Duration,
    answers: Arc<AtomicU64>,
) -> anyhow::Result<()> {
    loop {
        if !period.is_zero() {
            sleep_until(due).await;
        }
        socket.send(Message::text(ACTION)).await?;
        socket.next().await.context("it closed a socket")??;
        answers.fetch_add(1, Ordering::Relaxed);
        due += period;
    }
}
