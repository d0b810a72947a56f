//! One connection, opened, read and written by a task of its own.

use std::time::Duration;

use deepwarren_sdk::protocol::{ClientMessage, Hello, ServerMessage};
use deepwarren_sdk::{Address, Connection, Error, Tokens};
use tokio::runtime::Runtime;
use tokio::sync::mpsc;

use super::Waker;

/// With this many messages unread, the socket is left unread too.
const INCOMING: usize = 1024;
/// With this many messages unsent, the server counts as gone.
const OUTGOING: usize = 64;
/// How long a broken connection is tried again. The player can leave sooner.
const PATIENCE: Duration = Duration::from_secs(10 * 60);

/// A message, of which `welcome` is the first, or why no more will come.
type Incoming = Result<ServerMessage, Error>;

/// Dropping it sends what is unsent, and says goodbye.
pub struct ConnectionHandle {
    outgoing: mpsc::Sender<ClientMessage>,
    incoming: mpsc::Receiver<Incoming>,
}

impl ConnectionHandle {
    pub(super) fn open(
        runtime: &Runtime,
        address: Address,
        hello: Hello,
        tokens: Tokens,
        waker: Waker,
    ) -> Self {
        let (outgoing, mut unsent) = mpsc::channel(OUTGOING);
        let (received, incoming) = mpsc::channel(INCOMING);
        runtime.spawn(async move {
            let deliver = async |next: Incoming| {
                let goes_on = next.is_ok();
                // Nobody may be listening any more, with last words still to send.
                let _ = received.send(next).await;
                waker.wake();
                goes_on
            };
            let mut connection = match Connection::open_with_tokens(&address, hello, &tokens).await
            {
                Ok(connection) => connection,
                Err(error) => {
                    deliver(Err(error)).await;
                    return;
                }
            };
            connection.set_patience(PATIENCE);
            let mut next = Some(Ok(ServerMessage::Welcome(connection.welcome().clone())));
            loop {
                if let Some(next) = next
                    && !deliver(next).await
                {
                    break;
                }
                next = tokio::select! {
                    next = connection.next() => Some(next),
                    message = unsent.recv() => match message {
                        None => break,
                        Some(message) => connection.send(&message).await.err().map(Err),
                    },
                };
            }
            connection.close().await;
        });
        Self { outgoing, incoming }
    }

    pub fn send(&self, message: ClientMessage) -> Result<(), Error> {
        let stuck = |_| Error::Lost("the server has stopped listening".to_owned());
        self.outgoing.try_send(message).map_err(stuck)
    }

    pub fn receive(&mut self) -> Option<Incoming> {
        self.incoming.try_recv().ok()
    }

    pub fn wait(&mut self) -> Option<Incoming> {
        self.incoming.blocking_recv()
    }
}
