//! A websocket and a clock, on tokio.

use std::collections::VecDeque;
use std::future::poll_fn;

use deepwarren_tls::Checks;
use futures_util::{SinkExt, StreamExt};
use tokio::net::TcpStream;
pub(super) use tokio::time::{Instant, sleep};
pub(super) use tokio_tungstenite::tungstenite::Utf8Bytes as Text;
use tokio_tungstenite::tungstenite::error::ProtocolError::{
    HttparseError, ResetWithoutClosingHandshake,
};
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::tungstenite::{self, Message};
use tokio_tungstenite::{
    Connector, MaybeTlsStream, WebSocketStream, connect_async_tls_with_config,
};

use super::socket::Frame;
use crate::Address;

/// Far above the largest honest message, a whole remembered floor.
const MESSAGE_BYTES: usize = 1 << 20;
/// The whole buffer is zeroed before each read, so the default of 128 KiB is slow.
const READ_BUFFER_BYTES: usize = 4096;

pub(super) type Task<T> = futures_util::future::BoxFuture<'static, T>;

pub(super) async fn timeout_at<T>(deadline: Instant, task: impl Future<Output = T>) -> Option<T> {
    tokio::time::timeout_at(deadline, task).await.ok()
}

/// It trusts the system's certificates, or those that `SSL_CERT_FILE` names.
fn tls_connector() -> Result<Connector, String> {
    let found = rustls_native_certs::load_native_certs();
    if let (Some(cause), []) = (found.errors.first(), &found.certs[..]) {
        return Err(format!("there is no certificate to trust: {cause}"));
    }
    let client = deepwarren_tls::client(Checks::SignerAndName, found.certs);
    Ok(Connector::Rustls(client.map_err(|it| it.to_string())?.with_no_client_auth().into()))
}

fn explain(failure: tungstenite::Error) -> String {
    match failure {
        tungstenite::Error::Io(cause) if deepwarren_tls::is_untrusted(&cause) => {
            "its certificate is not trusted; if its host made it, name a copy in SSL_CERT_FILE"
                .into()
        }
        tungstenite::Error::Protocol(HttparseError(_)) => {
            "it does not answer in HTTP; if it uses TLS, begin the address with https://".into()
        }
        other => other.to_string(),
    }
}

pub(super) struct Wire {
    stream: WebSocketStream<MaybeTlsStream<TcpStream>>,
    /// Kept here, so that dropping a call in the middle of a write loses nothing.
    unsent: VecDeque<Message>,
}

impl Wire {
    pub const QUIET_SECONDS: u64 = 20;
    pub const PONG_SECONDS: u64 = 10;

    pub async fn connect(address: &Address) -> Result<Self, String> {
        let config = WebSocketConfig::default()
            .read_buffer_size(READ_BUFFER_BYTES)
            .max_message_size(Some(MESSAGE_BYTES));
        let url = address.to_string();
        let tls = url.starts_with("wss:").then(tls_connector).transpose()?;
        let connected = connect_async_tls_with_config(url, Some(config), true, tls).await;
        let (stream, _) = connected.map_err(explain)?;
        Ok(Self { stream, unsent: VecDeque::new() })
    }

    pub fn queue(&mut self, text: String) {
        self.unsent.push_back(Message::text(text));
    }

    pub fn queue_ping(&mut self, _has_heartbeat: bool) {
        self.unsent.push_back(Message::Ping(Default::default()));
    }

    /// None if it has failed.
    pub async fn flush(&mut self) -> Option<()> {
        while !self.unsent.is_empty() {
            poll_fn(|waker| self.stream.poll_ready_unpin(waker)).await.ok()?;
            self.stream.start_send_unpin(self.unsent.pop_front()?).ok()?;
        }
        self.stream.flush().await.ok()
    }

    pub fn forget_unsent(&mut self) {
        self.unsent.clear();
    }

    pub async fn next(&mut self) -> Frame {
        match self.stream.next().await {
            Some(Ok(Message::Text(text))) => Frame::Text(text),
            Some(Ok(Message::Close(Some(frame)))) => {
                Frame::Closed(frame.code.into(), frame.reason.to_string())
            }
            Some(Ok(Message::Close(None))) | None => {
                Frame::Closed(0, "the server closed it".into())
            }
            Some(Ok(_)) => Frame::Other,
            // What a killed server looks like, and players read this.
            Some(Err(tungstenite::Error::Protocol(ResetWithoutClosingHandshake))) => {
                Frame::Closed(0, "it was cut off".into())
            }
            Some(Err(cause)) => Frame::Closed(0, cause.to_string()),
        }
    }

    pub async fn close(&mut self) {
        // The server may be gone already, which is just as good.
        let _ = self.stream.close(None).await;
    }
}
