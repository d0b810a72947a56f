//! Starting and stopping a server.

use std::net::SocketAddr;
use std::path::Path;
use std::sync::Arc;

use anyhow::Context;
use tokio_util::sync::{CancellationToken, DropGuard};

use super::announce::Announcement;
use super::backend::Backend;
use super::urls::{local_url, shared_urls};
use super::wiring::Parts;
use crate::admin::{self, ServerInfo};
use crate::cluster::Cluster;
use crate::config::tls::Certificate;
use crate::config::{Settings, packs};
use crate::dungeons::Registry;
use crate::net::listener;
use crate::primitives::Metrics;
use crate::storage::{Storage, Store};

/// Why a server could not start. Its text says what to do.
#[derive(Debug, thiserror::Error)]
#[error("{0:#}")]
pub struct StartError(anyhow::Error);

/// A running server. Dropping it stops it too, but does not wait.
pub struct Server {
    address: SocketAddr,
    scheme: &'static str,
    /// The name of the pack that the game and the browser choose.
    pub(crate) favourite: String,
    certificate: Option<Arc<Certificate>>,
    stop: DropGuard,
    stopped: tokio::task::JoinHandle<()>,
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

/// The websocket URL of the server that is running on a data folder, if one is.
pub fn running_on(data: &Path) -> Option<String> {
    ServerInfo::read(data).map(|info| info.url)
}

pub(super) async fn start_on(
    backend: Backend,
    registry: Arc<Registry>,
    settings: Settings,
) -> anyhow::Result<Server> {
    settings.check_metrics_token()?;
    let offer = packs::on_offer(&settings)?;
    let favourite = offer[0].name().to_owned();
    let certificate = Certificate::open(&settings)?;
    let tls = certificate.clone().map(Certificate::acceptor).transpose()?;
    let socket = listener::bind(settings.listen)?;
    let (address, scheme) = (socket.local_addr()?, if tls.is_some() { "wss" } else { "ws" });
    let (settings, metrics) = (Arc::new(settings), Arc::new(Metrics::new()));
    let stopping = CancellationToken::new();
    let (storage, folder, cluster) = match backend {
        Backend::Alone(storage, folder) => (storage, folder, None),
        Backend::Cluster(database) => {
            let url = settings
                .advertise
                .clone()
                .or_else(|| shared_urls(scheme, address).into_iter().next());
            let url = url.unwrap_or_else(|| local_url(scheme, address));
            let cluster = Cluster::join(database.pool(1), url, &settings, &stopping).await;
            let cluster = cluster.context("cannot join the cluster")?;
            tracing::info!(advertise = cluster.url, "joined the cluster");
            (database as Box<dyn Storage>, None, Some(Arc::new(cluster)))
        }
    };
    let pool = cluster.as_ref().map(|it| it.database.clone());
    let store = Store::start(storage, pool, metrics.storage_failures.clone())?;
    let parts = Parts::wire(&settings, offer, store, cluster, registry, &metrics, &stopping);

    let mut info = None;
    if let Some(folder) = &folder {
        let url = local_url(scheme, address);
        info = Some(admin::listen(parts.admin, folder, url, stopping.clone()).await?);
    }
    tokio::spawn(parts.upkeep.run(stopping.clone()));
    tokio::spawn(parts.renderer.run());
    if let Some((cluster, node)) = parts.heartbeat {
        tokio::spawn(cluster.run_heartbeat(node, stopping.clone()));
    }
    let announcement = settings.local_network.then(|| Announcement::start(scheme, address));
    let accepting =
        listener::accept(socket, tls, parts.routes, settings, metrics.refusals.clone(), stopping);
    let asked_to_stop = CancellationToken::new();
    let stop = asked_to_stop.clone().drop_guard();
    let stopped = tokio::spawn(async move {
        asked_to_stop.run_until_cancelled(accepting).await;
        drop(announcement);
        parts.shutdown.run().await;
        drop(info);
        drop(folder);
    });
    Ok(Server { address, scheme, favourite, certificate, stop, stopped })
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

    /// Reads its certificate and key again, and logs how that went. No connection is dropped.
    pub(crate) fn reload_certificate(&self) {
        match self.certificate.as_ref().map(|it| it.reload()) {
            None => tracing::info!("there is no certificate to reload"),
            Some(Ok(())) => tracing::info!("reloaded the certificate"),
            Some(Err(cause)) => {
                tracing::error!(cause = format!("{cause:#}"), "kept the old certificate");
            }
        }
    }

    /// Tells the players, saves every dungeon and frees the data folder, within five seconds.
    /// A node of a cluster hands its players and dungeons over to the others.
    pub async fn stop(self) {
        drop(self.stop);
        // It fails only if the runtime is shutting down, which stops everything anyway.
        let _ = self.stopped.await;
    }
}
