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
type News = Result<ServerMessage, Error>;

/// Dropping it sends what is unsent, and says goodbye.
pub struct Line {
    outgoing: mpsc::Sender<ClientMessage>,
    incoming: mpsc::Receiver<News>,
}

impl Line {
    pub(super) fn open(
        runtime: &Runtime,
        address: Address,
        hello: Hello,
        tokens: Tokens,
        waker: Waker,
    ) -> Self {
        let (outgoing, mut unsent) = mpsc::channel(OUTGOING);
        let (heard, incoming) = mpsc::channel(INCOMING);
        runtime.spawn(async move {
            let tell = async |news: News| {
                let goes_on = news.is_ok();
                // Nobody may be listening any more, with last words still to send.
                let _ = heard.send(news).await;
                waker.wake();
                goes_on
            };
            let mut connection = match Connection::open_with_tokens(&address, hello, &tokens).await
            {
                Ok(connection) => connection,
                Err(error) => {
                    tell(Err(error)).await;
                    return;
                }
            };
            connection.set_patience(PATIENCE);
            let mut news = Some(Ok(ServerMessage::Welcome(connection.welcome().clone())));
            loop {
                if let Some(news) = news
                    && !tell(news).await
                {
                    break;
                }
                news = tokio::select! {
                    news = connection.next() => Some(news),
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

    pub fn receive(&mut self) -> Option<News> {
        self.incoming.try_recv().ok()
    }

    pub fn wait(&mut self) -> Option<News> {
        self.incoming.blocking_recv()
    }
}
