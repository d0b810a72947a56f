//! The HTTP routes, `/ws` among them.

mod art;
mod assets;
mod cache;
mod monitoring;
mod pages;
mod site;
mod status;
mod visitor;

use std::sync::LazyLock;

use axum::Router;
use axum::extract::State;
use axum::http::HeaderValue;
use axum::http::header::{
    CACHE_CONTROL, CONTENT_SECURITY_POLICY, CONTENT_TYPE, REFERRER_POLICY, X_CONTENT_TYPE_OPTIONS,
};
use axum::middleware::map_response_with_state;
use axum::response::{IntoResponse, Response};
use axum::routing::get;

pub(crate) use monitoring::Monitoring;
pub(crate) use site::Site;

use crate::net::Endpoint;

/// Nothing inline and nothing from elsewhere, so markup that slipped into a page could do nothing.
const POLICY: &str = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; img-src 'self'; \
    font-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'; connect-src 'self'";
/// A page must be able to follow a redirect, even to a node that starts after it was loaded.
const CLUSTER_SOCKETS: &str = " ws: wss:";

pub(crate) fn routes(endpoint: Endpoint, monitoring: Monitoring, site: Site) -> Router {
    let policy = [POLICY, if endpoint.cluster.is_some() { CLUSTER_SOCKETS } else { "" }].concat();
    let policy = HeaderValue::try_from(policy).expect("it is plain ASCII");
    Router::new()
        .route("/schema.json", get(schema))
        .merge(endpoint.routes())
        .merge(monitoring.routes())
        .merge(site.routes())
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

async fn schema() -> impl IntoResponse {
    static SCHEMA: LazyLock<String> = LazyLock::new(deepwarren_protocol::json_schema);
    ([(CONTENT_TYPE, "application/schema+json")], SCHEMA.as_str())
}
