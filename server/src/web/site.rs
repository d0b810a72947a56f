//! The routes that a browser uses: each finds its facts, checks who may see them, and picks a page.

use std::sync::Arc;

use axum::extract::State;
use axum::http::{HeaderMap, StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Json, Router};
use deepwarren_protocol::ErrorReply;
use serde_json::json;

use super::recent::Recent;
use super::status::{Lists, Status};
use super::visitor::{Secret, Visitor};
use super::{assets, pages};
use crate::app::shared::Shared;
use crate::storage::{FinishedRun, RunId};

pub(super) struct Site {
    pub shared: Arc<Shared>,
    lists: Recent<(), Arc<Lists>>,
    runs: Recent<RunId, Option<Arc<FinishedRun>>>,
}

pub(super) fn routes(shared: Arc<Shared>) -> Router {
    Router::new()
        .route("/", get(front).post(front))
        .route("/api/status", get(status).post(status))
        .route("/runs/{id}", get(summary).post(summary))
        .route("/watch", get(viewer))
        .route("/replay", get(viewer))
        .route("/assets/{*name}", get(asset))
        .fallback(async |uri: Uri| pages::no_page(&uri))
        .with_state(Arc::new(Site { shared, lists: Recent::new(), runs: Recent::new() }))
}

impl Site {
    async fn lists(&self) -> Result<Arc<Lists>, ErrorReply> {
        self.lists.get((), async { Lists::gather(&self.shared).await.map(Arc::new) }).await
    }

    async fn run(&self, id: RunId) -> Result<Option<Arc<FinishedRun>>, ErrorReply> {
        let find = self.shared.ask(move |storage| Ok(storage.finished_run(id)?.map(Arc::new)));
        self.runs.get(id, find).await
    }
}

async fn front(State(site): State<Arc<Site>>, uri: Uri, visitor: Visitor) -> Response {
    if let Err(locked) = visitor.enter(&site.shared).await {
        return pages::front(&Status::new(&site.shared, None), &visitor, Some(&locked));
    }
    match site.lists().await {
        Ok(lists) => pages::front(&Status::new(&site.shared, Some(&lists)), &visitor, None),
        Err(error) => pages::unavailable(&uri, &error),
    }
}

async fn status(State(site): State<Arc<Site>>, visitor: Visitor) -> Response {
    let fail = |code, why: String| (code, Json(json!({ "error": why }))).into_response();
    let lists = match visitor.enter(&site.shared).await.map_err(|locked| locked.refusal) {
        Err(Some(why)) => return fail(StatusCode::FORBIDDEN, why),
        Err(None) => None,
        Ok(()) => match site.lists().await {
            Ok(lists) => Some(lists),
            Err(error) => return fail(StatusCode::SERVICE_UNAVAILABLE, error.message),
        },
    };
    Json(Status::new(&site.shared, lists.as_deref())).into_response()
}

async fn summary(State(site): State<Arc<Site>>, uri: Uri, visitor: Visitor) -> Response {
    let shared = &site.shared;
    if let Err(locked) = visitor.enter(shared).await {
        return pages::locked(&uri, &visitor, &locked);
    }
    let no_run = || pages::no_run(&uri, shared.settings.finished_run_days);
    let Some(id) = uri.path().strip_prefix("/runs/").and_then(RunId::parse) else {
        return no_run();
    };
    match site.run(id).await {
        Ok(Some(run)) => match visitor.unlock(shared, Secret::Key, run.access.lock).await {
            Ok(()) => pages::summary(&run),
            Err(locked) => pages::locked(&uri, &visitor, &locked),
        },
        Ok(None) => no_run(),
        Err(error) => pages::unavailable(&uri, &error),
    }
}

async fn viewer(headers: HeaderMap) -> Response {
    assets::serve("viewer.html", &headers).await.expect("the viewer is compiled in")
}

async fn asset(uri: Uri, headers: HeaderMap) -> Response {
    let name = uri.path().strip_prefix("/assets/").unwrap_or_default();
    assets::serve(name, &headers).await.unwrap_or_else(|| pages::no_page(&uri))
}
