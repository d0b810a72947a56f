//! The server inside the game. Tests aside, no other module may name the server's crate.

use std::net::{Ipv4Addr, SocketAddr};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use deepwarren_core::short;
use deepwarren_sdk::{Address, Tokens};
use deepwarren_server::{Server, Settings, StartError};

/// Within a pack's folder.
pub const PACK_FILE: &str = "pack.toml";
const PRIVATE: SocketAddr = SocketAddr::new(std::net::IpAddr::V4(Ipv4Addr::LOCALHOST), 0);

/// This computer's server. The first window to need it runs it, and the others join that one.
pub struct Embedded {
    data: PathBuf,
    /// Offered beside the built-in ones.
    packs: Vec<PathBuf>,
    server: Option<Server>,
    is_open: bool,
    /// Whether it tells the local network of itself once it is open.
    pub announces: bool,
    /// Where another window was found to run it.
    borrowed: Option<SocketAddr>,
}

impl Embedded {
    pub fn new(data: PathBuf) -> Self {
        Self {
            data,
            packs: Vec::new(),
            server: None,
            is_open: false,
            announces: true,
            borrowed: None,
        }
    }

    pub fn tokens(&self) -> Tokens {
        Tokens::for_embedded_server(&self.data)
    }

    pub fn is_running(&self) -> bool {
        self.server.is_some() || deepwarren_server::running_on(&self.data).is_some()
    }

    pub fn is_running_elsewhere(&self) -> bool {
        self.server.is_none() && self.is_running()
    }

    /// Whether another window was found to run it.
    pub fn is_borrowed(&self) -> bool {
        self.borrowed.is_some()
    }

    /// Returns the pack's name. The server reads it first, since its complaints name file and line.
    pub async fn offer_pack(&mut self, path: &Path) -> anyhow::Result<String> {
        self.packs.push(path.to_owned());
        self.reach().await?;
        let file = if path.is_dir() { path.join(PACK_FILE) } else { path.to_owned() };
        crate::files::pack_name(&file).with_context(|| format!("cannot read {}", file.display()))
    }

    /// Where this computer reaches it, whichever window runs it.
    pub fn address(&self) -> Option<Address> {
        let url = self.server.as_ref().map(Server::url);
        url.or_else(|| deepwarren_server::running_on(&self.data))?.parse().ok()
    }

    /// The addresses for friends, while it is open to them.
    pub fn invitation(&self) -> Option<Vec<String>> {
        let server = self.server.as_ref().filter(|_| self.is_open)?;
        let mut urls = server.shared_urls();
        if urls.is_empty() {
            urls.push(server.url());
        }
        Some(urls.iter().map(|url| short(url).to_owned()).collect())
    }

    /// Starts it for this computer alone, unless it runs already.
    pub async fn reach(&mut self) -> anyhow::Result<Address> {
        if self.server.is_none() {
            if let Some(url) = deepwarren_server::running_on(&self.data) {
                self.borrowed = short(&url).parse().ok();
                return Ok(url.parse()?);
            }
            self.start(PRIVATE).await.context("cannot start this computer's server")?;
        }
        Ok(self.server.as_ref().map(Server::url).unwrap_or_default().parse()?)
    }

    /// Lets other computers in at `listen`, or on another port if that one is taken.
    pub async fn open(&mut self, listen: SocketAddr) -> anyhow::Result<()> {
        if self.is_open {
            return Ok(());
        }
        self.stop().await;
        ensure!(
            !self.is_running(),
            "another window runs this computer's server: host from that one, or choose Join to play in it"
        );
        if self.start(listen).await.is_err() {
            self.start((listen.ip(), 0).into()).await.context("cannot host")?;
        }
        self.is_open = true;
        Ok(())
    }

    /// Once the window that ran it has closed, runs it on the same port, where the connection looks.
    pub async fn take_over(&mut self) {
        if let Some(address) = self.borrowed.filter(|_| !self.is_running()) {
            // If a third window was quicker, its server does as well.
            let _ = self.start(address).await;
        }
    }

    /// Whether the window that runs it has gone to another port, as it does to host.
    pub fn has_moved(&self) -> bool {
        let url = deepwarren_server::running_on(&self.data);
        url.zip(self.borrowed).is_some_and(|(url, was)| short(&url) != was.to_string())
    }

    /// Saves every game.
    pub async fn stop(&mut self) {
        self.is_open = false;
        if let Some(server) = self.server.take() {
            server.stop().await;
        }
    }

    async fn start(&mut self, listen: SocketAddr) -> Result<(), StartError> {
        let mut settings = Settings::default();
        (settings.listen, settings.data) = (listen, Some(self.data.clone()));
        settings.local_network = self.announces;
        settings.pack.clone_from(&self.packs);
        self.server = Some(deepwarren_server::start(settings).await?);
        self.borrowed = None;
        Ok(())
    }
}
