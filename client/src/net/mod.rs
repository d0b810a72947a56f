//! The threads beside the window, since a frame can stall: connections, this computer's server,
//! companions, and the search of the local network.

mod companion;
mod embedded;
mod lan;
mod local;
mod lock;

use std::net::SocketAddr;
use std::path::Path;
use std::rc::Rc;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use deepwarren_core::{Link, Network};
use deepwarren_sdk::protocol::Hello;
use deepwarren_sdk::{Address, Connection, Tokens};
pub use embedded::PACK_FILE;
use local::Local;
use tokio::runtime::Runtime;

/// How long a broken connection is tried again. The player can leave sooner.
const PATIENCE: Duration = Duration::from_secs(10 * 60);

/// Tells the window that a message has come, once there is a window.
#[derive(Clone, Default)]
pub struct Waker(Arc<OnceLock<Box<dyn Fn() + Send + Sync>>>);

impl Waker {
    pub fn set(&self, wake: impl Fn() + Send + Sync + 'static) {
        self.0.get_or_init(|| Box::new(wake));
    }

    pub fn wake(&self) {
        self.0.get().inspect(|wake| wake());
    }
}

/// Returns the way to other computers' servers, and this computer's own, which hosts at `listen`.
pub fn start(data: &Path, listen: SocketAddr, waker: &Waker) -> anyhow::Result<(Remote, Local)> {
    let runtime =
        tokio::runtime::Builder::new_multi_thread().worker_threads(2).enable_all().build()?;
    let threads = Threads { runtime: Rc::new(runtime), waker: waker.clone() };
    let remote =
        Remote { tokens: Tokens::in_folder(data.join("tokens")), threads: threads.clone() };
    Ok((remote, Local::new(data.join("games"), listen, threads)))
}

#[derive(Clone)]
struct Threads {
    runtime: Rc<Runtime>,
    waker: Waker,
}

impl Threads {
    fn connect(&self, address: Address, hello: Hello, tokens: Tokens) -> Link {
        let opening = async move {
            let mut connection = Connection::open_with_tokens(&address, hello, &tokens).await?;
            connection.set_patience(PATIENCE);
            Ok(connection)
        };
        let waker = self.waker.clone();
        let (link, task) = Link::open(opening, move || waker.wake());
        self.runtime.spawn(task);
        link
    }
}

pub struct Remote {
    tokens: Tokens,
    threads: Threads,
}

impl Network for Remote {
    fn connect(&mut self, server: &Address, hello: Hello) -> Link {
        self.threads.connect(server.clone(), hello, self.tokens.clone())
    }

    fn token(&self, server: &Address, name: &str) -> Option<String> {
        self.tokens.kept(server, name)
    }
}
