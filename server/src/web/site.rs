//! The routes that a browser uses: each finds its facts, checks who may see them, and picks a page.

use std::collections::BTreeSet;
use std::sync::Arc;

use axum::extract::{FromRequest, Request, State};
use axum::http::{HeaderMap, StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Json, Router};
use deepwarren_protocol::{ErrorReply, Finish};
use prometheus_client::metrics::gauge::Gauge;
use serde_json::json;

use super::cache::TtlCache;
use super::status::{Catalogs, Counts, Lists, Status};
use super::visitor::{Locked, Secret, Visitor};
use super::{assets, pages};
use crate::config::Settings;
use crate::dungeons::Directory;
use crate::net::Quotas;
use crate::replay::Leaderboards;
use crate::storage::boards::judged_run;
use crate::storage::{FinishedRun, Packs, RunId, Store};

/// What the pages show, and what decides who may see it.
pub(crate) struct Site {
    pub settings: Arc<Settings>,
    pub quotas: Arc<Quotas>,
    pub store: Store,
    pub packs: Arc<Packs>,
    pub directory: Directory,
    pub leaderboards: Arc<Leaderboards>,
    pub connections: Gauge,
    pub cache: Cache,
}

#[derive(Default)]
pub(crate) struct Cache {
    /// By the name of the pack whose boards are shown.
    lists: TtlCache<String, Arc<Lists>>,
    runs: TtlCache<RunId, Option<Arc<FinishedRun>>>,
}

impl Site {
    pub(super) fn routes(self) -> Router {
        Router::new()
            .route("/", get(front).post(front))
            .route("/api/status", get(status).post(status))
            .route("/runs/{id}", get(summary).post(summary))
            .route("/play", get(game))
            .route("/watch", get(game))
            .route("/replay", get(game))
            .route("/assets/{*name}", get(asset))
            .fallback(async |uri: Uri| pages::no_page(&uri))
            .with_state(Arc::new(self))
    }

    fn status<'a>(&self, lists: Option<&'a Lists>) -> Status<'a> {
        let counts = Counts::new(self.connections.get(), &self.directory);
        Status::new(self.settings.password_hash().is_some(), counts, lists)
    }

    async fn check_password(&self, visitor: &Visitor) -> Result<(), Locked> {
        visitor.unlock(&self.quotas, Secret::Password, self.settings.password_hash()).await
    }

    /// With the boards of the `pack` in the query if that is on offer, and else of the favourite.
    async fn lists(&self, uri: &Uri) -> Result<Arc<Lists>, ErrorReply> {
        let asked = query(uri, "pack").and_then(|name| self.packs.offered(Some(&name)).ok());
        let pack = asked.unwrap_or_else(|| self.packs.favourite());
        let gather = async {
            let (runs, boards) =
                (self.leaderboards.runs().await?, self.leaderboards.boards(&pack).await?);
            let catalogs = self.catalogs(runs.recent.iter()).await?;
            let (dungeons, packs) = (self.directory.listings(), self.packs.names());
            Ok(Arc::new(Lists { dungeons, runs, boards, packs, catalogs }))
        };
        self.cache.lists.get(pack.name().to_owned(), gather).await
    }

    async fn catalogs(
        &self,
        finishes: impl Iterator<Item = &Finish>,
    ) -> Result<Catalogs, ErrorReply> {
        let mut catalogs = Catalogs::new();
        for hash in finishes.map(|it| it.pack_hash.clone()).collect::<BTreeSet<_>>() {
            let pack = self.store.or_refuse(self.packs.for_run(hash.as_deref()).await)?;
            catalogs.insert(hash, Arc::clone(pack.catalog()));
        }
        Ok(catalogs)
    }

    async fn run(&self, id: RunId) -> Result<Option<Arc<FinishedRun>>, ErrorReply> {
        let find =
            self.store.call_or_refuse(move |storage| Ok(judged_run(storage, id)?.map(Arc::new)));
        self.cache.runs.get(id, find).await
    }
}

impl FromRequest<Arc<Site>> for Visitor {
    type Rejection = StatusCode;

    async fn from_request(request: Request, site: &Arc<Site>) -> Result<Self, StatusCode> {
        Self::read(request, &site.settings).await
    }
}

async fn front(State(site): State<Arc<Site>>, uri: Uri, visitor: Visitor) -> Response {
    if let Err(locked) = site.check_password(&visitor).await {
        return pages::front(&site.status(None), &visitor, Some(&locked));
    }
    match site.lists(&uri).await {
        Ok(lists) => pages::front(&site.status(Some(&lists)), &visitor, None),
        Err(error) => pages::unavailable(&uri, &error),
    }
}

async fn status(State(site): State<Arc<Site>>, uri: Uri, visitor: Visitor) -> Response {
    let fail = |code, why: String| (code, Json(json!({ "error": why }))).into_response();
    let lists = match site.check_password(&visitor).await.map_err(|locked| locked.refusal) {
        Err(Some(why)) => return fail(StatusCode::FORBIDDEN, why),
        Err(None) => None,
        Ok(()) => match site.lists(&uri).await {
            Ok(lists) => Some(lists),
            Err(error) => return fail(StatusCode::SERVICE_UNAVAILABLE, error.message),
        },
    };
    Json(site.status(lists.as_deref())).into_response()
}

async fn summary(State(site): State<Arc<Site>>, uri: Uri, visitor: Visitor) -> Response {
    if let Err(locked) = site.check_password(&visitor).await {
        return pages::locked(&uri, &visitor, &locked);
    }
    let no_run = || pages::no_run(&uri, site.settings.finished_run_days);
    let Some(id) = uri.path().strip_prefix("/runs/").and_then(RunId::parse) else {
        return no_run();
    };
    match site.run(id).await {
        Ok(Some(run)) => match visitor.unlock(&site.quotas, Secret::Key, run.access.lock).await {
            Ok(()) => match site.catalogs(run.heroes.iter()).await {
                Ok(catalogs) => pages::summary(&run, &catalogs),
                Err(error) => pages::unavailable(&uri, &error),
            },
            Err(locked) => pages::locked(&uri, &visitor, &locked),
        },
        Ok(None) => no_run(),
        Err(error) => pages::unavailable(&uri, &error),
    }
}

async fn game(uri: Uri, visitor: Visitor) -> Response {
    let dungeon = query(&uri, "dungeon").filter(|name| !name.is_empty());
    pages::game(dungeon.as_deref().filter(|_| uri.path() == "/play"), &visitor)
}

fn query(uri: &Uri, wanted: &str) -> Option<String> {
    let mut fields = form_urlencoded::parse(uri.query()?.as_bytes());
    fields.find(|(field, _)| field == wanted).map(|(_, value)| value.into_owned())
}

async fn asset(uri: Uri, headers: HeaderMap) -> Response {
    let name = uri.path().strip_prefix("/assets/").unwrap_or_default();
    assets::serve(name, &headers).await.unwrap_or_else(|| pages::no_page(&uri))
}
