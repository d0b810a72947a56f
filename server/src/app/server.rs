//! Starting and stopping a server.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, ensure};
use tokio_util::sync::{CancellationToken, DropGuard};
use tokio_util::task::TaskTracker;

use super::upkeep;
use crate::admin::{self, ServerInfo};
use crate::app::shared::Shared;
use crate::app::stop::shut_down;
use crate::cluster::{self, Cluster};
use crate::config::Settings;
use crate::config::{rules_file, tls};
use crate::dungeons::Registry;
use crate::net::connections::Connections;
use crate::net::listener;
use crate::net::quotas::Quotas;
use crate::primitives::Metrics;
use crate::replay::{self, Archive};
use crate::storage::{DataFolder, DatabaseUrl, Postgres, Sqlite, Storage, Store};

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

/// Where a server keeps its games.
pub(crate) enum Backend {
    /// With the folder that it is in, unless it is in memory.
    Alone(Box<dyn Storage>, Option<DataFolder>),
    Cluster(Box<Postgres>),
}

/// Starts a server on the current tokio runtime. It is listening when this returns.
pub async fn start(settings: Settings) -> Result<Server, StartError> {
    let start = async {
        let wanted = settings.clone();
        let backend = tokio::task::spawn_blocking(move || Backend::open(&wanted)).await??;
        start_on(backend, Registry::new(settings.max_dungeons), settings).await
    };
    start.await.map_err(StartError)
}

impl Backend {
    fn open(settings: &Settings) -> anyhow::Result<Self> {
        if let Some(url) = &settings.database {
            ensure!(
                settings.data.is_none(),
                "data and database are both set, and a server uses one; `deepwarren-server copy` takes the first into the second"
            );
            return Ok(Self::Cluster(Box::new(Postgres::open(&DatabaseUrl::parse(url)?)?)));
        }
        let Some(data) = &settings.data else {
            return Ok(Self::Alone(Box::new(Sqlite::in_memory()?), None));
        };
        // It is not quoted, since it may hold a password.
        let is_url = data.to_string_lossy().contains("://");
        ensure!(!is_url, "data must be a folder; for a PostgreSQL URL, use database");
        let folder = DataFolder::hold(data)?;
        let storage = Sqlite::open(&DataFolder::database_in(data), settings.fsync)?;
        Ok(Self::Alone(Box::new(storage), Some(folder)))
    }
}

/// The websocket URL of the server that is running on a data folder, if one is.
pub fn running_on(data: &Path) -> Option<String> {
    ServerInfo::read(data).map(|card| card.url)
}

pub(crate) async fn start_on(
    backend: Backend,
    registry: Arc<Registry>,
    settings: Settings,
) -> anyhow::Result<Server> {
    let rules = Arc::new(rules_file::load(settings.rules.as_deref())?);
    let tls = tls::acceptor(&settings)?;
    let socket = listener::bind(settings.listen)?;
    let (address, scheme) = (socket.local_addr()?, if tls.is_some() { "wss" } else { "ws" });
    let stopping = CancellationToken::new();
    let (storage, folder, cluster) = match backend {
        Backend::Alone(storage, folder) => (storage, folder, None),
        Backend::Cluster(database) => {
            let url = settings
                .advertise
                .clone()
                .or_else(|| shared_urls(scheme, address).into_iter().next());
            let url = url.unwrap_or_else(|| local_url(scheme, address));
            let cluster = Cluster::join(database.another()?, url, &settings, &stopping).await;
            let cluster = cluster.context("cannot join the cluster")?;
            tracing::info!(advertise = cluster.url, "joined the cluster");
            (database as Box<dyn Storage>, None, Some(cluster))
        }
    };
    let shared = Arc::new(Shared {
        rules,
        store: Store::start(storage, cluster.as_ref().map(|it| it.database.clone()))?,
        cluster,
        registry,
        archive: Archive::default(),
        connections: Connections::default(),
        quotas: Quotas::new(&settings),
        metrics: Metrics::new(),
        stopping,
        dungeon_tasks: TaskTracker::new(),
        connection_tasks: TaskTracker::new(),
        settings,
    });
    if let Some(folder) = &folder {
        admin::listen(Arc::clone(&shared), folder, local_url(scheme, address)).await?;
    }
    tokio::spawn(upkeep::run(Arc::clone(&shared)));
    tokio::spawn(replay::run(Arc::clone(&shared)));
    tokio::spawn(cluster::run(Arc::clone(&shared)));
    let asked_to_stop = CancellationToken::new();
    let stop = asked_to_stop.clone().drop_guard();
    let stopped = tokio::spawn(async move {
        asked_to_stop.run_until_cancelled(listener::accept(socket, tls, &shared)).await;
        shut_down(&shared).await;
        drop(folder);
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
        shared_urls(self.scheme, self.address)
    }

    /// Tells the players, saves every dungeon and frees the data folder, within five seconds.
    /// A node of a cluster hands its players and dungeons over to the others.
    pub async fn stop(self) {
        drop(self.stop);
        // It fails only if the runtime is shutting down, which stops everything anyway.
        let _ = self.stopped.await;
    }
}

fn shared_urls(scheme: &str, address: SocketAddr) -> Vec<String> {
    let mut addresses = vec![address.ip()];
    if address.ip().is_unspecified() {
        let interfaces = if_addrs::get_if_addrs().unwrap_or_default().into_iter();
        addresses = interfaces.filter(|it| !it.is_link_local()).map(|it| it.ip()).collect();
    }
    addresses.retain(|ip| !ip.is_loopback() && (ip.is_ipv4() || address.is_ipv6()));
    addresses.iter().map(|&ip| local_url(scheme, (ip, address.port()).into())).collect()
}

fn local_url(scheme: &str, mut address: SocketAddr) -> String {
    match address.ip() {
        IpAddr::V4(Ipv4Addr::UNSPECIFIED) => address.set_ip(Ipv4Addr::LOCALHOST.into()),
        IpAddr::V6(Ipv6Addr::UNSPECIFIED) => address.set_ip(Ipv6Addr::LOCALHOST.into()),
        _ => {}
    }
    format!("{scheme}://{address}/ws")
}
