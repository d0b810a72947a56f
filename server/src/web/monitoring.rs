//! `/healthz` and `/metrics`.

use std::sync::Arc;

use axum::Router;
use axum::extract::State;
use axum::http::header::{AUTHORIZATION, CONTENT_TYPE, WWW_AUTHENTICATE};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use axum::routing::get;

use crate::cluster::Cluster;
use crate::dungeons::Registry;
use crate::primitives::Metrics;
use crate::primitives::secret::hash_token;

#[derive(Clone)]
pub(crate) struct Monitoring {
    pub metrics: Arc<Metrics>,
    pub registry: Arc<Registry>,
    pub cluster: Option<Arc<Cluster>>,
    /// Of the token that `/metrics` needs.
    pub token_hash: Option<blake3::Hash>,
}

impl Monitoring {
    pub(super) fn routes(self) -> Router {
        Router::new()
            .route("/healthz", get(health))
            .route("/metrics", get(metrics))
            .with_state(self)
    }
}

async fn health(
    State(Monitoring { metrics, cluster, .. }): State<Monitoring>,
) -> (StatusCode, &'static str) {
    if metrics.paused_dungeons.get() + metrics.storage_missing.get() > 0
        || cluster.is_some_and(|it| !it.has_database())
    {
        (StatusCode::SERVICE_UNAVAILABLE, "paused: games cannot be saved\n")
    } else {
        (StatusCode::OK, "ok\n")
    }
}

async fn metrics(
    State(Monitoring { metrics, registry, token_hash, .. }): State<Monitoring>,
    headers: HeaderMap,
) -> Response {
    let credential = headers.get(AUTHORIZATION).and_then(|it| it.to_str().ok()?.split_once(' '));
    let token = credential.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"));
    if token_hash.is_some() && token_hash != token.map(|(_, token)| hash_token(token.trim())) {
        let why = "this needs the server's metrics-token, as a bearer token\n";
        return (StatusCode::UNAUTHORIZED, [(WWW_AUTHENTICATE, "Bearer")], why).into_response();
    }
    metrics.dungeons.set(registry.count() as i64);
    let format = "application/openmetrics-text; version=1.0.0; charset=utf-8";
    ([(CONTENT_TYPE, format)], metrics.text()).into_response()
}
