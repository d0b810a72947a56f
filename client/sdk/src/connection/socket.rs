//! One websocket to a server, from its handshake to its end.

use std::time::Duration;

use deepwarren_protocol::{ClientMessage, Hello, ServerMessage, Welcome, close};

use super::wire::{Instant, Text, Wire, timeout_at};
use crate::{Address, Error, printable};

/// The time allowed for a write.
const WRITE_TIME: Duration = Duration::from_secs(10);
/// A node holds a `join` or a `watch` for up to 8 s while its dungeon changes hands, and reads no ping.
const HELD_PONG: Duration = Duration::from_secs(10);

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
    pub const SINGLE: Self = Self::of_seconds(10, Wire::QUIET_SECONDS, Wire::PONG_SECONDS);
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

/// What a [`Wire`] reads.
pub(super) enum Frame {
    Text(Text),
    /// With its code, or else 0, and a reason for a player to read.
    Closed(u16, String),
    Other,
}

pub(super) struct Socket {
    wire: Wire,
    is_flushed: bool,
    timing: Timing,
    silent_by: Instant,
    pinged: bool,
    has_heartbeat: bool,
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
        let handshake = async {
            let wire =
                Wire::connect(address).await.map_err(|cause| unreachable(printable(&cause)))?;
            let mut socket = Self {
                wire,
                is_flushed: true,
                timing: Timing::SINGLE,
                silent_by: Instant::now() + Timing::SINGLE.quiet,
                pinged: false,
                has_heartbeat: false,
                latest_bytes: 0,
            };
            socket.post(&ClientMessage::Hello(hello.clone()));
            loop {
                match socket.receive(false).await.map_err(cut_short)? {
                    ServerMessage::Welcome(welcome) => {
                        socket.has_heartbeat = welcome.features.iter().any(|it| it == "heartbeat");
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
        let done = timeout_at(Instant::now() + timing.handshake, handshake).await;
        done.ok_or_else(|| unreachable(late(timing.handshake)))?
    }

    /// Queues a message for the next `flush` or `receive`.
    pub fn post(&mut self, message: &ClientMessage) {
        self.wire.queue(serde_json::to_string(message).expect("it is plain data"));
        self.is_flushed = false;
    }

    /// A failure is left for `receive` to find, after whatever the server said before it went.
    pub async fn flush(&mut self) {
        if self.is_flushed {
            return;
        }
        if timeout_at(Instant::now() + WRITE_TIME, self.wire.flush()).await.is_none() {
            (self.silent_by, self.pinged) = (Instant::now(), true);
        }
        self.wire.forget_unsent();
        self.is_flushed = true;
    }

    /// The next message that this library knows. Dropping the future loses nothing.
    pub async fn receive(&mut self, is_asking: bool) -> Result<ServerMessage, End> {
        let pong = if is_asking { HELD_PONG } else { self.timing.pong };
        loop {
            self.flush().await;
            let frame = match timeout_at(self.silent_by, self.wire.next()).await {
                Some(frame) => frame,
                None if self.pinged => return Err(End::Broken(late(pong))),
                None => {
                    (self.silent_by, self.pinged) = (Instant::now() + pong, true);
                    self.wire.queue_ping(self.has_heartbeat);
                    self.is_flushed = false;
                    continue;
                }
            };
            self.heard();
            return Err(match frame {
                Frame::Text(text) => match parse(&text) {
                    Ok(ServerMessage::Unknown | ServerMessage::Heartbeat) => continue,
                    Ok(message) => {
                        self.latest_bytes = text.len();
                        return Ok(message);
                    }
                    Err(cause) => End::Final(Error::Unreadable(printable(&cause.to_string()))),
                },
                Frame::Closed(close::KICKED | close::TOO_LARGE, reason) => {
                    End::Final(Error::Lost(printable(&reason)))
                }
                Frame::Closed(_, reason) => End::Broken(printable(&reason)),
                Frame::Other => continue,
            });
        }
    }

    pub async fn close(mut self) {
        timeout_at(Instant::now() + WRITE_TIME, self.wire.close()).await;
    }

    fn heard(&mut self) {
        (self.silent_by, self.pinged) = (Instant::now() + self.timing.quiet, false);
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
