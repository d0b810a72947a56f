//! The threads beside the window, since a frame can stall: connections, this computer's server, and companions.

mod embedded;
mod line;

use std::net::SocketAddr;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use deepwarren_bot::{Bot, Strategy};
use deepwarren_sdk::protocol::{ClientMessage, Hello, Join};
use deepwarren_sdk::{Address, Connection, Tokens};
use embedded::Embedded;
pub use line::Line;
use tokio::runtime::Runtime;
use tokio::task::JoinHandle;

pub const COMPANIONS: [&str; 3] = ["Bram-bot", "Wren-bot", "Odo-bot"];

/// Tells the window that a message has come, once there is a window.
#[derive(Clone, Default)]
pub struct Waker(Arc<OnceLock<Box<dyn Fn() + Send + Sync>>>);

impl Waker {
    pub fn set(&self, wake: impl Fn() + Send + Sync + 'static) {
        self.0.get_or_init(|| Box::new(wake));
    }

    fn wake(&self) {
        self.0.get().inspect(|wake| wake());
    }
}

/// Dropping it saves the games on this computer's server.
pub struct Net {
    pub waker: Waker,
    pub embedded: Embedded,
    tokens: Tokens,
    companions: Vec<JoinHandle<()>>,
    runtime: Runtime,
}

impl Net {
    pub fn new(data: &Path) -> anyhow::Result<Self> {
        Ok(Self {
            waker: Waker::default(),
            embedded: Embedded::new(data.join("games")),
            tokens: Tokens::in_folder(data.join("tokens")),
            companions: Vec::new(),
            runtime: tokio::runtime::Builder::new_multi_thread()
                .worker_threads(2)
                .enable_all()
                .build()?,
        })
    }

    /// Starts connecting to `server`, or else to this computer's.
    pub fn dial(&mut self, server: Option<&Address>, hello: Hello) -> anyhow::Result<Line> {
        let (address, tokens) = match server {
            Some(address) => (address.clone(), self.tokens.clone()),
            None => (self.runtime.block_on(self.embedded.reach())?, self.embedded.tokens()),
        };
        Ok(Line::open(&self.runtime, address, hello, tokens, self.waker.clone()))
    }

    pub fn host(&mut self, listen: SocketAddr) -> anyhow::Result<()> {
        self.runtime.block_on(self.embedded.open(listen))
    }

    pub fn stop_server(&mut self) {
        self.runtime.block_on(self.embedded.stop());
    }

    pub fn take_over(&mut self) {
        self.runtime.block_on(self.embedded.take_over());
    }

    /// Sends bots after `leader`, on this computer's server, until there are `count`.
    pub fn summon(&mut self, count: usize, join: &Join, leader: &str) -> anyhow::Result<()> {
        for name in COMPANIONS.iter().take(count).skip(self.companions.len()) {
            let (address, tokens) =
                (self.runtime.block_on(self.embedded.reach())?, self.embedded.tokens());
            let mut hello = Hello::new();
            (hello.name, hello.bot) = (Some((*name).into()), true);
            let (entry, bot) = (
                ClientMessage::Join(join.clone()),
                Bot::new(Strategy::Companion).following(leader),
            );
            self.companions.push(self.runtime.spawn(async move {
                let run = async {
                    let connection = Connection::open_with_tokens(&address, hello, &tokens).await?;
                    deepwarren_bot::play(connection, &entry, bot).await
                };
                if let Err(error) = run.await {
                    eprintln!("deepwarren: {name} has stopped: {error}");
                }
            }));
        }
        Ok(())
    }

    pub fn dismiss(&mut self) {
        self.companions.drain(..).for_each(|task| task.abort());
    }
}

impl Drop for Net {
    fn drop(&mut self) {
        self.dismiss();
        self.stop_server();
    }
}

/// A server's URL as a person would type it.
pub fn short(url: &str) -> &str {
    // With no port it is on 80, which only the whole URL says.
    let bare = url.strip_prefix("ws://").and_then(|rest| rest.strip_suffix("/ws"));
    bare.filter(|it| it.rsplit_once(':').is_some_and(|(_, port)| port.parse::<u16>().is_ok()))
        .unwrap_or(url)
}
