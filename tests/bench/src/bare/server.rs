//! Answers each message with the same text.

use axum::Router;
use axum::extract::ws::{Message, Utf8Bytes, WebSocket, WebSocketUpgrade};
use axum::routing::get;
use axum::serve::ListenerExt;
use tokio::net::TcpListener;

use super::READ_BUFFER_BYTES;

#[tokio::main]
pub async fn serve(bytes: usize) -> anyhow::Result<()> {
    let answer = Utf8Bytes::from_static("x".repeat(bytes).leak());
    let upgrade = async move |request: WebSocketUpgrade| {
        request.read_buffer_size(READ_BUFFER_BYTES).on_upgrade(|socket| converse(socket, answer))
    };
    let listener = TcpListener::bind("127.0.0.1:0").await?;
    println!("ws://{}/ws", listener.local_addr()?);
    let listener = listener.tap_io(|stream| stream.set_nodelay(true).expect("it is TCP"));
    Ok(axum::serve(listener, Router::new().route("/ws", get(upgrade))).await?)
}

async fn converse(mut socket: WebSocket, answer: Utf8Bytes) {
    while let Some(Ok(Message::Text(_))) = socket.recv().await {
        if socket.send(Message::Text(answer.clone())).await.is_err() {
            break;
        }
    }
}
