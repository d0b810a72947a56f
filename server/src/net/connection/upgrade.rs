//! The `/ws` route: it checks where a request comes from, and makes it a websocket.

use std::sync::Arc;

use axum::Router;
use axum::extract::{Extension, State, WebSocketUpgrade};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use axum::routing::get;

use super::{Endpoint, serve};
use crate::cluster::HAS_DATABASE;
use crate::net::listener::Accepted;
use crate::net::peer::{Peer, origin_is_allowed};

/// The whole buffer is zeroed before each read, so the default of 128 KiB costs memory and time.
const READ_BUFFER_BYTES: usize = 1024;
const WRITE_BUFFER_BYTES: usize = 16 * 1024;

impl Endpoint {
    pub fn routes(self) -> Router {
        Router::new().route("/ws", get(upgrade)).with_state(Arc::new(self))
    }
}

async fn upgrade(
    State(endpoint): State<Arc<Endpoint>>,
    Extension(accepted): Extension<Arc<Accepted>>,
    headers: HeaderMap,
    upgrade: WebSocketUpgrade,
) -> Response {
    let settings = &endpoint.settings;
    let is_node = |page: &str| endpoint.cluster.as_ref().is_some_and(|it| it.has_node_at(page));
    if !origin_is_allowed(&headers, &settings.allowed_origins, is_node) {
        endpoint.metrics.refusals.inc();
        let why = "This page may not connect. The host can list it in allowed-origins.\n";
        return (StatusCode::FORBIDDEN, why).into_response();
    }
    let peer = Peer::of(accepted.address, &headers, &settings.trusted_proxies);
    let has_database = endpoint.cluster.as_ref().is_some_and(|it| it.has_database());
    let response = upgrade
        .read_buffer_size(READ_BUFFER_BYTES)
        .write_buffer_size(WRITE_BUFFER_BYTES)
        // Without this, a client that pings and never reads would grow it for ever.
        .max_write_buffer_size(settings.outbox_bytes.max(2 * WRITE_BUFFER_BYTES))
        .max_message_size(settings.message_bytes)
        .max_frame_size(settings.message_bytes)
        .on_upgrade(move |socket| async move {
            let _counted = (accepted, endpoint.tasks.token());
            serve(socket, &endpoint, peer).await;
        });
    (has_database.then_some([(HAS_DATABASE, "true")]), response).into_response()
}
