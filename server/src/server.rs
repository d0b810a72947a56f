//! Starting and stopping a server.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use deepwarren_protocol::{Notice, NoticeKind, ServerMessage, close};
use tokio::time::{Instant, timeout_at};
use tokio_util::sync::{CancellationToken, DropGuard};
use tokio_util::task::TaskTracker;

use crate::admin::{self, Card};
use crate::archive::{self, Archive};
use crate::lobby::Lobby;
use crate::metrics::Metrics;
use crate::quotas::Quotas;
use crate::roll::Roll;
use crate::settings::Settings;
use crate::shared::Shared;
use crate::storage::{DataFolder, Sqlite, Storage, Store};
use crate::{listener, rules_file, upkeep};

/// When each part of a stop must be over, counted from its start so that delays do not add up.
const SAVED_BY: Duration = Duration::from_millis(3500);
const PARTED_BY: Duration = Duration::from_millis(3800);
const CLOSED_BY: Duration = Duration::from_millis(4400);
/// The longest that a client who does not read can delay a stop.
const GOODBYE_TIME: Duration = Duration::from_millis(800);

/// Why a server could not start. Its text says what to do.
#[derive(Debug, thiserror::Error)]
#[error("{0:#}")]
pub struct StartError(anyhow::Error);

/// A running server. Dropping it stops it too, but does not wait.
pub struct Server {
    address: SocketAddr,
    scheme: &'static str,
    stop: DropGuard,
    stopped: tokio::task::JoinHandle<()>,
}

/// Starts a server on the current tokio runtime. It is listening when this returns.
pub async fn start(settings: Settings) -> Result<Server, StartError> {
    let open = || {
        let folder = settings.data.as_deref().map(DataFolder::hold).transpose()?;
        let storage = match &folder {
            Some(folder) => Sqlite::open(&folder.database(), settings.fsync)?,
            None => Sqlite::in_memory()?,
        };
        anyhow::Ok((folder, storage))
    };
    let (folder, storage) = open().map_err(StartError)?;
    start_on(Box::new(storage), folder, settings).await.map_err(StartError)
}

/// The websocket URL of the server that is running on a data folder, if one is.
pub fn running_on(data: &Path) -> Option<String> {
    Card::read(data).map(|card| card.url)
}

pub(crate) async fn start_on(
    storage: Box<dyn Storage>,
    folder: Option<DataFolder>,
    settings: Settings,
) -> anyhow::Result<Server> {
    let rules = Arc::new(rules_file::load(settings.rules.as_deref())?);
    let tls = listener::tls(&settings)?;
    let socket = listener::bind(settings.listen)?;
    let (address, scheme) = (socket.local_addr()?, if tls.is_some() { "wss" } else { "ws" });
    let shared = Arc::new(Shared {
        rules,
        store: Store::start(storage)?,
        lobby: Lobby::new(settings.max_dungeons),
        archive: Archive::default(),
        roll: Roll::default(),
        quotas: Quotas::new(&settings),
        metrics: Metrics::new(),
        stopping: CancellationToken::new(),
        dungeon_tasks: TaskTracker::new(),
        connection_tasks: TaskTracker::new(),
        settings,
    });
    let stop = shared.stopping.clone().drop_guard();
    if let Some(folder) = &folder {
        admin::listen(Arc::clone(&shared), folder, local_url(scheme, address)).await?;
    }
    tokio::spawn(upkeep::run(Arc::clone(&shared)));
    tokio::spawn(archive::run(Arc::clone(&shared)));
    let stopped = tokio::spawn(async move {
        listener::accept(socket, tls, Arc::clone(&shared)).await;
        wind_down(&shared, folder).await;
    });
    Ok(Server { address, scheme, stop, stopped })
}

impl Server {
    /// The address that it listens on.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// The websocket URL for this machine.
    pub fn url(&self) -> String {
        local_url(self.scheme, self.address)
    }

    /// The websocket URLs for other machines; none if it listens on loopback alone.
    pub fn shared_urls(&self) -> Vec<String> {
        let mut addresses = vec![self.address.ip()];
        if self.address.ip().is_unspecified() {
            let interfaces = if_addrs::get_if_addrs().unwrap_or_default().into_iter();
            addresses = interfaces.filter(|it| !it.is_link_local()).map(|it| it.ip()).collect();
        }
        addresses.retain(|ip| !ip.is_loopback() && (ip.is_ipv4() || self.address.is_ipv6()));
        addresses
            .iter()
            .map(|&ip| local_url(self.scheme, (ip, self.address.port()).into()))
            .collect()
    }

    /// Tells the players, saves every dungeon and frees the data folder, within five seconds.
    pub async fn stop(self) {
        drop(self.stop);
        // It fails only if the runtime is shutting down, which stops everything anyway.
        let _ = self.stopped.await;
    }
}

fn local_url(scheme: &str, mut address: SocketAddr) -> String {
    match address.ip() {
        IpAddr::V4(Ipv4Addr::UNSPECIFIED) => address.set_ip(Ipv4Addr::LOCALHOST.into()),
        IpAddr::V6(Ipv6Addr::UNSPECIFIED) => address.set_ip(Ipv6Addr::LOCALHOST.into()),
        _ => {}
    }
    format!("{scheme}://{address}/ws")
}

async fn wind_down(shared: &Shared, folder: Option<DataFolder>) {
    let began = Instant::now();
    let notice =
        Notice::new(NoticeKind::Stopping, "The server is stopping. Stored games are saved.");
    for caller in shared.roll.callers() {
        caller.outbox.send(&ServerMessage::Notice(notice.clone()));
        caller.outbox.close(close::STOPPING, "the server is stopping");
    }
    shared.dungeon_tasks.close();
    shared.connection_tasks.close();
    let saved_by = began + SAVED_BY;
    if timeout_at(saved_by, shared.dungeon_tasks.wait()).await.is_err() {
        tracing::warn!(
            "some dungeons had no time for a checkpoint; their journals hold every move"
        );
    }
    if timeout_at(saved_by, archive::catch_up(shared)).await.is_err() {
        tracing::warn!(
            "some replays are not rendered yet; run this release again before an upgrade"
        );
    }
    let parted_by = (began + PARTED_BY).min(Instant::now() + GOODBYE_TIME);
    let _ = timeout_at(parted_by, shared.connection_tasks.wait()).await;
    let _ = timeout_at(began + CLOSED_BY, shared.store.close()).await;
    if let Some(folder) = folder {
        // A card that stays is harmless: nobody believes it while the folder is free.
        let _ = std::fs::remove_file(Card::path(folder.path()));
    }
}
