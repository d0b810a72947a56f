//! The game's end of one connection, which a task of the shell's reads and writes.

use deepwarren_sdk::protocol::{ClientMessage, ServerMessage};
use deepwarren_sdk::{Connection, Error};
use tokio::sync::mpsc;

/// With this many messages unread, the socket is left unread too.
const INCOMING: usize = 1024;
/// With this many messages unsent, the server counts as gone.
const OUTGOING: usize = 64;

/// A message, of which `welcome` is the first, or why no more will come.
type Incoming = Result<ServerMessage, Error>;

/// Dropping it sends what is unsent, and says goodbye.
pub struct Link {
    outgoing: mpsc::Sender<ClientMessage>,
    incoming: mpsc::Receiver<Incoming>,
}

impl Link {
    /// Also gives the task for the shell to run. That calls `wake` after each message.
    pub fn open(
        opening: impl Future<Output = Result<Connection, Error>>,
        wake: impl Fn(),
    ) -> (Self, impl Future<Output = ()>) {
        let (outgoing, mut unsent) = mpsc::channel(OUTGOING);
        let (received, incoming) = mpsc::channel(INCOMING);
        let task = async move {
            let deliver = async |next: Incoming| {
                let goes_on = next.is_ok();
                // Nobody may be listening any more, with last words still to send.
                let _ = received.send(next).await;
                wake();
                goes_on
            };
            let mut connection = match opening.await {
                Ok(connection) => connection,
                Err(error) => {
                    deliver(Err(error)).await;
                    return;
                }
            };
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
        };
        (Self { outgoing, incoming }, task)
    }

    pub(crate) fn send(&self, message: ClientMessage) -> Result<(), Error> {
        let stuck = |_| Error::Lost("the server has stopped listening".to_owned());
        self.outgoing.try_send(message).map_err(stuck)
    }

    pub(crate) fn receive(&mut self) -> Option<Incoming> {
        self.incoming.try_recv().ok()
    }

    pub(crate) fn wait(&mut self) -> Option<Incoming> {
        self.incoming.blocking_recv()
    }
}
