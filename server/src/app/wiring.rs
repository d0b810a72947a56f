//! Makes the parts of a server, and hands each the others that it uses.

use std::sync::Arc;

use axum::Router;
use deepwarren_sim::Pack;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use super::node::ThisNode;
use super::stop::Shutdown;
use super::upkeep::Upkeep;
use crate::admin::Admin;
use crate::cluster::Cluster;
use crate::config::Settings;
use crate::dungeons::{Directory, DungeonContext, Opener, Registry};
use crate::net::{Authenticator, Connections, Endpoint, Quotas, SessionContext};
use crate::primitives::Metrics;
use crate::replay::{Leaderboards, Renderer};
use crate::storage::{Packs, Store};
use crate::web::{self, Monitoring, Site};

/// Each goes to the task that runs it. None has started yet.
pub(super) struct Parts {
    pub routes: Router,
    pub admin: Arc<Admin>,
    pub renderer: Arc<Renderer>,
    pub upkeep: Upkeep,
    /// None for a server that stands alone.
    pub heartbeat: Option<(Arc<Cluster>, ThisNode)>,
    pub shutdown: Shutdown,
}

impl Parts {
    pub fn wire(
        settings: &Arc<Settings>,
        offer: Vec<Arc<Pack>>,
        store: Store,
        cluster: Option<Arc<Cluster>>,
        registry: Arc<Registry>,
        metrics: &Arc<Metrics>,
        stopping: &CancellationToken,
    ) -> Self {
        let (quotas, connections) =
            (Arc::new(Quotas::new(settings)), Arc::<Connections>::default());
        let (dungeon_tasks, connection_tasks) = (TaskTracker::new(), TaskTracker::new());
        let packs = Packs::new(offer, store.clone());
        let leaderboards = Leaderboards::new(store.clone());
        let renderer = Renderer::new(
            store.clone(),
            packs.clone(),
            leaderboards.clone(),
            metrics.replay_mismatches.clone(),
            stopping.clone(),
        );
        let directory = Directory {
            registry: registry.clone(),
            cluster: cluster.clone(),
            store: store.clone(),
        };
        let opener = Arc::new(Opener {
            registry: registry.clone(),
            cluster: cluster.clone(),
            packs: packs.clone(),
            max_heroes: settings.max_heroes,
            chats_per_minute: settings.chats_per_minute,
            context: Arc::new(DungeonContext {
                store: store.clone(),
                renderer: renderer.clone(),
                metrics: metrics.clone(),
                round_time: settings.round_time,
                stopping: stopping.clone(),
            }),
            tasks: dungeon_tasks.clone(),
            slow_lane: Default::default(),
        });
        let sessions = SessionContext {
            settings: settings.clone(),
            authenticator: Authenticator {
                settings: settings.clone(),
                store: store.clone(),
                quotas: quotas.clone(),
                in_cluster: cluster.is_some(),
            },
            directory: directory.clone(),
            opener: opener.clone(),
            packs: packs.clone(),
            leaderboards: leaderboards.clone(),
            store: store.clone(),
            quotas: quotas.clone(),
            metrics: metrics.clone(),
        };
        let endpoint = Endpoint {
            settings: settings.clone(),
            quotas: quotas.clone(),
            connections: connections.clone(),
            cluster: cluster.clone(),
            metrics: metrics.clone(),
            sessions,
            tasks: connection_tasks.clone(),
            stopping: stopping.clone(),
        };
        let monitoring = Monitoring {
            metrics: metrics.clone(),
            registry: registry.clone(),
            cluster: cluster.clone(),
            token_hash: settings.metrics_token_hash(),
        };
        let site = Site {
            settings: settings.clone(),
            quotas: quotas.clone(),
            store: store.clone(),
            packs: packs.clone(),
            directory: directory.clone(),
            leaderboards: leaderboards.clone(),
            connections: metrics.connections.clone(),
            cache: Default::default(),
        };
        let admin = Arc::new(Admin {
            store: store.clone(),
            packs: packs.clone(),
            directory,
            opener,
            leaderboards: leaderboards.clone(),
            connections: connections.clone(),
            cluster: cluster.clone(),
            data: settings.data.clone(),
        });
        let node = ThisNode {
            settings: settings.clone(),
            registry,
            connections: metrics.connections.clone(),
            leaderboards: leaderboards.clone(),
            admin: admin.clone(),
        };
        let upkeep = Upkeep {
            settings: settings.clone(),
            store: store.clone(),
            packs,
            quotas,
            connections: connections.clone(),
            leaderboards,
            metrics: metrics.clone(),
        };
        let shutdown = Shutdown {
            store,
            cluster: cluster.clone(),
            renderer: renderer.clone(),
            connections,
            dungeon_tasks,
            connection_tasks,
            stopping: stopping.clone(),
        };
        let routes = web::routes(endpoint, monitoring, site);
        let heartbeat = cluster.map(|cluster| (cluster, node));
        Self { routes, admin, renderer, upkeep, heartbeat, shutdown }
    }
}
