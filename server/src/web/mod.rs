//! The HTTP routes, `/ws` among them.

mod art;
mod assets;
mod pages;
mod recent;
mod site;
mod status;
mod visitor;

use std::sync::{Arc, LazyLock};

use axum::Router;
use axum::extract::{Extension, State, WebSocketUpgrade};
use axum::http::header::{
    CACHE_CONTROL, CONTENT_SECURITY_POLICY, CONTENT_TYPE, REFERRER_POLICY, X_CONTENT_TYPE_OPTIONS,
};
use axum::http::{HeaderMap, HeaderValue, StatusCode};
use axum::middleware::map_response_with_state;
use axum::response::{IntoResponse, Response};
use axum::routing::get;

use crate::app::shared::Shared;
use crate::net::connection;
use crate::net::listener::Accepted;
use crate::net::peer::{Peer, origin_is_allowed};

/// The whole buffer is zeroed before each read, so the default of 128 KiB costs memory and time.
const READ_BUFFER_BYTES: usize = 1024;
const WRITE_BUFFER_BYTES: usize = 16 * 1024;
/// Nothing inline and nothing from elsewhere, so markup that slipped into a page could do nothing.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    font-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'; connect-src 'self'";
/// A page must be able to follow a redirect, even to a node that starts after it was loaded.
const CLUSTER_SOCKETS: &str = " ws: wss:";

pub(crate) fn routes(shared: Arc<Shared>) -> Router {
    let policy = [POLICY, if shared.cluster.is_some() { CLUSTER_SOCKETS } else { "" }].concat();
    let policy = HeaderValue::try_from(policy).expect("it is plain ASCII");
    Router::new()
        .route("/ws", get(socket))
        .route("/schema.json", get(schema))
        .route("/healthz", get(health))
        .route("/metrics", get(metrics))
        .with_state(Arc::clone(&shared))
        .merge(site::routes(shared))
        .layer(map_response_with_state(policy, guard))
}

async fn guard(State(policy): State<HeaderValue>, mut response: Response) -> Response {
    let headers = response.headers_mut();
    headers.insert(CONTENT_SECURITY_POLICY, policy);
    headers.insert(X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    headers.insert(REFERRER_POLICY, HeaderValue::from_static("same-origin"));
    headers.entry(CACHE_CONTROL).or_insert(HeaderValue::from_static("no-store"));
    response
}

async fn socket(
    State(shared): State<Arc<Shared>>,
    Extension(accepted): Extension<Arc<Accepted>>,
    headers: HeaderMap,
    upgrade: WebSocketUpgrade,
) -> Response {
    let settings = &shared.settings;
    let is_node = |page: &str| shared.cluster.as_ref().is_some_and(|it| it.has_node_at(page));
    if !origin_is_allowed(&headers, &settings.allowed_origins, is_node) {
        shared.metrics.refusals.inc();
        let why = "This page may not connect. The host can list it in allowed-origins.\n";
        return (StatusCode::FORBIDDEN, why).into_response();
    }
    let peer = Peer::of(accepted.address, &headers, &settings.trusted_proxies);
    upgrade
        .read_buffer_size(READ_BUFFER_BYTES)
        .write_buffer_size(WRITE_BUFFER_BYTES)
        // Without this, a client that pings and never reads would grow it for ever.
        .max_write_buffer_size(settings.outbox_bytes.max(2 * WRITE_BUFFER_BYTES))
        .max_message_size(settings.message_bytes)
        .max_frame_size(settings.message_bytes)
        .on_upgrade(move |socket| async move {
            let _counted = (accepted, shared.connection_tasks.token());
            connection::serve(socket, shared, peer).await;
        })
}

async fn schema() -> impl IntoResponse {
    static SCHEMA: LazyLock<String> = LazyLock::new(deepwarren_protocol::json_schema);
    ([(CONTENT_TYPE, "application/schema+json")], SCHEMA.as_str())
}

async fn health(State(shared): State<Arc<Shared>>) -> (StatusCode, &'static str) {
    if shared.metrics.paused_dungeons.get() > 0
        || shared.cluster.as_ref().is_some_and(|it| !it.has_database())
    {
        (StatusCode::SERVICE_UNAVAILABLE, "paused: games cannot be saved\n")
    } else {
        (StatusCode::OK, "ok\n")
    }
}

async fn metrics(State(shared): State<Arc<Shared>>) -> impl IntoResponse {
    shared.metrics.dungeons.set(shared.registry.count() as i64);
    let format = "application/openmetrics-text; version=1.0.0; charset=utf-8";
    ([(CONTENT_TYPE, format)], shared.metrics.text())
}
