//! One websocket to a server, from its handshake to its end.

use std::collections::VecDeque;
use std::future::poll_fn;
use std::time::Duration;

use deepwarren_protocol::{ClientMessage, Hello, ServerMessage, Welcome, close};
use futures_util::{SinkExt, StreamExt};
use tokio::net::TcpStream;
use tokio::time::{Instant, timeout, timeout_at};
use tokio_tungstenite::tungstenite::error::ProtocolError::ResetWithoutClosingHandshake;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::tungstenite::{self, Message};
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, connect_async_with_config};

use crate::{Address, Error, printable};

/// The time allowed for a write.
const WRITE_TIME: Duration = Duration::from_secs(10);
/// A node holds a `join` or a `watch` for up to 8 s while its dungeon changes hands, and reads no ping.
const HELD_PONG: Duration = Duration::from_secs(10);
/// Far above the largest honest message, a whole remembered floor.
const MESSAGE_BYTES: usize = 1 << 20;
/// The whole buffer is zeroed before each read, so the default of 128 KiB is slow.
const READ_BUFFER_BYTES: usize = 4096;

/// How long a server may take.
#[derive(Clone, Copy)]
pub(super) struct Timing {
    /// From dialling to `welcome`.
    handshake: Duration,
    /// After this much silence the server is pinged: a dead link gives no other sign.
    quiet: Duration,
    pong: Duration,
}

impl Timing {
    pub const SINGLE: Self = Self::of_seconds(10, 20, 10);
    /// A frozen node is given up early, since another will take its place.
    pub const CLUSTER: Self = Self::of_seconds(3, 2, 2);

    const fn of_seconds(handshake: u64, quiet: u64, pong: u64) -> Self {
        Self {
            handshake: Duration::from_secs(handshake),
            quiet: Duration::from_secs(quiet),
            pong: Duration::from_secs(pong),
        }
    }
}

/// Why a socket is of no more use.
pub(super) enum End {
    /// Another may work.
    Broken(String),
    /// Another would end the same way, or is not wanted.
    Final(Error),
}

pub(super) struct Socket {
    stream: WebSocketStream<MaybeTlsStream<TcpStream>>,
    /// Kept here, so that dropping a call in the middle of a write loses nothing.
    unsent: VecDeque<Message>,
    is_flushed: bool,
    timing: Timing,
    silent_by: Instant,
    pinged: bool,
    /// The length of the latest message.
    pub latest_bytes: usize,
}

impl Socket {
    pub async fn open(
        address: &Address,
        hello: &Hello,
        timing: Timing,
    ) -> Result<(Self, Welcome), Error> {
        let unreachable = |cause: String| Error::Unreachable { address: address.clone(), cause };
        let cut_short = |end| match end {
            End::Broken(cause) => unreachable(cause),
            End::Final(error) => error,
        };
        let config = WebSocketConfig::default()
            .read_buffer_size(READ_BUFFER_BYTES)
            .max_message_size(Some(MESSAGE_BYTES));
        let handshake = async {
            let connected =
                connect_async_with_config(address.to_string(), Some(config), true).await;
            let (stream, _) =
                connected.map_err(|cause| unreachable(printable(&cause.to_string())))?;
            let mut socket = Self {
                stream,
                unsent: VecDeque::new(),
                is_flushed: true,
                timing: Timing::SINGLE,
                silent_by: Instant::now() + Timing::SINGLE.quiet,
                pinged: false,
                latest_bytes: 0,
            };
            socket.post(&ClientMessage::Hello(hello.clone()));
            loop {
                match socket.receive(false).await.map_err(cut_short)? {
                    ServerMessage::Welcome(welcome) => {
                        if is_cluster(&welcome) {
                            socket.timing = Timing::CLUSTER;
                            socket.heard();
                        }
                        return Ok((socket, welcome));
                    }
                    ServerMessage::Error(refusal) => return Err(Error::Refused(refusal)),
                    _ => {}
                }
            }
        };
        timeout(timing.handshake, handshake)
            .await
            .map_err(|_| unreachable(late(timing.handshake)))?
    }

    /// Queues a message for the next `flush` or `receive`.
    pub fn post(&mut self, message: &ClientMessage) {
        self.queue(Message::text(serde_json::to_string(message).expect("it is plain data")));
    }

    /// A failure is left for `receive` to find, after whatever the server said before it went.
    pub async fn flush(&mut self) {
        if self.is_flushed {
            return;
        }
        let writing = async {
            while !self.unsent.is_empty() {
                poll_fn(|waker| self.stream.poll_ready_unpin(waker)).await?;
                self.unsent.pop_front().map_or(Ok(()), |it| self.stream.start_send_unpin(it))?;
            }
            self.stream.flush().await
        };
        if timeout(WRITE_TIME, writing).await.is_err() {
            (self.silent_by, self.pinged) = (Instant::now(), true);
        }
        self.unsent.clear();
        self.is_flushed = true;
    }

    /// The next message that this library knows. Dropping the future loses nothing.
    pub async fn receive(&mut self, is_asking: bool) -> Result<ServerMessage, End> {
        let pong = if is_asking { HELD_PONG } else { self.timing.pong };
        loop {
            self.flush().await;
            let frame = match timeout_at(self.silent_by, self.stream.next()).await {
                Ok(frame) => frame,
                Err(_) if self.pinged => return Err(End::Broken(late(pong))),
                Err(_) => {
                    (self.silent_by, self.pinged) = (Instant::now() + pong, true);
                    self.queue(Message::Ping(Default::default()));
                    continue;
                }
            };
            self.heard();
            return Err(match frame {
                Some(Ok(Message::Text(text))) => match parse(&text) {
                    Ok(ServerMessage::Unknown) => continue,
                    Ok(message) => {
                        self.latest_bytes = text.len();
                        return Ok(message);
                    }
                    Err(cause) => End::Final(Error::Unreadable(printable(&cause.to_string()))),
                },
                Some(Ok(Message::Close(Some(frame)))) => match u16::from(frame.code) {
                    close::KICKED | close::TOO_LARGE => {
                        End::Final(Error::Lost(printable(&frame.reason)))
                    }
                    _ => End::Broken(printable(&frame.reason)),
                },
                Some(Ok(Message::Close(None))) | None => {
                    End::Broken("the server closed it".to_owned())
                }
                Some(Ok(_)) => continue,
                // What a killed server looks like, and players read this.
                Some(Err(tungstenite::Error::Protocol(ResetWithoutClosingHandshake))) => {
                    End::Broken("it was cut off".to_owned())
                }
                Some(Err(cause)) => End::Broken(cause.to_string()),
            });
        }
    }

    pub async fn close(mut self) {
        // The server may be gone already, which is just as good.
        let _ = timeout(WRITE_TIME, self.stream.close(None)).await;
    }

    fn heard(&mut self) {
        (self.silent_by, self.pinged) = (Instant::now() + self.timing.quiet, false);
    }

    fn queue(&mut self, frame: Message) {
        self.unsent.push_back(frame);
        self.is_flushed = false;
    }
}

pub(super) fn is_cluster(welcome: &Welcome) -> bool {
    welcome.features.iter().any(|feature| feature == "cluster")
}

/// A tagged enum is read into a tree first, which takes most of the time. Nearly every message is a
/// view with its tag in front, and can do without.
fn parse(text: &str) -> serde_json::Result<ServerMessage> {
    if text.starts_with(r#"{"type":"view","#) {
        serde_json::from_str(text).map(ServerMessage::View)
    } else {
        serde_json::from_str(text)
    }
}

fn late(allowed: Duration) -> String {
    format!("no answer in {} seconds", allowed.as_secs())
}
