//! Accepts sockets, and takes each through TLS and HTTP against the clock. `axum::serve` has no
//! deadlines, so one half-sent header would hold a socket for ever.

use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use axum::{Extension, Router};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use prometheus_client::metrics::counter::Counter;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::{TcpListener, TcpSocket, TcpStream};
use tokio::time::timeout;
use tokio_rustls::TlsAcceptor;
use tokio_util::sync::CancellationToken;
use tower_layer::Layer;

use crate::config::Settings;
use crate::net::peer::{address_group, is_among};
use crate::net::quotas::{Slot, Slots};

const BACKLOG: u32 = 4096;
/// Sockets beyond `max-connections`, for HTTP and for telling a player that the server is full.
pub(crate) const SPARE_SOCKETS: usize = 512;
/// Left to itself, the system would hold megabytes for each client that does not read.
const SEND_BUFFER_BYTES: u32 = 128 * 1024;
const HEADER_BYTES: usize = 16 * 1024;
/// The pause after a failed accept, which mostly means that file descriptors have run out.
const ACCEPT_REST: Duration = Duration::from_millis(200);

/// A socket that has been let in. It counts against the limits until the last copy is dropped.
pub(crate) struct Accepted {
    pub address: IpAddr,
    _slot: Slot,
}

pub(crate) fn bind(address: SocketAddr) -> anyhow::Result<TcpListener> {
    let listen = || {
        let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
        // Elsewhere this would let two servers share the port, rather than one restart at once.
        socket.set_reuseaddr(cfg!(unix))?;
        socket.set_send_buffer_size(SEND_BUFFER_BYTES)?;
        if address.is_ipv6() {
            // Some systems would otherwise leave IPv4 out of [::], and a few allow no other way.
            let _ = socket2::SockRef::from(&socket).set_only_v6(false);
        }
        socket.bind(address)?;
        socket.listen(BACKLOG)
    };
    listen().with_context(|| format!("cannot listen on {address} (choose another with --listen)"))
}

/// Runs until it is dropped.
pub(crate) async fn accept(
    listener: TcpListener,
    tls: Option<TlsAcceptor>,
    routes: Router,
    settings: Arc<Settings>,
    refusals: Counter,
    stopping: CancellationToken,
) {
    let slots = Slots::new(
        settings.max_connections + SPARE_SOCKETS,
        2 * settings.connections_per_address + 8,
    );
    loop {
        let (stream, address) = match listener.accept().await {
            Ok((stream, address)) => (stream, address.ip().to_canonical()),
            Err(cause) => {
                tracing::warn!(%cause, "cannot accept a connection");
                tokio::time::sleep(ACCEPT_REST).await;
                continue;
            }
        };
        let spared = address.is_loopback() || is_among(address, &settings.trusted_proxies);
        let Ok(slot) = slots.take((!spared).then(|| address_group(address))) else {
            refusals.inc();
            continue;
        };
        let accepted = Arc::new(Accepted { address, _slot: slot });
        let (tls, routes) = (tls.clone(), routes.clone());
        let (settings, stopping) = (Arc::clone(&settings), stopping.clone());
        tokio::spawn(async move {
            stopping.run_until_cancelled(handshake(stream, tls, routes, accepted, &settings)).await
        });
    }
}

async fn handshake(
    stream: TcpStream,
    tls: Option<TlsAcceptor>,
    routes: Router,
    accepted: Arc<Accepted>,
    settings: &Settings,
) {
    // With Nagle's algorithm, the second of two replies waits 40 ms.
    let _ = stream.set_nodelay(true);
    match tls {
        None => serve_http(stream, routes, accepted, settings).await,
        Some(tls) => {
            if let Ok(Ok(stream)) = timeout(settings.header_time, tls.accept(stream)).await {
                serve_http(stream, routes, accepted, settings).await;
            }
        }
    }
}

/// Serves requests for a bounded time. An upgrade hands the socket on to its own task.
async fn serve_http(
    stream: impl AsyncRead + AsyncWrite + Unpin + Send + 'static,
    routes: Router,
    accepted: Arc<Accepted>,
    settings: &Settings,
) {
    let service = TowerToHyperService::new(Extension(accepted).layer(routes));
    let mut http = hyper::server::conn::http1::Builder::new();
    http.timer(TokioTimer::new())
        .header_read_timeout(settings.header_time)
        .max_buf_size(HEADER_BYTES);
    let serving = http.serve_connection(TokioIo::new(stream), service).with_upgrades();
    // A client's failure is its own affair.
    let _ = timeout(settings.header_time + settings.write_time, serving).await;
}
