//! One websocket to a server: the handshake, and numbered actions.

use std::io;
use std::time::Duration;

use deepwarren_protocol::{
    Act, Action, ClientMessage, ErrorCode, ErrorReply, Hello, ServerMessage, Welcome,
};
use futures_util::{SinkExt, StreamExt};
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, connect_async_with_config};

use crate::{Address, Tokens, printable};

const HANDSHAKE_TIME: Duration = Duration::from_secs(10);
/// Far above the largest honest message, a whole remembered floor.
const MESSAGE_BYTES: usize = 1 << 20;
/// The whole buffer is zeroed before each read, so the default of 128 KiB is slow.
const READ_BUFFER_BYTES: usize = 4096;

type Socket = WebSocketStream<MaybeTlsStream<TcpStream>>;

/// Why a connection failed. Its text is safe to print.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Nothing at that address answered as a Deepwarren server.
    #[error("cannot reach a server at {address}: {cause}")]
    Unreachable {
        /// Where it was sought.
        address: Address,
        /// What happened instead.
        cause: String,
    },
    /// The server answered `hello` with an error.
    #[error("the server refused: {}", printable(&.0.message))]
    Refused(ErrorReply),
    /// The connection is over, for this reason.
    #[error("the connection was lost: {0}")]
    Lost(String),
    /// The server sent something that is not this protocol.
    #[error("the server sent a message that cannot be read: {0}")]
    Unreadable(String),
    /// A token could not be read from its file or kept in it.
    #[error("cannot keep the token for this name: {0}")]
    Token(#[from] io::Error),
}

/// A welcomed connection.
#[derive(Debug)]
pub struct Connection {
    socket: Socket,
    welcome: Welcome,
    seq: u64,
}

impl Connection {
    /// Connects and says `hello`, within ten seconds.
    pub async fn open(address: &Address, hello: Hello) -> Result<Self, Error> {
        let unreachable = |cause: String| Error::Unreachable { address: address.clone(), cause };
        let config = WebSocketConfig::default()
            .read_buffer_size(READ_BUFFER_BYTES)
            .max_message_size(Some(MESSAGE_BYTES));
        let handshake = async {
            let (mut socket, _) =
                connect_async_with_config(address.to_string(), Some(config), true)
                    .await
                    .map_err(|cause| unreachable(printable(&cause.to_string())))?;
            send(&mut socket, &ClientMessage::Hello(hello)).await?;
            loop {
                match receive(&mut socket).await? {
                    ServerMessage::Welcome(welcome) => return Ok(Self { socket, welcome, seq: 0 }),
                    ServerMessage::Error(refusal) => return Err(Error::Refused(refusal)),
                    _ => {}
                }
            }
        };
        let late = |_| unreachable(format!("no answer in {} seconds", HANDSHAKE_TIME.as_secs()));
        tokio::time::timeout(HANDSHAKE_TIME, handshake).await.map_err(late)?
    }

    /// Like [`Connection::open`], but comes back to `hello`'s name with the token kept for it, and
    /// keeps the token of a newly claimed name. Nothing is kept for a guest.
    pub async fn open_with_tokens(
        address: &Address,
        mut hello: Hello,
        tokens: &Tokens,
    ) -> Result<Self, Error> {
        let Some(name) = hello.name.clone() else { return Self::open(address, hello).await };
        hello.token = tokens.load(address, &name)?;
        let connection = match Self::open(address, hello.clone()).await {
            // The server has forgotten the name, so it may be free again.
            Err(Error::Refused(refusal)) if refusal.code == ErrorCode::BadToken => {
                hello.token = None;
                Self::open(address, hello.clone()).await?
            }
            other => other?,
        };
        if hello.token.as_ref() != Some(&connection.welcome.token) {
            tokens.save(address, &name, &connection.welcome.token)?;
        }
        Ok(connection)
    }

    /// The server's answer to `hello`.
    pub fn welcome(&self) -> &Welcome {
        &self.welcome
    }

    /// Sends any message. For actions, [`Connection::act`] does the numbering.
    pub async fn send(&mut self, message: &ClientMessage) -> Result<(), Error> {
        send(&mut self.socket, message).await
    }

    /// Sends an action, in answer to the view of `round` if that is given, and returns its `seq`.
    pub async fn act(&mut self, action: Action, round: Option<u64>) -> Result<u64, Error> {
        self.seq += 1;
        let mut act = Act::new(self.seq, action);
        act.round = round;
        self.send(&ClientMessage::Act(act)).await?;
        Ok(self.seq)
    }

    /// The next message that this library knows. Dropping the future loses nothing, so it suits
    /// `select!`.
    pub async fn next(&mut self) -> Result<ServerMessage, Error> {
        receive(&mut self.socket).await
    }

    /// Says goodbye. Dropping the connection ends it too, less politely.
    pub async fn close(mut self) {
        // The server may be gone already, which is just as good.
        let _ = self.socket.close(None).await;
    }
}

async fn send(socket: &mut Socket, message: &ClientMessage) -> Result<(), Error> {
    let text = serde_json::to_string(message).expect("messages are plain data");
    socket.send(Message::text(text)).await.map_err(|cause| Error::Lost(cause.to_string()))
}

async fn receive(socket: &mut Socket) -> Result<ServerMessage, Error> {
    loop {
        let reason = match socket.next().await {
            Some(Ok(Message::Text(text))) => match serde_json::from_str(&text) {
                Ok(ServerMessage::Unknown) => continue,
                Ok(message) => return Ok(message),
                Err(cause) => return Err(Error::Unreadable(printable(&cause.to_string()))),
            },
            Some(Ok(Message::Close(Some(frame)))) => printable(&frame.reason),
            Some(Ok(Message::Close(None))) | None => "the server closed it".to_owned(),
            Some(Ok(_)) => continue,
            Some(Err(cause)) => cause.to_string(),
        };
        return Err(Error::Lost(reason));
    }
}
