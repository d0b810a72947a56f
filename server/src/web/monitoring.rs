//! `/healthz` and `/metrics`.

use std::sync::Arc;

use axum::Router;
use axum::extract::State;
use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use axum::routing::get;

use crate::cluster::Cluster;
use crate::dungeons::Registry;
use crate::primitives::Metrics;

#[derive(Clone)]
pub(crate) struct Monitoring {
    pub metrics: Arc<Metrics>,
    pub registry: Arc<Registry>,
    pub cluster: Option<Arc<Cluster>>,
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
    if metrics.paused_dungeons.get() > 0 || cluster.is_some_and(|it| !it.has_database()) {
        (StatusCode::SERVICE_UNAVAILABLE, "paused: games cannot be saved\n")
    } else {
        (StatusCode::OK, "ok\n")
    }
}

async fn metrics(
    State(Monitoring { metrics, registry, .. }): State<Monitoring>,
) -> impl IntoResponse {
    metrics.dungeons.set(registry.count() as i64);
    let format = "application/openmetrics-text; version=1.0.0; charset=utf-8";
    ([(CONTENT_TYPE, format)], metrics.text())
}
