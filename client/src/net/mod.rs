//! Carries messages to and from the server on other threads, since a frame can stall.

mod embedded;

use std::pin::Pin;
use std::time::Duration;

use anyhow::anyhow;
use deepwarren_sdk::protocol::{ClientMessage, ErrorCode, Hello, ServerMessage, Welcome};
use deepwarren_sdk::{Address, Connection, Error, Tokens};
use tokio::runtime::Runtime;
use tokio::sync::mpsc;
use tokio::task::JoinHandle;

/// With this many messages unread, the socket is left unread too.
const INCOMING: usize = 1024;
/// With this many messages unsent, the server counts as gone.
const OUTGOING: usize = 64;
const GOODBYE_TIME: Duration = Duration::from_secs(2);

/// A welcomed connection that nothing reads yet.
pub struct Link {
    connection: Connection,
    threads: Threads,
}

/// A connection that is being read and written.
pub struct Line {
    outgoing: mpsc::Sender<ClientMessage>,
    incoming: mpsc::Receiver<Result<ServerMessage, Error>>,
    carrier: JoinHandle<()>,
    threads: Threads,
}

struct Threads {
    stop_server: Option<Pin<Box<dyn Future<Output = ()>>>>,
    runtime: Runtime,
}

impl Link {
    /// Connects to `server`, or else to an embedded one.
    pub fn open(server: Option<&Address>, name: Option<&str>) -> anyhow::Result<Self> {
        let runtime =
            tokio::runtime::Builder::new_multi_thread().worker_threads(2).enable_all().build()?;
        let mut threads = Threads { stop_server: None, runtime };
        let mut hello = Hello::new();
        hello.name = name.map(str::to_owned);
        let (address, tokens) = if let Some(address) = server {
            (address.clone(), Tokens::for_this_user())
        } else {
            let (address, stop) = threads.runtime.block_on(embedded::start())?;
            threads.stop_server = Some(Box::pin(stop));
            // Its tokens die with it, so none is kept.
            (address, None)
        };
        let connection = match tokens {
            Some(it) => {
                threads.runtime.block_on(Connection::open_with_tokens(&address, hello, &it))
            }
            None => threads.runtime.block_on(Connection::open(&address, hello)),
        };
        Ok(Self { connection: connection.map_err(with_advice)?, threads })
    }

    pub fn welcome(&self) -> &Welcome {
        self.connection.welcome()
    }

    /// Starts carrying messages. `wake` is called after each one that arrives.
    pub fn listen(self, wake: impl Fn() + Send + 'static) -> Line {
        let Self { mut connection, threads } = self;
        let (outgoing, mut unsent) = mpsc::channel(OUTGOING);
        let (heard, incoming) = mpsc::channel(INCOMING);
        let carrier = threads.runtime.spawn(async move {
            loop {
                let news = tokio::select! {
                    news = connection.next() => news,
                    message = unsent.recv() => match message {
                        None => break,
                        Some(message) => match connection.send(&message).await {
                            Ok(()) => continue,
                            Err(error) => Err(error),
                        },
                    },
                };
                let is_last = news.is_err();
                let delivered = heard.send(news).await.is_ok();
                wake();
                if is_last || !delivered {
                    break;
                }
            }
            connection.close().await;
        });
        Line { outgoing, incoming, carrier, threads }
    }
}

impl Line {
    pub fn send(&self, message: ClientMessage) -> Result<(), Error> {
        let stuck = |_| Error::Lost("the server has stopped listening".to_owned());
        self.outgoing.try_send(message).map_err(stuck)
    }

    /// The next message that has arrived, or why no more will.
    pub fn receive(&mut self) -> Option<Result<ServerMessage, Error>> {
        self.incoming.try_recv().ok()
    }

    /// Says goodbye, and stops the embedded server.
    pub fn close(self) {
        let Self { outgoing, incoming, carrier, threads } = self;
        drop((outgoing, incoming));
        threads.runtime.block_on(async {
            // A server that does not answer must not keep the program alive.
            let _ = tokio::time::timeout(GOODBYE_TIME, carrier).await;
            if let Some(stop) = threads.stop_server {
                stop.await;
            }
        });
    }
}

fn with_advice(error: Error) -> anyhow::Error {
    let advice = match &error {
        Error::Unreachable { .. } => {
            "\nCheck the address and that deepwarren-server runs there, or leave out --server to play alone."
        }
        Error::Refused(reply)
            if matches!(reply.code, ErrorCode::NameTaken | ErrorCode::BadName) =>
        {
            "\nChoose another with --name."
        }
        _ => "",
    };
    anyhow!("{error}{advice}")
}
